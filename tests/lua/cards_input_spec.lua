local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"

local GAME = sandbox.load "config/cards.json"
local SHEET = table.concat({
  "牌组",
  "ID;Count;Cost;Damage;Block;Draw;备注",
  "strike;6;1;4,0;;;基础",
  "parry;3;1;3;3;;",
  "cleave;2;2;4;;;",
  "pyre;3;4;14;;;",
  "spark;;0;1;;1;",
}, "\r\n")

local function file(changes, name, base)
  return support.file(
    name or "g.json",
    require("sandbox.base.json").encode(lists.merge(base or GAME, changes))
  )
end
local function refusal(...) return support.error_of(sandbox.cards.load, ...) end

describe("a game's file", function()
  local function knobs(...) return lists.merge(sandbox.cards.load(...).knobs) end

  it("gives the same knobs with the deck in a spreadsheet, however that is reached", function()
    local expected, sheet = knobs "config/cards.json", support.file("deck.csv", SHEET)
    assert.same(expected, knobs(sheet))
    assert.same(expected, knobs(sheet, { params = GAME.params }))
    assert.same(expected, knobs(lists.merge(GAME, { deck = sandbox.frame(GAME.deck) })))
    assert.same(expected, knobs(GAME.deck))
    local beside = sheet:gsub("deck.csv$", "game.json")
    sandbox.save(beside, lists.merge(GAME, { deck = "deck.csv" }))
    assert.same(expected, knobs(beside))
  end)

  it("may hold patterns, and choose the strategy", function()
    local idle = { pattern = { "e" } }
    assert.equal("idle", knobs(file { strategies = { idle = idle }, strategy = "idle" }).strategy)
    local both = file { strategy = idle, strategies = { pattern = { pattern = { "p0", "e" } } } }
    assert.equal(0, sandbox.cards.load(both):run().summary.damage)
  end)

  it("is refused with the place and the cause", function()
    local hit = { id = "hit", cost = 1 }
    for expected, changes in pairs {
      ["deck: the deck is empty; a fight needs at least one card"] = { deck = {} },
      ['deck[1].cost (in "hit"): expected a whole number from 0 to 1,000,000,000, got -1'] = {
        deck = { { id = "hit", cost = -1 } },
      },
      ['deck[2].id: "hit" is listed twice; give copies with count'] = { deck = { hit, hit } },
      ["deck: 10,001 cards is past the limit of 10,000"] = {
        deck = { hit, { id = "more", cost = 1, count = 10000 } },
      },
      ['strategy: unknown strategy "randon" (did you mean "random"?)'] = { strategy = "randon" },
    } do
      assert.equal("g.json: " .. expected, refusal(file(changes)))
    end
    assert.matches(
      "^d.csv:3: cost: .* got %-2",
      refusal(support.file("d.csv", "id,cost\na,1\nb,-2\n"))
    )
    assert.matches(
      "^d.csv: the deck is empty",
      refusal(support.file("d.csv", "id,cost,count\na,1,0\n"))
    )
    local unknown = refusal(file { strategy = { pattern = { "p0", "x" } } })
    assert.matches('^g.json: strategy.pattern%[2%]: expected an action: "p0", .*got "x"$', unknown)
    local players = support.file("p.json", '{"types": {"killer": {"damge": 1}}}')
    assert.equal(
      'p.json: types.killer: unknown metric "damge" (did you mean "damage"?)',
      refusal(GAME, { player_types = players })
    )
  end)

  it("warns of a mistyped field", function()
    local lines =
      support.warnings_of(sandbox.cards.load, file { deck = { { id = "a", cost = 1, damge = 2 } } })
    assert.matches('unknown key "damge" %(did you mean "damage"', lines[1])
  end)

  it("cannot grow past the largest deck through its knobs", function()
    local fight = sandbox.cards.load(GAME):with { ["strike.count"] = 10000 }
    assert.matches("^the deck has more than the limit", support.error_of(fight.run, fight))
  end)

  it("blames the alignment file for that file's mistakes", function()
    local function problem(changes)
      local path = file(changes, "a.json", sandbox.load "config/alignment.json")
      return support.error_of(sandbox.cards.load_study, GAME, path)
    end
    assert.matches("^a.json: base: handSize: expected a whole", problem { base = { handSize = 0 } })
    assert.equal(
      'a.json: knobs[1].param: unknown knob "enemyHP" (did you mean "enemyHp"?)',
      problem { knobs = { { param = "enemyHP" } } }
    )
  end)
end)

describe("a deck whose effects are under other headings", function()
  it("warns, with the columns that were not used", function()
    local sheet = support.file("deck.csv", "名称,费用,伤害,数量\n斩,1,4,6\n")
    local options = { columns = { id = "名称", cost = "费用" }, params = GAME.params }
    local warnings = support.warnings_of(sandbox.cards.load, sheet, options)
    assert.matches(
      'no card has any damage.*伤害 and 数量.*columns = { damage = "伤害" }',
      warnings[1]
    )
    options.columns.damage = "伤害"
    assert.same({}, (support.warnings_of(sandbox.cards.load, sheet, options)))
  end)
end)

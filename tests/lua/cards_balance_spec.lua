local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"

local GAME = sandbox.load "config/cards.json"
local example = sandbox.cards.load(GAME)

local function findings(fight)
  return lists.map(fight:findings(), function(one) return one.code .. " " .. one.where end)
end
local function with_deck(deck) return sandbox.cards.load(lists.merge(GAME, { deck = deck })) end
local function assert_finds(wanted, fight)
  local found = findings(fight)
  assert(lists.index_of(found, wanted), table.concat(found, "; "))
end

describe("balance", function()
  it("makes up enemies that are neither sure wins nor sure losses", function()
    for index, enemy in ipairs(example:enemies()) do
      enemy.name = nil
      local win = example:with(enemy):run({ metrics = "win" }).summary.win
      assert.is_true(index == 1 and win == 1 or win > 0.3 and win < 0.9)
    end
  end)

  it("measures a card by the paired change when it may not be played", function()
    local bans = example:restricted_play { against = { enemyAttack = { 15 } } }
    local fight = example:with { enemyAttack = 15, strategy = "mostBlock" }
    local expected = fight:compare({ ["spark.allowed"] = false }, { metrics = "win" })[1]
    local spark = bans:where({ card = "spark" })[1]
    assert.same(
      { "mostBlock", expected.delta, expected.low },
      { spark.strategy, spark.delta, spark.low }
    )
    assert.is_true(spark.high < 0)
    assert.equal(0, bans:where({ card = "pyre" })[1].delta)
  end)

  it("finds what is wrong with the example", function()
    local expected = { "easy-fight the enemy", "unplayed-card pyre", "outclassed-card cleave" }
    assert.same(expected, findings(example))
  end)

  it("plays a list of seeds in place of trials", function()
    local unplayed = example:findings({ seeds = { 1, 2, 3 } }):where { code = "unplayed-card" }
    assert.matches("never played in 15 fights", unplayed[1].message)
    assert.equal(4, #example:enemies { seeds = { 1, 2, 3 } })
  end)

  it("can solve for an ally that the game does not have yet", function()
    local solved = example
      :with({ enemyAttack = 20 })
      :solve({ win = 1 }, { knobs = { "allyAttack" } })
    assert.equal("met", solved.summary.status)
    assert.is_true(solved[1].to > 0)
  end)

  it("finds nothing in an even fight where each card has its use", function()
    local changes = { enemyHp = 250, ["pyre.count"] = 0, ["cleave.damage"] = 9 }
    assert.same({}, findings(example:with(changes)))
  end)

  it("does not call a card weak just because it is seldom drawn", function()
    local deck = {
      { id = "jab", count = 150, cost = 1, damage = 2 },
      { id = "slash", count = 150, cost = 1, damage = 6 },
      { id = "rare", cost = 1, damage = 5 },
    }
    assert.is_nil(lists.index_of(findings(with_deck(deck)), "weak-card rare"))
  end)

  it("finds planted faults", function()
    local strike = { id = "strike", count = 8, cost = 1, damage = 4 }
    local lopsided = with_deck { strike, { id = "twig", count = 3, cost = 1, block = 1 } }
    assert_finds("dominant-strategy mostDamage", lopsided)
    assert_finds("weak-card dud", with_deck { strike, { id = "dud", count = 4, cost = 2 } })
    assert_finds("dominant-card strike", with_deck { strike, { id = "dud", count = 4, cost = 2 } })
    assert_finds(
      "endless-turn the deck",
      with_deck { { id = "loop", count = 9, cost = 0, draw = 1, damage = 1 } }
    )
    assert_finds("hard-fight the enemy", example:with { enemyAttack = 60 })
  end)
end)

-- Ceilings, intent, named players and smoothing.
local sandbox = require "sandbox"
local support = require "tests.support"

local SETTINGS = { abilityStart = 10, lag = 2, learnBonus = 0, flowBand = 5 }
local THREE = {
  abilityStart = 8,
  lag = 3,
  learnBonus = 1,
  flowBand = 10,
  players = {
    weak = { abilityStart = 5, lag = 4 },
    average = {},
    strong = { abilityStart = 14, lag = 2, learnBonus = 2 },
  },
}

local function load(levels, changes)
  return sandbox.flow.load(levels, require("sandbox.base.lists").merge(SETTINGS, changes))
end

describe("a ceiling", function()
  it("holds ability after each update, so a high flat curve stays anxious", function()
    local capped = load({ 30, 30, 30, 30 }, { abilityCap = 22 })
    assert.same({ 10, 20, 22, 22 }, capped:trace():column "ability")
    assert.equal(4, capped:run().summary.anxiousCount)
    assert.equal(2, capped:with({ abilityCap = sandbox.null }):run().summary.anxiousCount)
  end)

  it("is a knob even when the file leaves it out, but is not probed", function()
    local curve = load { 30, 30, 30, 30 }
    assert.same({ 4, 2 }, curve:sweep({ abilityCap = { 24, 25 } }):column "anxiousCount")
    assert.equal(2 * (4 + 4), #curve:perturb { metrics = { "flowCount" } })
    local answer = curve:solve({ anxiousCount = 4 }, { knobs = { "abilityCap" } })
    assert.equal(24, answer.model.knobs.abilityCap)
  end)
end)

describe("intent", function()
  local curve = load {
    { difficulty = 30, intent = "peak" }, -- gap 20
    { difficulty = 10, intent = "rest" }, -- -10
    { difficulty = 15, intent = "rest" }, -- 0
    { difficulty = 17, intent = "peak" }, -- 2
    { difficulty = 26, intent = "rest" }, -- 10
    { difficulty = 11 }, -- -10
    { difficulty = 16 }, -- 0
    { difficulty = 30 }, -- 14
  }

  it("adds its metrics only to a table that has it", function()
    support.assert_holds({ unintendedCount = 4, longestUnintendedRun = 3 }, curve:trace().summary)
    assert.is_nil(load({ 30 }):trace().summary.unintendedCount)
    assert.equal(1, load({ 30 }):run({ metrics = "unintendedCount" }).summary.unintendedCount)
    assert.equal(5, #curve:trace():names())
  end)

  it("keeps intended peaks and rests out of the findings", function()
    local findings = curve:findings()
    assert.same({ "L4", "L5", "L6", "L8" }, findings:column "where")
    assert.same({ "flat-peak", "anxious", "bored", "anxious" }, findings:column "code")
    assert.matches("raise it by 4", findings[1].remedy)
  end)

  it(
    "is named in the band's title",
    function() assert.matches("; 4 not as intended$", curve:trace():plot().title) end
  )

  it("is refused when misspelt", function()
    local path = support.file("levels.csv", "difficulty,intent\n5,peek\n")
    assert.matches('^levels.csv:2: intent: .*did you mean "peak"', support.error_of(load, path))
  end)
end)

describe("named players", function()
  local curve = load(
    { 10, 20, 20 },
    { players = { slow = { lag = 10 }, wide = { flowBand = 10 } } }
  )

  it("lay their knobs over the working point", function()
    local slow = curve:with({ lag = 1, learnBonus = 2, ["difficulty[2]"] = 32 }):player "slow"
    assert.same({ 10, 12, 16 }, slow:trace():column "ability")
    assert.matches('did you mean "slow"', support.error_of(curve.player, curve, "slwo"))
  end)

  it("keep the working point's pass curve, unless they have their own", function()
    local two = load({ 10 }, { passOffset = 3, players = { a = {}, b = { passOffset = 20 } } })
    assert.same({ 3, 20 }, { two:player("a").knobs.passOffset, two:player("b").knobs.passOffset })
  end)

  it("each get a row, and their own findings", function()
    assert.same({ 2, 0 }, curve:players():column "unintendedCount")
    assert.matches("^The slow player fares worst", curve:players():plot().title)
    assert.same({ "L2 to L3 (slow)" }, curve:findings():column "where")
    assert.same({ "L2 to L3" }, curve:player("slow"):findings():column "where")
  end)

  it("are checked when the file is read", function()
    local problem = support.error_of(load, { 1 }, { players = { odd = { lag = 0 } } })
    assert.matches("players.odd.lag: expected a whole number from 1", problem, 1, true)
  end)
end)

describe("smoothing", function()
  it("serves three players on 200 levels, and keeps the bosses", function()
    local levels = {}
    for index = 1, 200 do
      local is_boss = index % 10 == 0
      levels[index] = {
        difficulty = 3 * index // 2 + index * 37 % 23 + (is_boss and 24 or 0),
        intent = is_boss and "peak" or nil,
        locked = index % 50 == 0,
      }
    end
    local curve = sandbox.flow.load(levels, THREE)
    local edit = curve:smooth()
    assert.is_true(edit.summary.unintendedBefore > 40)
    assert.equal("met", edit.summary.status)
    for name in pairs(THREE.players) do
      for _, level in ipairs(edit.model:player(name):trace()) do
        assert.equal(level.index % 10 == 0 and "anxious" or "flow", level.zone)
      end
    end
    for index = 50, 200, 50 do
      assert.equal(0, edit[index].change)
    end
    assert.is_true(edit.summary.totalChange < 2 * 200)
    assert.equal(0, edit.model:smooth().summary.changedCount)
  end)

  it("ramps up to a locked level far ahead", function()
    local levels = {}
    for index = 1, 100 do
      levels[index] = index < 100 and 10 or 210
    end
    local edit = load(levels):smooth { locked = { "L100" } }
    support.assert_holds({ status = "met" }, edit.summary)
    assert.equal(210, edit[100].to)
  end)

  it("names the level and the player that a lock defeats", function()
    local players = { fit = {}, weak = { abilityCap = 12 } }
    local edit = load({ 10, 14, 16, 18, 14 }, { players = players }):smooth { locked = { 4 } }
    support.assert_holds(
      { status = "closest", level = "L4", player = "weak", unintendedAfter = 1 },
      edit.summary
    )
    assert.matches("^L4 leaves the weak player anxious: it is locked at 18", edit.summary.reason)
    assert.matches("abilityCap holds all but peaks to 17", tostring(edit))
  end)

  it("says when players are too far apart for any difficulty", function()
    local edit = load({ 10, 20 }, { players = { new = {}, old = { abilityStart = 21 } } }):smooth()
    assert.matches("^L1 leaves the old player bored: no difficulty suits", edit.summary.reason)
    assert.equal(1, edit.summary.unintendedAfter)
  end)

  it("refuses a lock on a level that is not there", function()
    local curve = load { 10, 20 }
    assert.matches("from 1 to 2, got 3", support.error_of(curve.smooth, curve, { locked = { 3 } }))
    local by_name = { locked = { L1 = true } }
    assert.matches("expected a list of levels", support.error_of(curve.smooth, curve, by_name))
  end)
end)

describe("a saved level table", function()
  it("keeps, in JSON, names that stood under a heading of their own", function()
    local curve = sandbox.flow.load(
      support.file("a.csv", "关卡,difficulty,b,c\n山洞,30,x,x\n森林,40,x,x\n")
    )
    local saved = support.file("a.json", support.saved(curve, "a.json"))
    assert.same({ "山洞", "森林" }, sandbox.flow.load(saved):labels())
  end)

  it("keeps a spreadsheet's other columns, its headings and its scale", function()
    local path = support.file("levels.csv", "ID,Hp,difficulty,drop\n007,1.5,hard,5%\n012,2,,a\n")
    local curve = sandbox.flow.load(path, SETTINGS, { column = "hp", scale = 10 })
    assert.equal(
      "ID,Hp,difficulty,drop\n007,1.5,hard,5%\n012,2.3,,a\n",
      support.saved(curve:with { ["difficulty[2]"] = 23 }, "edited.csv")
    )
  end)

  it("keeps whatever is nested in JSON", function()
    local json = '{"game": "x", "levels": [{"difficulty": 1, "waves": [2, {"boss": true}]}]}'
    local curve = load(support.file("levels.json", json)):with { difficulty = 9 }
    assert.same(
      { game = "x", levels = { { difficulty = 9, waves = { 2, { boss = true } } } } },
      sandbox.load(support.file("edited.json", support.saved(curve, "edited.json")))
    )
  end)
end)

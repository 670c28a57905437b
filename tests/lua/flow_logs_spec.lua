-- The main job on what studios really have: numbered levels, logs of events, and funnels.
local sandbox = require "sandbox"
local support = require "tests.support"
local workbooks = require "tests.support.workbooks"

local null = sandbox.null

local function csv(content) return support.file("t.csv", content) end
local function fit(content, options)
  local lines, found = support.warnings_of(sandbox.flow.fit, csv(content), options)
  return found, table.concat(lines, "\n")
end

describe("levels with numbers of their own", function()
  local curve = sandbox.flow.load(csv "关卡,difficulty\n1,10\n2,12\n7,50\n9,60\n")

  it("are called by them in warnings and pictures", function()
    local findings = curve:findings()
    assert.matches(
      "^WARN level 7 to level 9: anxious",
      support.warnings_of(sandbox.warn, findings)[1]
    )
    assert.equal("level 7 anxious -> flow", tostring(curve:flips { ["difficulty[3]"] = 12 }))
    assert.same({ "1", "2", "7", "9" }, curve:labels())
    local crowd = curve:population()
    local _, funnel = support.warnings_of(crowd.funnel, crowd, { trials = 200 })
    assert.matches("level 7", funnel:plot().title)
    assert.matches("at level 7$", curve:smooth({ locked = { 1, 2, "L3" } }):plot().title)
  end)

  it("keep their labels in files and options", function()
    assert.same({ "L3 to L4" }, curve:findings():column "where")
    assert.same({ "L1", "L2", "L3", "L4" }, curve:smooth():column "level")
    assert.equal("L4", curve:label(4))
  end)

  it("are not seen in a column that counts rows, repeats or means something else", function()
    for _, content in ipairs { "level\n1\n2", "level\n3\n3", "foes\n3\n5" } do
      local path = csv((content .. "\n"):gsub("\n", ",difficulty\n", 1):gsub("(%d)\n", "%1,20\n"))
      assert.equal("L2", sandbox.flow.load(path):level_name(2))
    end
  end)
end)

describe("a log with a row for each event", function()
  local EVENTS =
    "stage,action\n,launch\n1,begin\n１,lose\n1,Win\n2E+00,lose\n2,quit\n2,win\n3,begin\n"

  it("gives pass rates once the words are named, and says what it did not count", function()
    local found, notes = fit(EVENTS, { win_words = "win", loss_words = "lose, quit" })
    assert.same({ 1, 2 }, found:column "level")
    assert.same({ 1 / 2, 1 / 3 }, found:column "passRate")
    assert.matches('not the 3 rows of "launch" and "begin"$', notes)
  end)

  it("may have any heading, and true and false for words", function()
    local log = { { level = 1, passed = true }, { level = 1, passed = false } }
    local options = { columns = { outcome = "passed" }, win_words = true, loss_words = false }
    assert.equal(0.5, sandbox.flow.fit(log, options)[1].passRate)
  end)

  it("is refused, or warns, if the words do not fit", function()
    assert.matches(
      '"launch", "begin", .*%-%-win%-words WORD and %-%-loss%-words WORD$',
      support.error_of(fit, EVENTS)
    )
    assert.matches(
      'no event is "fail"',
      select(2, fit(EVENTS, { win_words = "win", loss_words = "fail" }))
    )
    assert.matches(
      "both won and lost",
      support.error_of(fit, EVENTS, { win_words = "win", loss_words = "WIN" })
    )
    assert.matches(
      "^t.csv:2: stage: ",
      support.error_of(fit, EVENTS, { win_words = "win", loss_words = "launch" })
    )
  end)
end)

describe("a funnel", function()
  local HEAD = "level,players,attempts per success\n"

  it("gives pass rates, and the share who leave", function()
    local found = fit(HEAD .. "Stage 2,900,2\nStage 1,1000,1.25\nStage 3,540,4\nStage 4,2,\n")
    assert.same({ 0.8, 0.5, 0.25, null }, found:column "passRate")
    assert.same({ 0.1, 0.4, 538 / 540, null }, found:column "leave")
    assert.matches("99.6%% of those who reach Stage 3 leave", found:plot().title)
  end)

  it("is found on any sheet of a workbook", function()
    local path =
      workbooks.file { { { "notes" } }, { { "Stage", "Users", "APS" }, { 1, 10, 2 }, { 2, 8, 4 } } }
    assert.same({ 0.5, 0.25 }, sandbox.flow.fit(path):column "passRate")
  end)

  it("does not pass over what cannot be", function()
    local found, notes = fit(HEAD .. "1,10,2\n2,20,2\n")
    assert.same({ null, null }, found:column "leave")
    assert.matches("t.csv:2: the next level has more players", notes)
    assert.matches(
      "^t.csv:3: this level is listed twice",
      support.error_of(fit, HEAD .. "1,9,2\n1,8,2\n")
    )
    assert.matches("^t.csv:2: attempts per success: ", support.error_of(fit, HEAD .. "1,9,0.5\n"))
  end)
end)

describe("a control character in a designer's text", function()
  local function shown(body, ...)
    local lines, result = support.warnings_of(body, ...)
    assert.matches("^note: .*control character", lines[1])
    return result
  end

  it("becomes a symbol, with a note", function()
    local file = '{"schedules":[{"id":"chest\\u001b[31m\\u009b","kind":"fixedRatio","every":3}]}'
    local printed =
      tostring(shown(sandbox.rewards.load, support.file("r.json", file)):get "chest␛[31m\u{FFFD}")
    assert.matches("chest␛[31m", printed, 1, true)
    assert.equal("a␇", shown(sandbox.flow.load, csv "name,difficulty\na\a,20\n"):label(1))
    assert.equal("a␛", sandbox.flow.load(csv "关卡,difficulty\na\27,20\n"):label(1))
  end)
end)

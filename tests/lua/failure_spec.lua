local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"

local failure_of = support.failure_of

local function model_of(run) return sandbox.model { knobs = { hp = 1 }, run = run } end

describe("an error", function()
  it("has a kind, a place and a cause", function()
    local missing = failure_of(sandbox.load, "missing.csv")
    assert.same({ "input", "missing.csv" }, { missing.kind, missing.place })
    assert.equal("no such file or directory", missing.cause)
    assert.equal("call", failure_of(sandbox.range, 1, 5, 0).kind)
    assert.equal("bug", failure_of(lists.map, 1, print).kind)
    assert.equal("script", failure_of(function() return nil + 1 end).kind)
    local in_trial = failure_of(function()
      model_of(function() error "oops" end):run()
    end)
    assert.equal("trial", in_trial.kind)
    assert.matches("failure_spec%.lua:%d+$", in_trial.place)
  end)

  it("is a string to a script, and keeps its kind when the script raises it again", function()
    local _, problem = pcall(sandbox.load, "missing.csv")
    assert.equal("missing.csv: no such file or directory", problem)
    assert.equal("input", failure_of(function() error(problem, 0) end).kind)
  end)

  it("gains no place if the script asked for none", function()
    assert.equal("plain", tostring(failure_of(function() error("plain", 0) end)))
  end)

  it("is not taken for a refusal if it is a bug, even in a trial", function()
    assert.equal("input", fail.refusal(sandbox.load, "missing.csv").kind)
    assert.equal("bug", failure_of(fail.refusal, lists.map, 1, print).kind)
    local broken = model_of(function() return { x = #lists.map(1, print) } end)
    assert.equal("bug", failure_of(fail.refusal, broken.run, broken).kind)
  end)

  it("becomes a review's note only if it is a refusal", function()
    local function review_with(stumble)
      local model = model_of(function(knobs)
        if knobs.hp ~= 1 then stumble() end
        return { x = knobs.hp }
      end)
      return sandbox.review { goals = { { "high", model = model, metric = "x", min = 2 } } }
    end
    local review = review_with(function() error "hp must be 1" end)
    assert.matches("a search stopped early: hp must be 1", support.saved(review, "r.json"))
    assert.equal("bug", failure_of(review_with, function() lists.map(1, print) end).kind)
  end)
end)

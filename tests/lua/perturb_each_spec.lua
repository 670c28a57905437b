local sandbox = require "sandbox"

describe("perturb with each", function()
  local function curve()
    return sandbox.flow.load {
      { id = "森林", difficulty = 20 },
      { id = "火山", difficulty = 40 },
    }
  end

  it("gives each row its index and label, and draws them", function()
    local moves = curve():perturb { each = "difficulty", percent = 50, metrics = { "maxGap" } }
    assert.same({ 1, 1, 2, 2 }, moves:column "index")
    assert.same({ "森林", "森林", "火山", "火山" }, moves:column "label")
    assert.same({ 30, 10, 60, 20 }, moves:column "value")
    assert.truthy(moves:plot())
  end)

  it(
    "adds no column unless it is asked for",
    function() assert.equal("knob", curve():perturb({ knobs = { "difficulty" } }):names()[1]) end
  )

  it("refuses a knob that has no index, and knobs beside it", function()
    assert.error_matches(function() curve():perturb { each = "lag" } end, "difficulty")
    local both = { each = "difficulty", knobs = { "lag" } }
    assert.error_matches(function() curve():perturb(both) end, "not both")
  end)
end)

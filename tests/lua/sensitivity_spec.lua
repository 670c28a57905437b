local models = require "tests.support.models"
local sandbox = require "sandbox"
local support = require "tests.support"

describe("sensitivity with groups", function()
  local ishigami = models.ishigami

  it("gives a group its knobs' joint share, with what they cause together", function()
    local result = ishigami:sensitivity { groups = { pair = { "x1", "x3" } } }
    assert.same({ "pair", "x2" }, result:column "knob")
    assert.same({ pair = { "x1", "x3" } }, result.summary.groups)
    assert.near(0.5576, result[1].first, 0.01)
    assert.near(0.5576, result[1].total, 0.01)
    assert.near(0.4424, result[2].first, 0.01)
  end)

  it("moves a group's knobs though `knobs` leaves them out", function()
    local result = ishigami:sensitivity { knobs = { "x2" }, groups = { first = "x1" } }
    assert.same({ "x2", "first" }, result:column "knob")
  end)

  it("refuses groups that make no sense", function()
    for message, groups in pairs {
      ["x1 is in both a and b"] = { a = { "x1" }, b = { "x1", "x2" } },
      ['unknown knob "x9"'] = { a = { "x9" } },
      ["groups.a: expected a list of knobs"] = { a = {} },
      ["groups: expected lists of knobs by name"] = { "x1", "x2" },
      ["x2 is also the name of a knob outside that group"] = { x2 = { "x1" } },
    } do
      local problem = support.error_of(ishigami.sensitivity, ishigami, { groups = groups })
      assert.matches(message, problem, 1, true)
    end
  end)
end)

describe("sensitivity", function()
  it("runs no exact case twice, and gives the indices of theory", function()
    local calls = 0
    local model = sandbox.model {
      knobs = { hard = true, weapon = { choices = { "axe", "bow", "net" } } },
      run = function(knobs)
        calls = calls + 1
        local is_rare = knobs.weapon == "net" and not knobs.hard
        return {
          y = (knobs.hard and 1 or 0) + (knobs.weapon == "axe" and 2 or 0),
          z = is_rare or nil,
        }
      end,
    }
    local result = support.with_settings({ jobs = 1 }, model.sensitivity, model)
    assert.equal(6 + 2, calls) -- the working point is also run before and after
    assert.near(
      (1 / 4) / (1 / 4 + 8 / 9),
      result:where({ knob = "hard", metric = "y" })[1].first,
      0.01
    )
  end)

  it("widens its intervals for a higher confidence", function()
    local function width(confidence)
      local row = models.ishigami:sensitivity({ confidence = confidence })[1]
      return row.firstHigh - row.firstLow
    end
    assert.near(2.744 / 2.040, width(0.99) / width(0.95), 0.002)
  end)
end)

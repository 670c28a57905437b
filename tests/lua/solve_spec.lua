local models = require "tests.support.models"
local sandbox = require "sandbox"
local support = require "tests.support"

local formula = models.formula

local function solved(model, targets, options)
  local frame = model:solve(targets, options)
  return frame.summary.status, frame.model.knobs
end

describe("solve", function()
  local real = { 1.0, min = -10, max = 10 }

  it("finds a root to six digits, and the nearer of two", function()
    local status, knobs =
      solved(formula({ x = real }, function(k) return { y = k.x ^ 2 } end), { y = 2 })
    assert.equal("met", status)
    assert.near(math.sqrt(2), knobs.x, 1e-6)
  end)

  it("prefers a round number, and no change at all", function()
    local double = formula({ x = real }, function(k) return { y = 2 * k.x } end)
    assert.equal(3.5, double:solve({ y = 7 })[1].to)
    assert.equal(3.5, double:solve({ y = { min = 7 } })[1].to)
    assert.equal(1, double:solve({ y = { min = 0, max = 9 } })[1].to)
  end)

  it("crosses a plateau and stops at the near edge of the next", function()
    local stairs = formula(
      { n = { 3, min = 0, max = 100000 } },
      function(k) return { y = k.n // 7000 } end
    )
    assert.same({ knob = "n", from = 3, to = 63000 }, stairs:solve({ y = 9 })[1])
  end)

  it("finds a narrow window in a flat range", function()
    local window = formula(
      { n = { 1, min = 1, max = 2000 } },
      function(k) return { y = k.n == 1234 } end
    )
    assert.equal(1234, window:solve({ y = 1 })[1].to)
  end)

  it("comes closest when it cannot reach", function()
    local status, knobs = solved(
      formula({ n = { 1, min = 0, max = 50 } }, function(k) return { y = 3 * k.n } end),
      { y = 31 }
    )
    assert.same({ "closest", 10 }, { status, knobs.n })
    status, knobs =
      solved(formula({ x = real }, function(k) return { y = -(k.x - 4.2) ^ 2 } end), { y = 1 })
    assert.equal("closest", status)
    assert.near(4.2, knobs.x, 0.01)
  end)

  it("moves the one knob that does most", function()
    local model = formula(
      { a = real, b = real, c = real },
      function(k) return { y = k.a + 5 * k.b + 0 * k.c } end
    )
    assert.same({ 1, 3, 1 }, model:solve({ y = 16 }):column "to")
  end)

  it("meets targets that pull against each other", function()
    local model = formula(
      { a = real, b = real, c = real },
      function(k) return { sum = k.a + k.b, product = k.a * k.b } end
    )
    local status, knobs = solved(model, { sum = 7, product = 12 })
    assert.same({ "met", 1 }, { status, knobs.c })
    assert.near(3, math.min(knobs.a, knobs.b), 1e-4)

    local whole = { 1, min = 0, max = 500 }
    model = formula(
      { a = whole, b = whole },
      function(k) return { u = 3 * k.a + k.b, v = k.a - 2 * k.b } end
    )
    assert.same({ 123, 45 }, model:solve({ u = 414, v = 33 }):column "to")
  end)

  it("prefers three small moves to a spike, and prints only what moved", function()
    local curve = sandbox.flow.load("config/levels.csv", "config/flow.json")
    local answer = curve:solve({ flowPermille = { min = 900 } }, { knobs = "difficulty" })
    local total = 0
    for _, row in ipairs(answer) do
      total = total + math.abs(row.to - row.from)
    end
    assert.is_true(answer.summary.status == "met" and total <= 24)
    assert.matches("68\n17 other knobs did not move\nmet", tostring(answer))
  end)

  it("says when it changes the player, and refuses a share for a permille", function()
    local curve = sandbox.flow.load("config/levels.csv", "config/flow.json")
    local answer = curve:solve { flowPermille = { min = 900 } }
    assert.matches("changing flowBand changes the assumed player", tostring(answer))
    assert.matches(
      "write 75%% as 750",
      support.error_of(curve.solve, curve, { flowPermille = 0.9 })
    )
  end)

  it("tells an unset knob from one at its limit", function()
    local fight = sandbox.cards.load "config/cards.json"
    local options = { knobs = "allyAttack", trials = 50 }
    assert.equal(0, fight:solve({ relatedness = { max = 10 } }, options)[1].to)
    assert.is_nil(fight:solve({ win = { min = 0.5 } }, options)[1].to)
  end)

  it("does not round an answer away in a range of many magnitudes", function()
    local model = sandbox.model {
      knobs = { pace = { 20.0, min = 0.625, max = 640 } },
      run = function(knobs) return { wait = 10 * knobs.pace } end,
    }
    assert.near(1, model:solve({ wait = { max = 10 } })[1].to, 0.05)
  end)

  it("looks further when nobody stated the range, and says where it looked", function()
    local same = formula({ hp = 10 }, function(k) return { y = k.hp } end)
    assert.equal(90, same:solve({ y = 90 })[1].to)
    assert.matches(
      "nothing nearer was found with hp from 1 to 320",
      tostring(same:solve { y = 999 })
    )
    assert.equal(30, same:solve({ y = 90 }, { knobs = { hp = { min = 0, max = 30 } } })[1].to)
  end)

  it("takes a choice knob", function()
    local model = formula(
      { size = { "s", choices = { "s", "mm", "lll" } } },
      function(k) return { y = #k.size } end
    )
    assert.equal("lll", model:solve({ y = 3 })[1].to)
  end)

  it("copes with noise, and confirms on trials that the search never saw", function()
    for seed = 1, 10 do
      local frame = models.coin:solve({ heads = 0.3 }, { knobs = { "p" }, seed = seed })
      assert.equal("met", frame.summary.status)
      assert.near(0.3, frame.model.knobs.p, 0.033) -- four standard errors of the search, and its band
    end
    local frame = models.coin:solve({ heads = { min = 0.7 } }, { knobs = { "p" } })
    local fresh = frame.model:sample { first = 4001, trials = 1000 }
    assert.equal(#fresh:where { heads = true } / 1000, frame.summary.metrics.heads.mean)
    assert.is_true(frame.summary.metrics.heads.low >= 0.7)
  end)

  it("repairs a level curve", function()
    local curve = sandbox.flow.load("config/levels.json", "config/flow.json")
    local frame = curve:solve({ flowPermille = { min = 900 } }, { knobs = { "difficulty" } })
    assert.equal("met", frame.summary.status)
    assert.is_true(frame.model:run().summary.flowPermille >= 900)
    assert.is_true(#frame:where(function(row) return row.from ~= row.to end) <= 3)
  end)

  it("finds a small joint move where no knob helps alone", function()
    local curve = sandbox.flow.load("config/levels.json", "config/flow.json")
    local knobs = { "difficulty[5]", "difficulty[6]", "difficulty[7]", "difficulty[8]" }
    assert.same(
      { 22, 29, 32, 37 },
      curve:solve({ anxiousCount = 4 }, { knobs = knobs }):column "to"
    )
  end)

  it("refuses a target that is none", function()
    local coin = models.coin
    assert.equal(
      "heads: min is above max",
      support.error_of(coin.solve, coin, { heads = { min = 1, max = 0 } })
    )
    assert.matches('did you mean "heads"', support.error_of(coin.solve, coin, { head = 1 }))
  end)
end)

describe("a near miss of solve", function()
  it("is printed with enough digits to differ from its target", function()
    local model = sandbox.model {
      knobs = { x = { 1, min = 1, max = 3 } },
      run = function(knobs) return { y = 10 * knobs.x - 0.0003 } end,
    }
    assert.matches("closest: y is 29.9997; the target is 30\n", tostring(model:solve { y = 30 }))
    local answer = model:solve { y = { min = 30 } }
    assert.matches("closest: y is 29.9997; the target is at least 30\n", tostring(answer))
  end)
end)

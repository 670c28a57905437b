local lists = require "sandbox.base.lists"
local models = require "tests.support.models"
local sandbox = require "sandbox"
local support = require "tests.support"

local function deltas(frame)
  local by_knob, sum = {}, 0
  for _, row in ipairs(frame) do
    by_knob[row.knob], sum = row.delta, sum + row.delta
  end
  return by_knob, sum
end

local function numbered(count, value)
  local knobs = {}
  for index = 1, count do
    knobs["k" .. index] = value
  end
  return knobs
end

describe("explain", function()
  it("gives the Shapley values of a game worked out by hand", function()
    -- One left glove and two right ones: a pair is worth 6, of which the left earns two thirds.
    local gloves = models.formula(
      { left = 0, right1 = 0, right2 = 0, hat = 0 },
      function(knobs) return { worth = 6 * math.min(knobs.left, knobs.right1 + knobs.right2) } end
    )
    local explained = gloves:explain { left = 1, right1 = 1, right2 = 1, hat = 1 }
    local found = deltas(explained)
    for name, share in pairs { left = 4, right1 = 1, right2 = 1 } do
      assert.near(share, found[name], 1e-12)
    end
    assert.equal(0, found.hat)
    assert.same({ "knob", "metric", "from", "to", "delta", "low", "high" }, explained:names())
    assert.equal("left 0 → 1 moves worth most: +4, of +6 in all", explained:plot().title)
  end)

  for _, count in ipairs { 4, 14 } do
    it(
      ("adds up to compare's delta, with 0 for an unread knob, over %d changes"):format(count),
      function()
        local duel = sandbox.model {
          knobs = numbered(count, 3),
          run = function(knobs, rng)
            return { win = rng:int(1, 20) + knobs.k1 * knobs.k2 > rng:int(1, 20) + 4 * knobs.k3 }
          end,
        }
        local explained = duel:explain(numbered(count, 4), { trials = 500 })
        local found, sum = deltas(explained)
        assert.near(duel:compare(numbered(count, 4), { trials = 500 })[1].delta, sum, 1e-12)
        support.assert_holds({ delta = 0, low = 0, high = 0 }, explained:where({ knob = "k4" })[1])
        assert.is_true(found.k1 > 0.1 and found.k3 < -0.1)
        assert.equal(count > 10 and 64 or nil, explained.summary.samples)
      end
    )
  end

  it("has intervals that hold the truth when orders are sampled", function()
    local all = models.formula(
      numbered(12, 0),
      function(knobs) return { y = 3 * knobs.k1 * knobs.k2 * knobs.k3 } end
    )
    local held = 0
    for seed = 1, 40 do
      local row = all:explain(numbered(12, 1), { seed = seed }):where({ knob = "k1" })[1]
      assert.is_true(row.high - row.low > 0 and row.high - row.low < 1)
      held = held + (row.low <= 1 and row.high >= 1 and 1 or 0)
    end
    assert.is_true(held >= 34) -- 38 are expected, with a standard deviation of 1.4
  end)

  it("counts what only one of two models has as one change", function()
    local function total(knobs)
      local sum = 0
      for _, value in pairs(knobs) do
        sum = sum + value
      end
      return { total = sum }
    end
    local old = models.formula({ a = 1, b = 2 }, total)
    local explained = old:explain(models.formula({ a = 5, c = 30, d = 40 }, total))
    assert.same({ a = 4, ["(added or removed)"] = 68 }, (deltas(explained)))
    assert.same({ { "c", "d" }, { "b" } }, { explained.summary.added, explained.summary.removed })
  end)

  it("names other rules only when they matter, and takes a fraction for a whole number", function()
    local function version(a, bonus)
      return models.formula({ a = a }, function(knobs) return { y = knobs.a + bonus } end)
    end
    assert.same({ a = 1 }, (deltas(version(1, 0):explain(version(2, 0)))))
    assert.same(
      { a = 0.5, ["(text or rules)"] = 7 },
      (deltas(version(1, 0):explain(version(1.5, 7))))
    )
    assert.equal(0, #version(1, 0):explain {})
  end)
end)

describe("listed cases", function()
  local sum = models.formula(
    { a = 1, b = 10 },
    function(knobs) return { y = knobs.a + knobs.b } end
  )

  it("keep their order, and a knob that one leaves out keeps its value", function()
    local swept = sum:sweep { { a = 3, b = 1 }, { a = 0 } }
    assert.same({ { 1, 10 }, { 4, 10 } }, { swept:column "b", swept:column "y" })
    assert.equal("Highest y: 10 (2: a 0, b 10)", swept:plot().title)
    assert.matches("unknown knob", support.error_of(sum.sweep, sum, { { c = 1 } }))
  end)

  it("come from a frame, whose other columns label them unless they are results", function()
    local swept = sum:sweep(sandbox.frame { { name = "weak", a = 0 }, { name = "strong", a = 9 } })
    assert.same({ "name", "a", "y" }, swept:names())
    assert.same({ 2, 11 }, sum:with({ b = 2 }):sweep(swept):column "y")
  end)
end)

describe("explore", function()
  local unit = { 0.5, min = 0, max = 1 }

  it("spreads its cases evenly, and repeats them", function()
    local model = models.formula(
      { x = unit, n = { 1, min = 1, max = 4 } },
      function(k) return { y = k.x } end
    )
    local cases = model:explore { samples = 64 }
    assert.same({ 16, 16, 16, 16 }, cases:group("n"):column "count")
    assert.equal(8, #cases:where { x = { min = 0.25, max = 0.375 } })
    assert.same(cases:column "x", model:explore({ samples = 64 }):column "y")
    assert.matches("^x says most about y", cases:plot().title)
  end)

  it("lets region find a box planted in 2 of 10 knobs", function()
    local model = models.formula(
      numbered(10, unit),
      function(k) return { good = k.k3 > 0.2 and k.k3 < 0.6 and k.k7 > 0.5 } end
    )
    for seed = 1, 5 do
      local box = model:explore({ samples = 512, seed = seed }):region { good = 1 }
      assert.same({ "k3", "k7" }, box:column "knob")
      for index, edge in ipairs { 0.2, 0.5, 0.6, 1 } do
        assert.near(edge, lists.join(box:column "min", box:column "max")[index], 0.02)
      end
      assert.same({ 1, 1 }, { box.summary.density, box.summary.coverage })
    end
  end)

  it("lets region find it through noise, and on a choice", function()
    local knobs = numbered(8, unit)
    knobs.class = { "elf", choices = { "elf", "imp", "orc", "ox" } }
    local model = models.formula(knobs, function(k)
      local is_flipped = k.k8 * 1e6 % 1 < 0.05
      return { good = (k.k2 < 0.5 and (k.class == "elf" or k.class == "ox")) ~= is_flipped }
    end)
    local box = model:explore({ samples = 1024 }):region { good = 1 }
    assert.same({ "class", "class", "k2" }, box:sort("knob"):column "knob")
    assert.same({ "elf", "ox" }, box:where({ knob = "class" }):sort("min"):column "min")
    assert.near(0.95, box.summary.density, 0.03)
    assert.matches("^Keep ", box:plot().title)
  end)

  it("lets region say that nothing works, or everything", function()
    local cases = models.formula({ x = unit }, function(k) return { y = k.x } end):explore()
    assert.equal("No row meets the targets", cases:region({ y = { min = 2 } }):plot().title)
    assert.equal("Every row meets the targets", cases:region({ y = { max = 2 } }):plot().title)
  end)
end)

describe("front", function()
  it("keeps just the rows that a plain search finds unbeaten, ties too", function()
    math.randomseed(7)
    local rows = {}
    for id = 1, 200 do
      rows[id] = { id = id, a = math.random(12), b = math.random(12), c = math.random(12) }
    end
    for _, wishes in ipairs {
      { a = "higher", b = "lower" },
      { a = "lower", b = "lower", c = "higher" },
    } do
      local function beats(one, other)
        local is_better = false
        for name, wish in pairs(wishes) do
          local lead = (one[name] - other[name]) * (wish == "higher" and 1 or -1)
          if lead < 0 then return false end
          is_better = is_better or lead > 0
        end
        return is_better
      end
      local expected = lists.filter(rows, function(row)
        return not lists.find(rows, function(rival) return beats(rival, row) end)
      end)
      assert.same(
        lists.pluck(expected, "id"),
        sandbox.frame(rows):front(wishes):sort("id"):column "id"
      )
    end
  end)

  it("states the trade, and refuses a wish that it does not know", function()
    local frame = sandbox.frame {
      { win = 0.9, turns = 9 },
      { win = 0.5, turns = 4 },
      { win = 0.4, turns = 5 },
      {},
    }
    local front = frame:front { win = "higher", turns = "lower" }
    assert.equal("For win to go from 0.5 to 0.9, turns must go from 4 to 9", front:plot().title)
    assert.matches("left out: 1 row", tostring(front))
    assert.matches(
      "unknown win",
      support.error_of(frame.front, frame, { win = "up", turns = "lower" })
    )
  end)
end)

-- How often the engine is confidently wrong, over many seeds. The specs take a few seeds, and
-- `make conformance` the full counts.
local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"

local honesty = {}

local function exploding(rng)
  local die = rng:int(1, 6)
  return die == 6 and 6 + exploding(rng) or die
end

local function jackpot(odds)
  return function(rng) return (rng:chance(odds) and 10 / odds or 0) + rng:int(1, 10) end
end

local LOOT = { weights = { 800, 150, 45, 4.5, 0.5 }, gold = { 1, 10, 50, 1000, 20000 } }

--- Each has its true mean, and a tolerance that takes a few looks.
honesty.DISTRIBUTIONS = {
  ["plain dice"] = {
    function(rng) return rng:int(1, 6) + rng:int(1, 6) end,
    mean = 7,
    tolerance = 0.1,
    is_ordinary = true,
  },
  ["exploding dice"] = { exploding, mean = 4.2, tolerance = 0.15, is_ordinary = true },
  ["a share of 0.5"] = {
    function(rng) return rng:chance(0.5) end,
    mean = 0.5,
    tolerance = 0.02,
    is_ordinary = true,
  },
  ["a share of 0.001"] = {
    function(rng) return rng:chance(0.001) end,
    mean = 0.001,
    tolerance = 0.002,
  },
  ["a jackpot of 1 in 100"] = { jackpot(0.01), mean = 15.5, tolerance = 4 },
  ["a jackpot of 1 in 1,000"] = { jackpot(0.001), mean = 15.5, tolerance = 4 },
  ["a loot table"] = {
    function(rng) return LOOT.gold[rng:weighted(LOOT.weights)] end,
    mean = 19.05,
    tolerance = 5,
  },
  ["a lognormal"] = {
    function(rng) return math.exp(rng:normal(0, 2)) end,
    mean = math.exp(2),
    tolerance = 2,
  },
}

--- The share of seeds for which a test is true. Warnings are passed over.
function honesty.share(seeds, test)
  local function count() return #lists.filter(sandbox.range(1, seeds), test) end
  return select(2, support.warnings_of(count)) / seeds
end

--- The shares of seeds whose interval holds the truth or is flagged, and that are flagged.
function honesty.coverage(distribution, seeds, options)
  local draw, flagged = distribution[1], 0
  local model = sandbox.model { run = function(_, rng) return { x = draw(rng) } end }
  local honest = honesty.share(seeds, function(seed)
    local result = model:run(lists.merge(options, { seed = seed }))
    if result.summary.unreliable then flagged = flagged + 1 end
    local holds = result[1].low <= distribution.mean and distribution.mean <= result[1].high
    return holds or result.summary.unreliable
  end)
  return honest, flagged / seeds
end

--- Knobs that only shift the draws, and coins that depend on none of them.
local function idle_knobs(knob_count, coin_count)
  local knobs, names = {}, {}
  for index = 1, knob_count do
    names[index] = "idle" .. index
    knobs[names[index]] = { 1, min = 0, max = 2 }
  end
  local function run(values, rng)
    local draws, coins = knob_count, {}
    for index, name in ipairs(names) do
      draws = draws + (values[name] - 1) * index
    end
    for _ = 1, draws do
      rng:float()
    end
    for index = 1, coin_count do
      coins[("abcde"):sub(index, index)] = rng:chance(0.5)
    end
    return coins
  end
  return sandbox.model { knobs = knobs, run = run }
end

function honesty.false_differences(seeds, tolerance)
  local model = idle_knobs(1, 1)
  return honesty.share(
    seeds,
    function(seed)
      return model:compare({ idle1 = 2 }, { seed = seed, tolerance = tolerance })[1].verdict
        == "differs"
    end
  )
end

function honesty.false_owners(seeds, trials)
  local model = idle_knobs(4, 3)
  return honesty.share(
    seeds,
    function(seed)
      return model:alignment({ seed = seed, trials = trials }).summary.alignmentPermille > 0
    end
  )
end

--- How often `solve` and a review's goal call a target met that lies just out of reach.
function honesty.false_targets(seeds)
  local fight = sandbox.model {
    knobs = { hp = { 10, min = 9, max = 10 } },
    run = function(knobs, rng) return { win = rng:chance(0.0699 * knobs.hp) } end,
  }
  local function is_solved(seed)
    return fight:solve({ win = { min = 0.7 } }, { seed = seed, trials = 200 }).summary.status
      == "met"
  end
  local function is_reached(seed)
    local goal = { "wins", model = fight, metric = "win", min = 0.7 }
    goal = require("sandbox.review.goal").read(goal, 1, { trials = 200, seed = seed })
    return goal:judge(fight).status == "met"
  end
  return honesty.share(seeds, is_solved), honesty.share(seeds, is_reached)
end

return honesty

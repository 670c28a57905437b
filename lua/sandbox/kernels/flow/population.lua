-- The population model: many players on one level curve. Its rules are in
-- src/kernel/flow/population.h.
local funnel = require "sandbox.kernels.flow.funnel"
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.flow.knobs"
local names = require "sandbox.kernels.flow.names"
local native = require "sandbox.native.flow"

local Model, engine, fail, lists, text = kit.Model, kit.engine, kit.fail, kit.lists, kit.text

local population = {}

---Many players on a level curve, one to a trial. It has the curve's knobs, and `abilitySpread`,
---`failureBonus`, `quitAfterFailure`, `quitWhenBored`, `maxAttempts`, `dynamic`, `dynamicEase`,
---`dynamicTighten` and `dynamicBound`.
---@class FlowPopulation: Model
local FlowPopulation = {}

local FINDINGS_TRIALS = 10000
local MOST_FINDINGS = 5
local TOLERATED_LOSS = 0.01 -- of the players who reach a level

local finding = kit.findings.maker {
  ["lost-to-boredom"] = { "boring", "raise it, or cut it" },
  ["lost-to-failure"] = { "frustrating", "lower it, or ramp up to it over the levels before" },
}

---@param count integer
---@return Metric[]
local function metrics(count)
  local index = { index = "level", length = count }
  local whole = kit.slots(native.population_metrics, {
    { name = "finished", kind = "share" },
    { name = "lostToFailure", kind = "share" },
    { name = "lostToBoredom", kind = "share" },
    { name = "levelsCleared", min = 0, max = count },
    { name = "totalAttempts", min = 1 },
  })
  local by_level = kit.slots(native.level_metrics, {
    { name = "arrived", kind = "share" },
    { name = "firstTry", kind = "share" },
    { name = "attempts", min = 1 },
    { name = "quit", kind = "share" },
    { name = "quitBored", kind = "share" },
  })
  return lists.join(whole, lists.map(by_level, function(one) return lists.merge(one, index) end))
end

---@param row table of the funnel
---@param trials integer
---@param is_peak boolean
---@return Finding
local function describe_loss(row, trials, is_peak)
  local loss = ("loses %s of all players: %s of those who reach it (%s to %s)"):format(
    text.percent(row.quitCount / trials),
    text.percent(row.quit),
    text.percent(row.quitLow),
    text.percent(row.quitHigh)
  )
  if 2 * row.quitBoredCount > row.quitCount then
    return finding("lost-to-boredom", row.level, loss .. "; mostly to boredom")
  end
  local message = ("%s; %s pass at the first try"):format(loss, text.percent(row.firstTry))
  local for_peak = "it is meant as a peak: ease the retries, as dynamic difficulty does"
  return finding("lost-to-failure", row.level, message, is_peak and for_peak or nil)
end

---The levels that lose most players, of those that surely lose more than is tolerated.
---@param model FlowPopulation
---@param options Options
---@return Finding[]
---@return About
local function findings(model, options)
  local levels = model:funnel(engine.sampling(options, {}, FINDINGS_TRIALS))
  local losses = levels:where(function(row) return (row.quitLow or 0) > TOLERATED_LOSS end)
  local curve = model.definition.data.definition.data
  local worst = losses:sort("quitCount", "descending"):head(MOST_FINDINGS) --[[@as table[] ]]
  local function describe(row)
    return describe_loss(row, levels.summary.trials, curve.intents[row.index] == "peak")
  end
  return lists.map(worst, describe),
    lists.merge(engine.about_of(levels), { name_place = names.translator(curve) })
end

---@param curve FlowModel
---@return FlowPopulation
function population.of(curve)
  local values = lists.merge(curve.settings.population)
  for _, knob in ipairs(knobs.PLAYER) do
    values[knob.name] = curve.knobs[knob.name]
  end
  local difficulties = knobs.difficulties(curve.point):list()
  local all = lists.join(knobs.PLAYER, knobs.POPULATION)
  local declared = knobs.declare(all, values, difficulties, curve.definition.data)
  for _, knob in ipairs(declared) do
    knob.on_request = nil -- here the pass curve matters
  end
  return Model.define {
    name = "population",
    kernel = native.population(#difficulties, curve.definition.data.intents),
    knobs = declared,
    metrics = metrics(#difficulties),
    randomness = "sampled",
    methods = FlowPopulation,
    data = curve,
    findings = findings,
    caveat = "rests on an assumed pass curve (passOffset, passScale) and assumed chances to quit",
  }
end

---For each level, the share of players who have `arrived`, and among those `firstTry`, `attempts`,
---`quit` and `quitBored`, with intervals and head counts. Its plot is the funnel.
---@param options? { trials: integer?, seed: integer?, seeds: integer[]? } a trial is one player
---@return Frame
---@usage crowd:funnel({ trials = 5000 }):sort("quitCount", "descending"):head(3)
function FlowPopulation:funnel(options)
  fail.check_self(self, "funnel")
  return funnel(self, self.definition.data, engine.sampling(options))
end

---Compares dynamic difficulty off (the base) and on, with the same players. Its plot shows how many
---arrive at each level either way.
---@param options? { trials: integer?, seed: integer?, seeds: integer[]? }
---@return Frame
---@usage crowd:compare_dynamic({ trials = 2000 }):where { metric = "finished" }
function FlowPopulation:compare_dynamic(options)
  fail.check_self(self, "compare_dynamic")
  return require "sandbox.kernels.flow.dynamic"(self, engine.sampling(options))
end

---Prints which settings are in use, as a curve does.
---@usage crowd:print_settings()
function FlowPopulation:print_settings()
  fail.check_self(self, "print_settings")
  require("sandbox.kernels.flow.settings").show(self.definition.data, self.knobs)
end

return population

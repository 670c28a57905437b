-- The experiments, as the methods that every model gains. Each is loaded on first use.
local Frame = require "sandbox.frame"
local fail = require "sandbox.base.fail"
local findings = require "sandbox.model.findings"
local lists = require "sandbox.base.lists"

---@class Model
local Model = {}

---@param name string
---@param model Model
---@return any
local function experiment(name, model, ...)
  fail.check_self(model, name)
  return require("sandbox.experiments." .. name)(model, ...)
end

---What every experiment accepts.
---@class Options
---@field metrics? string|string[] only these are computed
---@field method? "auto"|"exact"|"sampled"
---@field trials? integer 1000 by default
---@field seed? integer `--seed` by default, or else 1
---@field seeds? integer[] one trial for each, in place of `seed` and `trials`
---@field confidence? number of the intervals, 0.95 by default
---@field [string] any the experiment's own

---Each metric's mean, with its interval. With `tolerance`, runs until it is that precise.
---@param options? Options also `tolerance`, `max_trials`
---@return Frame
---@usage fight:run { tolerance = 0.01, metrics = { "win" } }
function Model:run(options) return experiment("run", self, options) end

---Single trials, one to a row: for a histogram, or to replay the trial `first`.
---@param options? Options also `first`
---@return Frame
---@usage fight:sample { trials = 5 }
function Model:sample(options) return experiment("sample", self, options) end

---How often a metric takes each value, with its mean, `sd` and percentiles in the summary.
---@param metric string
---@param options? Options 10,000 trials by default
---@return Frame
---@usage fight:distribution "win"
function Model:distribution(metric, options)
  return experiment("distribution", self, metric, options)
end

---A metric along its index (level, turn, session), with its interval and percentiles.
---@param metric string one that has an index
---@param options? Options
---@return Frame
---@usage curve:series "ability"
function Model:series(metric, options) return experiment("series", self, metric, options) end

---Every combination of the values given for some knobs, or the cases that you list.
---@param axes table for each knob, a list of values; or a list of cases; or a frame of them
---@param options? Options
---@return Frame
---@usage curve:sweep { lag = sandbox.range(1, 8), learnBonus = { 0, 1, 2 } }
function Model:sweep(axes, options) return experiment("sweep", self, axes, options) end

---Cases spread evenly over the knobs' ranges, for `front` and `region`.
---@param options? Options also `knobs`, `samples` (256)
---@return Frame
---@usage curve:explore { knobs = { "lag", "flowBand" }, samples = 64 }
function Model:explore(options) return experiment("explore", self, options) end

---What happens when each knob alone moves up, then down.
---@param options? Options also `knobs` or `each`, `step` or `percent`, `directions`
---@return Frame
---@usage curve:perturb { knobs = { "difficulty" }, percent = 25, metrics = { "flowCount" } }
function Model:perturb(options) return experiment("perturb", self, options) end

---Whether another model's metrics differ from this one's, on the same trials.
---@param other Model|table<string, any> a model, or knobs to change in this one
---@param options? Options also `tolerance`, `max_trials`
---@return Frame
---@usage fight:compare(fight:with { hp = 45 })
function Model:compare(other, options) return experiment("compare", self, other, options) end

---Which change did it: each changed knob's part of the difference from another model.
---@param other Model|table<string, any> a model, or knobs to change in this one
---@param options? Options also `samples`, the orders tried when more than 10 knobs differ
---@return Frame
---@usage curve:explain({ lag = 5, flowBand = 14 }, { metrics = { "flowCount" } })
function Model:explain(other, options) return experiment("explain", self, other, options) end

---Whether each metric has a knob that moves it alone, and why other knobs move nothing.
---@param options? Options also `knobs`, `directions`, `rule`
---@return Frame
---@usage fight:alignment()
function Model:alignment(options) return experiment("alignment", self, options) end

---Which knobs matter most over their whole ranges: each one's share of a metric's variance.
---@param options? Options also `knobs`, `groups`, `samples`, `tolerance`
---@return Frame
---@usage fight:sensitivity { metrics = { "win" } }
function Model:sensitivity(options) return experiment("sensitivity", self, options) end

---The smallest change of the knobs that meets the targets. The result's `model` has it applied.
---@param targets table<string, any> by name or pattern: a value, `{ min = , max = }` or a curve
---@param options? Options also `knobs`, `tolerance`, `minimise`, `maximise`, `snap`, `runs`
---@return Frame
---@usage fight:solve({ win = { min = 0.55, max = 0.7 } }, { knobs = { "hp" } })
function Model:solve(targets, options) return experiment("solve", self, targets, options) end

---Whether one option of a choice knob makes the others pointless, across situations or opponents.
---@param options Options also `options`, `against`, `metric`, `better`, `tolerance`, `even`
---@return Frame
---@usage fight:dominance { options = "weapon", against = { hp = { 30, 50 } }, metric = "win" }
function Model:dominance(options) return experiment("dominance", self, options) end

---A model in which every option of a duel meets every other, from both seats. For each option it
---has the metrics `win.NAME`, named after the payoff, and `pick.NAME`.
---@param options table `options` and `against`, the two players' knobs; `metric`, `better`, `even`
---@return Model
---@usage sandbox.model({
---  knobs = { mine = { choices = { 4, 6, 8 } }, theirs = { choices = { 4, 6, 8 } } },
---  run = function(knobs, rng)
---    return { win = rng:int(1, knobs.mine) > rng:int(1, knobs.theirs) }
---  end,
---}):league({ options = "mine", against = "theirs" }):run()
function Model:league(options) return experiment("league", self, options) end

---What the model sees wrong with the design, each with the player's complaint and a remedy.
---@param options? table `method`, `trials`, `seed`, `seeds`, and any of the model's own
---@return Frame
---@usage curve:findings()
function Model:findings(options)
  fail.check_self(self, "findings")
  local definition = self.definition
  options = require("sandbox.engine").sampling(options, definition.findings_take)
  local find, names = definition.findings, lists.join(findings.COLUMNS, definition.findings_add)
  if not find then return Frame.from_rows(names, {}) end
  return Frame.from_rows(names, find(self, options))
end

---The cells of its tables that differ from their files: `knob`, `file`, `cell`, `from` and `to`.
---@return Frame
---@usage sandbox.flow.load("config/levels.csv"):with({ ["difficulty[6]"] = 30 }):changes()
function Model:changes()
  fail.check_self(self, "changes")
  return require("sandbox.model.changes").list(self)
end

---Saves each file that has a changed cell under `--out`, by its own name. All else in it is kept.
---@param options? { in_place: boolean? } `in_place` replaces the file that was read
---@usage sandbox.flow.load("config/levels.csv"):with({ ["difficulty[6]"] = 30 }):write()
function Model:write(options)
  fail.check_self(self, "write")
  require("sandbox.model.changes").write(self, options)
end

return Model

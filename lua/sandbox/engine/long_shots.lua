-- What the long shots in a designer's rules would do to the metrics if they came up.
--
-- A few trials are played with `rng:chance` and `rng:weighted` watched, to list the unlikely
-- outcomes that they offer. Each is then played again with one of those made to happen. That is
-- watched too, since one long shot may lie behind another. None of this enters any figure.
local batches = require "sandbox.engine.batches"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local rng = require "sandbox.native.rng"
local selection = require "sandbox.engine.selection"

local LONG_ODDS = 0.1 -- as BATCH_LONG_ODDS
local WATCHED_TRIALS, MOST_TRIES, USUAL_TRIES_IN_ALL, MOST_SHOTS = 32, 16, 256, 2048

---@class LongShot
---@field place string the line that asks for it
---@field number integer in the order of finding
---@field odds number at one asking
---@field rate number how often it comes up in a trial, on average
---@field means table<string, number> by metric, the mean change that it makes
---@field squares table<string, number> and the mean square of that change
---@field offers { play: WatchedTrial, draw: integer, outcome: any }[] where it was on offer

---One trial, perhaps with some of its draws decided.
---@class WatchedTrial
---@field trial integer
---@field decided table<integer, any> outcomes, by the number of the draw
---@field weight number the share of all trials that it stands for
---@field values table<string, number>?

---For each method of `rng` that states its odds, calls `offer` with those of every outcome.
---@type table<string, fun(given: any, offer: fun(outcome: any, odds: number, name: any))>
local ODDS = {
  chance = function(odds, offer)
    if not tonumber(odds) then return end
    offer(true, odds + 0, "yes")
    offer(false, 1 - odds, "no")
  end,
  weighted = function(weights, offer)
    local keys, total = type(weights) == "table" and lists.keys(weights) or {}, 0
    for _, key in ipairs(keys) do
      total = total + (math.type(weights[key]) and weights[key] or 0 / 0)
    end
    for position, key in ipairs(total > 0 and keys or {}) do
      -- One line may serve many tables, so an outcome is known by its table's size too.
      offer(key, weights[key] / total, type(key) == "string" and key or position .. "/" .. #keys)
    end
  end,
}

---Calls `body` while the draws that state their odds are watched, and some of them decided.
---@param decided table<integer, any>
---@param offer fun(draw: integer, outcome: any, odds: number, name: any)
---@param body function
local function watching(decided, offer, body, ...)
  local originals, draws = {}, 0
  for method, list_odds in pairs(ODDS) do
    local original = rng[method]
    originals[method] = original
    rng[method] = function(...)
      draws = draws + 1
      list_odds(select(2, ...), function(...) offer(draws, ...) end)
      if decided[draws] == nil then return original(...) end
      original(...) -- so that later draws see the same stream
      return decided[draws]
    end
  end
  local function restore()
    rng.chance, rng.weighted = originals.chance, originals.weighted
  end
  local _ <close> = setmetatable({}, { __close = restore })
  return body(...)
end

---@class Survey
---@field plan Plan
---@field run fun(trial: integer): Column
---@field shots LongShot[]
---@field by_key table<string, LongShot>
local Survey = {}
Survey.__index = Survey

---Plays a trial, and adds the long shots that it offers, unless they are among the first `known`.
---@param play WatchedTrial gains its values, unless it fails
---@param known integer
function Survey:play(play, known)
  local function offer(draw, outcome, odds, name)
    if not (odds > 0 and odds <= LONG_ODDS) or play.decided[draw] ~= nil then return end
    local place = fail.caller() or self.plan.model.name
    local key = ("%s %s %.0f"):format(place, name, math.log(odds, 2))
    if not self.by_key[key] then
      self.by_key[key] = {
        place = place,
        odds = odds,
        rate = 0,
        offers = {},
        means = {},
        squares = {},
        number = #self.shots + 1,
      }
      table.insert(self.shots, self.by_key[key])
    end
    local shot = self.by_key[key]
    if shot.number <= known then return end
    shot.rate = shot.rate + odds * play.weight
    table.insert(shot.offers, { play = play, draw = draw, outcome = outcome })
  end
  local _, row = fail.refusal(watching, play.decided, offer, self.run, play.trial)
  play.values = {}
  for position, metric in ipairs(row and self.plan.metrics or {}) do
    play.values[metric.name] = row:get(position)
  end
end

---Makes a long shot come up in some of the trials that offered it.
---@param shot LongShot gains its `means` and `squares`
---@param most_tries integer
function Survey:force(shot, most_tries)
  local tries, known = math.min(#shot.offers, most_tries), #self.shots
  for try = 0, tries - 1 do
    local offer = shot.offers[try * #shot.offers // tries + 1]
    local decided = lists.merge(offer.play.decided, { [offer.draw] = offer.outcome })
    local play = { trial = offer.play.trial, decided = decided, weight = shot.rate / tries }
    self:play(play, known)
    for name, value in pairs(play.values) do
      local change = value - (offer.play.values[name] or value)
      shot.means[name] = (shot.means[name] or 0) + change / tries
      shot.squares[name] = (shot.squares[name] or 0) + change ^ 2 / tries
    end
  end
end

---The long shots of one case.
---@param plan Plan
---@param list Cases
---@param case integer
---@param witness integer the first trial that asked for the longest odds
---@return LongShot[]
return function(plan, list, case, witness)
  plan = selection.aside(plan)
  local runner = batches.runner(plan, list)
  local function run(trial) return (runner(case, 1, trial, 1)) end
  local survey = setmetatable({ plan = plan, run = run, shots = {}, by_key = {} }, Survey)

  local watched, reach = math.min(WATCHED_TRIALS, plan.trials), witness - plan.first_trial + 1
  for trial = plan.first_trial, plan.first_trial + watched - 1 do
    survey:play({ trial = trial, decided = {}, weight = 1 / watched }, 0)
  end
  if reach > watched then
    survey:play({ trial = witness, decided = {}, weight = 1 / reach }, #survey.shots)
  end
  local unlikely = {}
  for _, shot in ipairs(survey.shots) do -- which grows on the way
    if shot.rate <= LONG_ODDS and #unlikely < MOST_SHOTS then
      survey:force(shot, math.max(1, math.min(MOST_TRIES, USUAL_TRIES_IN_ALL // #survey.shots)))
      table.insert(unlikely, shot)
    end
  end
  return unlikely
end

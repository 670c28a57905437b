-- The picture of an offer: the goal's metric along the knob, from where it is to where it would be.
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local picture = require "sandbox.picture"
local words = require "sandbox.review.words"

local GAPS = 24

---Values that reach a little past both ends of the change, within the range that was searched.
---@param probe Probe
---@param from number
---@param to number
---@return number[]
local function values_around(probe, from, to)
  local margin = math.max(math.abs(to - from) / 2, probe.is_whole and 3 or 0)
  local low = math.max(math.min(from, to) - margin, probe.min)
  local high = math.min(math.max(from, to) + margin, probe.max)
  local values = { [from] = true, [to] = true }
  for gap = 0, GAPS do
    local value = math.min(high, low + (high - low) * gap / GAPS)
    values[probe.is_whole and math.floor(value + 0.5) or knob.clamp(probe.knob, value)] = true
  end
  return lists.keys(values)
end

---@param goal review.Goal
---@param offer review.Offer of one knob that takes numbers
---@return Picture
local function draw(goal, offer)
  local change, metric = offer.changes[1], goal.metric
  local sweep = goal.model:sweep(
    { [change.knob] = values_around(offer.probe, change.from, change.to) },
    lists.merge(goal:sampling(), { metrics = { metric } })
  )
  local x, layers = sweep:column(change.knob), {}
  if lists.index_of(sweep:names(), metric .. "Low") then
    local low, high = sweep:column(metric .. "Low"), sweep:column(metric .. "High")
    local name = engine.spell_confidence(goal.confidence) .. " interval"
    layers[1] = { kind = "band", x = x, low = low, high = high, colour = "main", name = name }
  end
  layers[#layers + 1] = { kind = "line", x = x, y = sweep:column(metric), colour = "main" }
  for _, bound in pairs { goal.min, goal.max } do
    layers[#layers + 1] =
      { kind = "rule", y = bound, colour = "ink", name = "goal: " .. words.target(goal) }
  end
  local function mark(name, value, verdict, marker, colour)
    layers[#layers + 1] = verdict.mean
      and {
        kind = "points",
        x = value,
        y = verdict.mean,
        marker = marker,
        colour = colour,
        name = name,
      }
  end
  mark("now", change.from, goal.verdict, "triangle", "bad")
  mark("offered", change.to, offer.verdict, "circle", "good")
  local title = ("%s meets the goal"):format(words.changes(offer))
  return picture.new { title = title, x = change.knob, y = metric, height = 170, layers = layers }
end

---The picture of a goal's first offer that can be drawn.
---@param goal review.Goal
---@return Picture?
return function(goal)
  for _, offer in ipairs(goal.advice and goal.advice.offers or {}) do
    if offer.probe and not offer.probe.knob.choices then
      -- The model may refuse a value that the search never tried; the offer needs no picture.
      return (select(2, fail.refusal(draw, goal, offer)))
    end
  end
end

-- The options of a mirror match as a roster: how each stands against the rest, and how often good
-- players pick it. `dominance` and `league` describe it in the same words.
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.league"
local text = require "sandbox.base.text"

local roster = {}

local FAR_AHEAD = 0.15 -- of a win rate, over an even one

---@class roster.Entrant
---@field label any
---@field mean number its standing: its payoff against all the others, from both seats
---@field low number?
---@field high number?
---@field pick number?
---@field even number
---@field is_share boolean
---@field beats_all boolean? whether it is clearly ahead of each of the others
---@field is_too_strong boolean?

---Sorts the entrants, the best first, and marks those that win far too much. Only a win rate has a
---scale for that; with another payoff, an option must beat every other.
---@param entrants roster.Entrant[]
---@param sign 1|-1 whether more is better
---@return roster.Entrant[] entrants
function roster.rank(entrants, sign)
  for _, entrant in ipairs(entrants) do
    local least = sign == 1 and entrant.low or sign == -1 and entrant.high or entrant.even
    local is_far = sign * (entrant.mean - entrant.even) >= FAR_AHEAD
      and sign * (least - entrant.even) > 0
    entrant.is_too_strong = entrant.is_share and is_far
      or not entrant.is_share and entrant.beats_all
  end
  table.sort(entrants, function(a, b) return sign * a.mean > sign * b.mean end)
  return entrants
end

---Half of what one option makes against another, less what that makes against it.
---@param matrix dominance.Matrix
---@param own integer
---@param other integer
---@return number? lead
---@return number margin which holds however the two matches are correlated
local function lead_of(matrix, own, other)
  local cell, seat = matrix.evidence.payoffs.cell, matrix.situation_of --[[@as integer[] ]]
  local home, away = cell(own, seat[other]), cell(other, seat[own])
  if not (home.mean and away.mean) then return nil, 0 end
  local width = home.low and away.low and home.high - home.low + away.high - away.low or math.huge
  return (home.mean - away.mean) / 2, width / 4
end

---@param matrix dominance.Matrix of a mirror match
---@param metric Metric
---@param even number? by default a half for payoffs from 0 to 1, and otherwise 0
---@return roster.Entrant[]? entrants the best first; nothing if a payoff is not defined
function roster.of_matrix(matrix, metric, even)
  local evidence, labels, leads, entrants = matrix.evidence, matrix.options.labels, {}, {}
  local lowest, highest = evidence:range()
  local is_share = metric.kind == "share" or lowest ~= nil and lowest >= 0 and highest <= 1
  even = even or is_share and 0.5 or 0
  for own, label in ipairs(labels) do
    local sum, margins, beats_all = 0, 0, true
    for _, other in ipairs(lists.filter(lists.keys(labels), function(one) return one ~= own end)) do
      local lead, margin = lead_of(matrix, own, other)
      if not lead then return nil end
      sum, margins = sum + lead, margins + margin
      beats_all = beats_all and evidence:is_clear(evidence.sign * lead, margin)
      if other > own then leads[#leads + 1] = evidence.sign * lead end
    end
    local mean, margin = even + sum / (#labels - 1), margins / (#labels - 1)
    entrants[own] = { label = label, mean = mean, low = mean - margin, high = mean + margin }
    entrants[own] =
      lists.merge(entrants[own], { even = even, is_share = is_share, beats_all = beats_all })
  end
  local mix = native.mix(leads, #labels)
  for own, entrant in ipairs(entrants) do
    entrant.pick = mix:get(own)
  end
  return roster.rank(entrants, evidence.sign)
end

---@param entrants roster.Entrant[]
---@return { standings: table<string, number>, mix: table<string, number> }
function roster.summary(entrants)
  local standings, mix = {}, {}
  for _, entrant in ipairs(entrants) do
    standings[tostring(entrant.label)], mix[tostring(entrant.label)] = entrant.mean, entrant.pick
  end
  return { standings = standings, mix = mix }
end

---@param entrant roster.Entrant
---@return string
function roster.figure(entrant)
  return entrant.is_share and ("%.0f%%"):format(100 * entrant.mean)
    or text.number(entrant.mean + 0.0, 3)
end

---@param entrants roster.Entrant[] the best first
---@return string
function roster.headline(entrants)
  local first, last = entrants[1], entrants[#entrants]
  local function describe(one) return ("%s (%s)"):format(one.label, roster.figure(one)) end
  local strong = lists.filter(entrants, function(entrant) return entrant.is_too_strong end)
  if #strong > 0 then
    return text.list(lists.map(strong, describe), 3)
      .. (#strong > 1 and " win" or " wins")
      .. " far too much"
  elseif roster.figure(first) == roster.figure(last) then
    return "Every option stands at " .. roster.figure(first)
  end
  return ("The standings run from %s to %s"):format(describe(first), describe(last))
end

---@param entrants roster.Entrant[]
---@return string
function roster.describe_mix(entrants)
  local picked = lists.filter(entrants, function(entrant) return entrant.pick > 0 end)
  table.sort(picked, function(a, b) return a.pick > b.pick + 1e-9 end)
  if #picked == 1 then return ("good players always pick %s"):format(picked[1].label) end
  local function describe(entrant)
    return ("%s %s"):format(entrant.label, text.percent(entrant.pick))
  end
  return "good players pick " .. text.list(lists.map(picked, describe), 6)
end

return roster

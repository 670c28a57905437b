-- What is wrong with a level curve: each stretch of levels outside the intended zones, for each of
-- the named players.
local intent = require "sandbox.kernels.flow.intent"
local kit = require "sandbox.kit"
local players = require "sandbox.kernels.flow.players"

local engine, lists = kit.engine, kit.lists

local finding = kit.findings.maker {
  anxious = { "frustrating" },
  bored = { "boring" },
  ["flat-peak"] = { "boring" },
}

local ADVICE = {
  anxious = {
    message = "difficulty is up to %d above the player's ability; the band allows %d",
    remedy = "lower it by %d, or ramp up to it over the levels before",
  },
  bored = {
    message = "difficulty is up to %d below the player's ability; the band allows %d",
    remedy = "raise it by %d, or shorten the stretch",
  },
  ["flat-peak"] = {
    message = "it is meant as a peak, but its gap is only %d; a peak needs more than %d",
    remedy = "raise it by %d, or ease the levels before",
  },
}

---@class flow.Stretch
---@field player flow.Player
---@field first integer
---@field last integer
---@field worst flow.Miss

---@param player flow.Player
---@param stretches flow.Stretch[]
local function add_stretches(player, stretches)
  local open
  for _, miss in ipairs(intent.misses(player.model)) do
    if not (open and open.last + 1 == miss.index and open.worst.fault == miss.fault) then
      open = { player = player, first = miss.index, worst = miss }
      stretches[#stretches + 1] = open
    end
    open.last, open.worst = miss.index, miss.by > open.worst.by and miss or open.worst
  end
end

---@param stretch flow.Stretch
---@return Finding
local function describe(stretch)
  local player, worst, advice = stretch.player, stretch.worst, ADVICE[stretch.worst.fault]
  local where = player.model:label(stretch.first)
  if stretch.last > stretch.first then
    where = where .. " to " .. player.model:label(stretch.last)
  end
  local gap = worst.fault == "bored" and -worst.gap or worst.gap
  if player.is_named then where = ("%s (%s)"):format(where, player.name) end
  local message = advice.message:format(gap, player.model.knobs.flowBand)
  return finding(worst.fault, where, message, advice.remedy:format(worst.by))
end

---@param model FlowModel
---@return Finding[]
---@return About
return function(model)
  local stretches = {}
  for _, player in ipairs(players.of(model)) do
    add_stretches(player, stretches)
  end
  table.sort(stretches, function(a, b) return a.first < b.first end)
  return lists.map(stretches, describe), engine.about_of(model:run())
end

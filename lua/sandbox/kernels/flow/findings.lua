-- What is wrong with a level curve: each stretch of levels outside the intended zones, for each of
-- the named players.
local intent = require "sandbox.kernels.flow.intent"
local kit = require "sandbox.kit"
local names = require "sandbox.kernels.flow.names"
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

---@param player flow.Player
---@param first integer
---@param last integer
---@param worst flow.Miss
---@return Finding
local function describe(player, first, last, worst)
  local curve, advice = player.model.definition.data, ADVICE[worst.fault]
  local where = names.label(curve, first)
    .. (last > first and " to " .. names.label(curve, last) or "")
  if player.is_named then where = ("%s (%s)"):format(where, player.name) end
  local gap = worst.fault == "bored" and -worst.gap or worst.gap
  local message = advice.message:format(gap, player.model.knobs.flowBand)
  return finding(worst.fault, where, message, advice.remedy:format(worst.by))
end

---@param player flow.Player
---@return table<integer, Finding> found for each stretch with one fault, under its first level
local function find_stretches(player)
  local found, first, last = {}, 0, 0
  local worst ---@type flow.Miss?
  for miss in intent.misses(player.model) do
    if worst and not (last + 1 == miss.index and worst.fault == miss.fault) then
      found[first], worst = describe(player, first, last, worst), nil
    end
    first, last = worst and first or miss.index, miss.index
    if not worst or miss.by > worst.by then worst = miss end
  end
  if worst then found[first] = describe(player, first, last, worst) end
  return found
end

---@param model FlowModel
---@return Finding[]
---@return About
return function(model)
  local curve, all = model.definition.data, {}
  local by_player = lists.map(players.of(model), find_stretches)
  for index = 1, #curve.difficulties do
    for _, found in ipairs(by_player) do
      all[#all + 1] = found[index]
    end
  end
  return all, lists.merge(engine.about_of(model:run()), { name_place = names.translator(curve) })
end

-- Smoothing: a small edit that puts every player in the intended zones. The search is in
-- src/kernel/flow/smooth.h; what it returns is checked here by playing it.
local intent = require "sandbox.kernels.flow.intent"
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.flow.knobs"
local native = require "sandbox.native.flow"
local players = require "sandbox.kernels.flow.players"

local Frame, fail, lists, text = kit.Frame, kit.fail, kit.lists, kit.text

local MOST_LEVELS = 100000
local OUTCOMES = { anxious = "anxious", bored = "bored", ["flat-peak"] = "short of a peak" }

---@param model FlowModel
---@param option any
---@return table<integer, true>
local function read_locks(model, option)
  local curve = model.definition.data
  if option ~= nil and (type(option) ~= "table" or next(option) and not option[1]) then
    fail.expected("locked", "a list of levels", option)
  end
  local locked = lists.merge(curve.locked)
  if option == nil then return locked end
  local labels = lists.map(curve.difficulties, function(_, index) return model:label(index) end)
  for _, level in ipairs(option) do
    local index = lists.index_of(labels, level)
      or tonumber(level)
      or fail.unknown("level", level, labels)
    locked[fail.check_whole("locked", index, 1, #labels)] = true
  end
  return locked
end

---@class flow.PlayerMiss: flow.Miss
---@field player string

---The levels that are not as intended, in order, each with the player that it fails by most.
---@param model FlowModel
---@return flow.PlayerMiss[]
local function find_misses(model)
  local by_index = {}
  for _, player in ipairs(players.of(model)) do
    for miss in intent.misses(player.model) do
      local worst = by_index[miss.index]
      if not worst or miss.by > worst.by then
        by_index[miss.index] = lists.merge(miss, { player = player.name })
      end
    end
  end
  return lists.map(lists.keys(by_index), function(index) return by_index[index] end)
end

---@param model FlowModel
---@param miss flow.PlayerMiss
---@param is_locked boolean?
---@return string
local function explain(model, miss, is_locked)
  local abilities = lists.map(players.of(model), function(player)
    local ability = player.model:trace()[miss.index].ability
    local limit = ability == player.model.knobs.abilityCap and " (the ceiling)" or ""
    return ("%s %d%s"):format(player.name, ability, limit)
  end)
  local difficulty = model.knobs[("difficulty[%d]"):format(miss.index)]
  return ("%s leaves the %s player %s: %s, and ability there is %s"):format(
    model:level_name(miss.index),
    miss.player,
    OUTCOMES[miss.fault],
    is_locked and "it is locked at " .. difficulty or "no difficulty suits every player",
    text.list(abilities, 6)
  )
end

---A ceiling can flatten the whole late game, which would be a puzzle if nothing said why.
---@param model FlowModel
---@param difficulties integer[]
---@return string?
local function explain_ceiling(model, difficulties)
  local player, highest = nil, math.huge
  for _, one in ipairs(players.of(model)) do
    local top = (one.model.knobs.abilityCap or math.huge) + one.model.knobs.flowBand
    if top < highest then
      player, highest = one.name, top
    end
  end
  local intents = model.definition.data.intents
  local above = lists.filter(
    difficulties,
    function(value, index) return value > highest and intents[index] ~= "peak" end
  )
  local sentence = "the %s player's abilityCap holds all but peaks to %d; the table had %s above it"
  return #above > 0 and sentence:format(player, highest, text.count(#above, "level")) or nil
end

---@param rows table[]
---@return table<string, any>
local function summarise(rows)
  local summary = { changedCount = 0, totalChange = 0, largestChange = 0 }
  for _, row in ipairs(rows) do
    summary.changedCount = summary.changedCount + (row.change ~= 0 and 1 or 0)
    summary.totalChange = summary.totalChange + math.abs(row.change)
    summary.largestChange = math.max(summary.largestChange, math.abs(row.change))
  end
  return summary
end

---@param model FlowModel
---@param options table?
---@return flow.CurveFrame
return function(model, options)
  options = fail.check_options(options, { "locked" })
  local before = knobs.difficulties(model.point):list()
  if #before > MOST_LEVELS then
    fail.call(
      "smooth: expected at most %s, got %s",
      text.count(MOST_LEVELS, "level"),
      text.count(#before)
    )
  end
  local locked = read_locks(model, options.locked)
  local points = lists.map(players.of(model), function(player) return player.model.point end)
  local old = find_misses(model)
  local after = #old == 0 and before
    or native.smooth(model.point, points, model.definition.data.intents, locked):list()
  local edited = model:with { difficulty = after }
  local rows = lists.map(
    before,
    function(from, index)
      return {
        index = index,
        level = model:label(index),
        from = from,
        to = after[index],
        change = after[index] - from,
      }
    end
  )

  local new, summary = find_misses(edited), summarise(rows)
  summary.unintendedBefore, summary.unintendedAfter, summary.status =
    #old, #new, #new == 0 and "met" or "closest"
  if #new > 0 then
    summary.level, summary.player = model:label(new[1].index), new[1].player
    summary.reason = explain(edited, new[1], locked[new[1].index])
  end
  local ceiling = explain_ceiling(model, before)
  local edit = { model = model, locked = locked, old = old, new = new }
  local frame = Frame.from_rows({ "index", "level", "from", "to", "change" }, rows, {
    summary = summary,
    note = (ceiling and ceiling .. "\n" or "") .. model.definition.caveat,
    plot = function(...) return require "sandbox.kernels.flow.pictures.smooth"(edit, ...) end,
  }) --[[@as flow.CurveFrame]]
  frame.model = edited
  return frame
end

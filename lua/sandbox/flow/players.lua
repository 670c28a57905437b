-- The named players of a level curve, side by side.
local Frame = require "sandbox.frame"
local common = require "sandbox.experiments.plots.common"
local lists = require "sandbox.lists"
local text = require "sandbox.text"

local players = {}

local METRICS = {
  "flowCount",
  "boredCount",
  "anxiousCount",
  "flowPermille",
  "unintendedCount",
  "longestUnintendedRun",
}

---@class flow.Player
---@field name string
---@field model FlowModel
---@field is_named boolean

---In order of name. Where the settings name none, the working point is the one player.
---@param model FlowModel
---@return flow.Player[]
function players.of(model)
  local named = lists.map(
    lists.keys(model.settings.players or {}),
    function(name) return { name = name, model = model:player(name), is_named = true } end
  )
  return #named > 0 and named or { { name = "default", model = model, is_named = false } }
end

---@param frame Frame
---@param level_count integer
---@return string
local function finding(frame, level_count)
  local worst = frame:sort("unintendedCount", "descending")[1]
  local levels = text.count(level_count, "level")
  if worst.unintendedCount == 0 then
    return ("Every player meets all %s as intended"):format(levels)
  end
  local format = "The %s player fares worst: %s of %s not as intended"
  return format:format(worst.player, text.count(worst.unintendedCount), levels)
end

---@param player FlowModel
---@return string
local function describe(player)
  local knobs = player.knobs
  local format = "starts at %d, lag %d, bonus %d, band ±%d"
  return format:format(knobs.abilityStart, knobs.lag, knobs.learnBonus, knobs.flowBand)
    .. (knobs.abilityCap and ", ceiling " .. knobs.abilityCap or "")
end

---@param model FlowModel
---@param by_name table<string, FlowModel>
---@param frame Frame
---@param options { title: string? }
---@return Picture
local function plot(model, by_name, frame, options)
  local band = require "sandbox.flow.band"
  local panels, rules = {}, {}
  for position, row in ipairs(frame) do
    local player = by_name[row.player]
    local trace = player:trace()
    local title = row.player .. ": " .. band.finding(trace.summary)
    panels[position] = { title = title, height = 190, layers = band.layers(player, trace, false) }
    rules[position] = row.player .. ": " .. describe(player)
  end
  local description = {
    title = finding(frame, frame.summary.levelCount),
    x = { label = "level", names = model:labels() },
    y = "difficulty",
    panels = panels,
  }
  return common.draw(frame, options, description, table.concat(rules, "; "))
end

---@param model FlowModel
---@return Frame
function players.compare(model)
  local by_name = {}
  local rows = lists.map(players.of(model), function(player)
    by_name[player.name] = player.model
    return lists.merge(player.model:run({ metrics = METRICS }).summary, { player = player.name })
  end)
  return Frame.from_rows(lists.join({ "player" }, METRICS), rows, {
    summary = { levelCount = #model.definition.data.difficulties },
    note = model.definition.caveat,
    plot = function(...) return plot(model, by_name, ...) end,
  })
end

return players

-- A flow band for each of the named players.
local band = require "sandbox.kernels.flow.pictures.band"
local kit = require "sandbox.kit"

local plots, text = kit.plots, kit.text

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
return function(model, by_name, frame, options)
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
  return plots.draw(frame, options, description, table.concat(rules, "; "))
end

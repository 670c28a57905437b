-- A level curve before and after smoothing.
local kit = require "sandbox.kit"
local players = require "sandbox.kernels.flow.players"

local lists, plots, text = kit.lists, kit.plots, kit.text

---@class flow.Edit
---@field model FlowModel as it was
---@field locked table<integer, true>
---@field old flow.PlayerMiss[]
---@field new flow.PlayerMiss[]

---@param edit flow.Edit
---@param summary table<string, any>
---@return string
local function finding(edit, summary)
  if summary.status ~= "met" then
    return ("No edit found that suits the %s player at %s"):format(
      summary.player,
      edit.model:level_name(edit.new[1].index)
    )
  elseif summary.changedCount == 0 then
    return "Every player is in the intended zones already"
  end
  local format = "Changing %s, by at most %s, puts every player in the intended zones"
  return format:format(text.count(summary.changedCount, "level"), text.count(summary.largestChange))
end

---@param edit flow.Edit
---@param frame Frame
---@param column "from"|"to"
---@param misses flow.PlayerMiss[]
---@return table[] layers
local function curve_layers(edit, frame, column, misses)
  local intents, is_miss = edit.model.definition.data.intents, {}
  for _, miss in ipairs(misses) do
    is_miss[miss.index] = true
  end
  local layers = {
    {
      kind = "line",
      x = frame:column "index",
      y = frame:column(column),
      colour = "ink",
      name = "difficulty",
    },
  }
  local function mark(name, marker, colour, test)
    local levels = frame:where(function(row) return test(row.index) end)
    local x, y = levels:column "index", levels:column(column)
    local layer = { kind = "points", x = x, y = y, marker = marker, colour = colour, name = name }
    layers[#layers + 1] = #levels > 0 and layer or nil
  end
  mark(
    "intended peak",
    "diamond",
    "good",
    function(index) return intents[index] == "peak" and not is_miss[index] end
  )
  mark("not as intended for some player", "cross", "bad", function(index) return is_miss[index] end)
  return layers
end

---@param edit flow.Edit
---@param frame Frame
---@return table[] layers
local function change_layers(edit, frame)
  local locked = lists.keys(edit.locked)
  local changed = frame:where(function(row) return row.change ~= 0 end)
  local bars = { bottom = 0, top = changed:column "change", colour = "main" }
  return {
    { kind = "rule", y = 0, dashed = false },
    plots.pillars(changed:column "index", bars),
    #locked > 0 and {
      kind = "points",
      x = locked,
      y = 0,
      marker = "square",
      colour = "muted",
      name = "locked",
    } or nil,
  }
end

---@param edit flow.Edit
---@param frame Frame
---@param options { title: string? }
---@return Picture
return function(edit, frame, options)
  frame = frame:sort "index"
  local names = lists.pluck(players.of(edit.model), "name")
  local function panel(when, column, misses)
    local title = ("%s: %s not as intended"):format(when, text.count(#misses, "level"))
    return { title = title, height = 190, layers = curve_layers(edit, frame, column, misses) }
  end
  return plots.draw(frame, options, {
    title = finding(edit, frame.summary),
    subtitle = ("Players: %s."):format(text.list(names)),
    x = { label = "level", names = edit.model:labels() },
    y = "difficulty",
    panels = {
      panel("Before", "from", edit.old),
      panel("After", "to", edit.new),
      {
        title = "The edit",
        y = { label = "change", format = "signed" },
        height = 110,
        layers = change_layers(edit, frame),
      },
    },
  })
end

-- A play log's pass rates, level by level, with the spikes marked.
local kit = require "sandbox.kit"

local lists, plots, text = kit.lists, kit.plots, kit.text

local SPIKES =
  "a spike's whole interval is below 2/3 of the median rate of the 3 levels either side"

---@param level integer|string
---@return string
local function called(level)
  return type(level) == "number" and "level " .. level or level --[[@as string]]
end

---@param spikes Frame
---@return string
local function finding(spikes)
  if #spikes == 0 then return "The log shows no clear spike in difficulty" end
  local hardest = spikes:sort("passRate")[1]
  return ("%s; the hardest is %s, where %s of attempts pass"):format(
    text.count(#spikes, "spike"),
    called(hardest.level),
    text.percent(hardest.passRate)
  )
end

---@param frame Frame from a funnel
---@return string? finding
---@return table? panel
local function leavers(frame)
  local most = lists.index_of(frame:names(), "leave") and frame:sort("leave", "descending")[1]
  if not (most and most.leave) then return nil end
  local line = {
    kind = "line",
    x = frame:column "level",
    y = frame:column "leave",
    marker = "circle",
    colour = "bad",
  }
  return ("%s of those who reach %s leave there, the most of any level"):format(
    text.percent(most.leave),
    called(most.level)
  ),
    { y = { label = "players who leave", format = "percent", zero = true }, layers = { line } }
end

---@param frame Frame
---@param options { title: string? }
---@return Picture
return function(frame, options)
  local spikes, x, rates =
    frame:where { spike = true }, frame:column "level", frame:column "passRate"
  local labels = lists.map(spikes:column "level", called)
  local rates_panel = {
    y = { label = "pass rate", format = "percent", zero = true },
    layers = {
      {
        kind = "intervals",
        x = x,
        low = frame:column "low",
        high = frame:column "high",
        colour = "main",
        name = "pass rate",
      },
      { kind = "line", x = x, y = rates, marker = "circle", colour = "main", name = "pass rate" },
      {
        kind = "points",
        x = spikes:column "level",
        y = spikes:column "passRate",
        label = labels,
        marker = "triangle down",
        colour = "bad",
        name = ("spike (%s)"):format(text.count(#spikes)),
      },
    },
  }
  local loss, loss_panel = leavers(frame)
  local confidence = kit.engine.spell_confidence(kit.engine.confidence(frame.summary))
  local description = {
    title = finding(spikes) .. (loss and "; " .. loss or ""),
    subtitle = ("Wins as a share of all attempts in the log, with %s intervals."):format(
      confidence
    ),
    x = "level",
  }
  local drawn = loss and { panels = { rates_panel, loss_panel } } or rates_panel
  return plots.draw(frame, options, lists.merge(description, drawn), SPIKES)
end

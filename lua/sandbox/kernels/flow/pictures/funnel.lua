-- The funnel: the players who arrive at each level, and those who are lost there.
local kit = require "sandbox.kit"

local lists, plots, text = kit.lists, kit.plots, kit.text

local LEVELS_NAMED = 3

---@param frame Frame
---@return table[] layers
local function survival(frame)
  local x, low, high = frame:column "index", frame:column "arrivedLow", frame:column "arrivedHigh"
  return {
    { kind = "band", x = x, low = low, high = high, colour = "main", name = "arrive" },
    { kind = "line", x = x, y = frame:column "arrived", colour = "main", name = "arrive" },
  }
end

---Bars of the players lost, with boredom stacked on failure.
---@param frame Frame
---@param worst Frame
---@return table[] layers
local function losses(frame, worst)
  local function shares(rows, count)
    return lists.map(rows, function(row) return count(row) / frame.summary.trials end)
  end
  local function all(row) return row.quitCount end
  local x, lost = frame:column "index", shares(frame, all)
  local failed = shares(frame, function(row) return row.quitCount - row.quitBoredCount end)
  return {
    plots.pillars(x, { bottom = 0, top = failed, colour = "bad", name = "quit after a failure" }),
    plots.pillars(x, { bottom = failed, top = lost, colour = "cool", name = "quit bored" }),
    {
      kind = "points",
      x = worst:column "index",
      y = shares(worst, all),
      label = worst:column "level",
      colour = "ink",
    },
  }
end

---@param model FlowPopulation
---@param curve FlowModel
---@param frame Frame
---@param options { title: string? }
---@return Picture
return function(model, curve, frame, options)
  frame = frame:sort "index"
  local summary = frame.summary
  local worst = frame
    :where(function(row) return row.quitCount > 0 end)
    :sort("quitCount", "descending")
    :head(LEVELS_NAMED)
    :derive("level", function(row) return curve:level_name(row.index) end)
  local finding = summary.finished > 0 and text.percent(summary.finished) .. " of players finish"
    or ("None of %s finished"):format(text.count(summary.trials, "player"))
  if #worst > 0 then
    finding = ("%s; the biggest losses are at %s"):format(finding, text.list(worst:column "level"))
  end
  return plots.draw(frame, options, {
    title = finding,
    subtitle = "Simulated players, with dynamic difficulty "
      .. (model.knobs.dynamic and "on." or "off."),
    x = { label = "level", names = curve:labels() },
    panels = {
      {
        y = { label = "players who arrive", format = "percent", min = 0, max = 1 },
        layers = survival(frame),
      },
      {
        y = { label = "players lost", format = "percent", zero = true },
        layers = losses(frame, worst),
      },
    },
  })
end

-- The flow band: difficulty against ability, with the levels that fall outside it marked.
local lists = require "sandbox.lists"
local picture = require "sandbox.picture"
local text = require "sandbox.text"

---@param summary table<string, integer>
---@return string
local function finding(summary)
  local parts = {
    ("%s of %s in flow"):format(
      text.count(summary.flowCount),
      text.count(summary.levelCount, "level")
    ),
  }
  parts[2] = text.count(summary.anxiousCount) .. " anxious"
  parts[3] = text.count(summary.boredCount) .. " bored"
  return table.concat(parts, ", ")
end

---@param model FlowModel
---@param trace Frame
---@param options { title: string? }
---@return Picture
return function(model, trace, options)
  trace = trace:sort "index"
  local knobs, x, ability = model.knobs, trace:column "index", trace:column "ability"
  local band = knobs.flowBand
  local function shifted(by)
    return lists.map(ability, function(value) return value + by end)
  end
  local function marks(zone, marker, colour)
    local levels = trace:where { zone = zone }
    return {
      kind = "points",
      x = levels:column "index",
      y = levels:column "difficulty",
      label = lists.map(levels:column "index", function(index) return model:label(index) end),
      marker = marker,
      colour = colour,
      name = ("%s (%s)"):format(zone, text.count(#levels)),
    }
  end
  local rules =
    "Ability starts at %d, closes 1/%d of the gap at each level and gains %d. Flow is within ±%d of it."
  return picture.new {
    title = options.title or finding(trace.summary),
    subtitle = rules:format(knobs.abilityStart, knobs.lag, knobs.learnBonus, band),
    note = "Flow is a proxy for comparing designs, not a measure of fun.",
    x = { label = "level", names = model:labels() },
    y = "difficulty",
    layers = {
      {
        kind = "band",
        x = x,
        low = shifted(-band),
        high = shifted(band),
        colour = "main",
        name = "flow band",
      },
      { kind = "line", x = x, y = ability, colour = "main", dashed = true, name = "ability" },
      {
        kind = "line",
        x = x,
        y = trace:column "difficulty",
        colour = "ink",
        marker = "circle",
        name = "difficulty",
      },
      marks("anxious", "triangle", "bad"),
      marks("bored", "triangle down", "cool"),
    },
  }
end

-- The flow band: difficulty against ability, with the levels that fall outside it marked.
local intent = require "sandbox.kernels.flow.intent"
local kit = require "sandbox.kit"

local lists, plots, text = kit.lists, kit.plots, kit.text

local band = {}

local MOST_NAMED = 10000 -- among more marks than this, no name could be read

---By a level's fault, or by its intent if that is why it lies outside the band.
local MARKS = {
  { key = "anxious", name = "anxious", marker = "triangle", colour = "bad" },
  { key = "bored", name = "bored", marker = "triangle down", colour = "cool" },
  {
    key = "flat-peak",
    name = "peak too low",
    marker = "cross",
    colour = "warning",
    is_rare = true,
  },
  { key = "peak", name = "intended peak", marker = "diamond", colour = "good", is_rare = true },
  { key = "rest", name = "intended rest", marker = "square", colour = "good", is_rare = true },
}

---@param summary table<string, integer>
---@return string
function band.finding(summary)
  local counts = ("%s of %s in flow, %s anxious, %s bored"):format(
    text.count(summary.flowCount),
    text.count(summary.levelCount, "level"),
    text.count(summary.anxiousCount),
    text.count(summary.boredCount)
  )
  local unintended = summary.unintendedCount
  if not unintended then return counts end
  return ("%s; %s as intended"):format(
    counts,
    unintended > 0 and text.count(unintended) .. " not" or "all"
  )
end

---The player's knobs in words.
---@param model FlowModel
---@return string
local function describe_rules(model)
  local knobs = model.knobs
  local rules = "Ability starts at %d, closes 1/%d of the gap at each level and gains %d%s. "
    .. "Flow is within ±%d of it."
  return rules:format(
    knobs.abilityStart,
    knobs.lag,
    knobs.learnBonus,
    knobs.abilityCap and ", up to " .. knobs.abilityCap or "",
    knobs.flowBand
  )
end

---@param model FlowModel
---@param trace Frame
---@param has_counts boolean
---@return table[] layers
local function marks(model, trace, has_counts)
  local intents, layers = model.definition.data.intents, {}
  local indices, difficulties, marked = trace:column "index", trace:column "difficulty", {}
  for _, mark in ipairs(MARKS) do
    marked[mark.key] = {}
  end
  for row, zone in ipairs(trace:column "zone") do
    local meant = intents[indices[row]]
    local key = intent.fault(meant, zone) or zone ~= "flow" and meant
    if key then table.insert(marked[key], row) end
  end
  for _, mark in ipairs(MARKS) do
    local levels = marked[mark.key]
    local x = lists.map(levels, function(row) return indices[row] end)
    local is_named = mark.key ~= "peak" and mark.key ~= "rest" and #levels <= MOST_NAMED
    if #levels > 0 or not mark.is_rare then
      layers[#layers + 1] = {
        kind = "points",
        x = x,
        y = lists.map(levels, function(row) return difficulties[row] end),
        label = is_named and lists.map(x, function(index) return model:level_name(index) end)
          or nil,
        marker = mark.marker,
        colour = mark.colour,
        name = has_counts and ("%s (%s)"):format(mark.name, text.count(#levels)) or mark.name,
      }
    end
  end
  return layers
end

---@param model FlowModel
---@param trace Frame in order of level
---@param has_counts boolean whether the legend counts the marks; panels share theirs, so it cannot
---@return table[]
function band.layers(model, trace, has_counts)
  local x, ability, difficulty =
    trace:column "index", trace:column "ability", trace:column "difficulty"
  local function shifted(by)
    return lists.map(ability, function(value) return value + by end)
  end
  local width, cap = model.knobs.flowBand, model.knobs.abilityCap
  local low, high = shifted(-width), shifted(width)
  local layers = {
    { kind = "band", x = x, low = low, high = high, colour = "main", name = "flow band" },
    {
      kind = "line",
      x = x,
      y = difficulty,
      colour = "ink",
      marker = "circle",
      name = "difficulty",
    },
    { kind = "line", x = x, y = ability, colour = "main", dashed = true, name = "ability" },
  }
  if lists.index_of(ability, cap) then
    layers[#layers + 1] = { kind = "rule", y = cap, label = "ability ceiling" }
  end
  return lists.join(layers, marks(model, trace, has_counts))
end

---@param model FlowModel
---@param trace Frame
---@param options { title: string? }
---@return Picture
function band.picture(model, trace, options)
  return plots.draw(trace, options, {
    title = band.finding(trace.summary),
    subtitle = describe_rules(model),
    x = { label = "level", names = model:labels() },
    y = "difficulty",
    layers = band.layers(model, trace, true),
  })
end

return band

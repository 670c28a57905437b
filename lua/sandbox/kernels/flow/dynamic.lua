-- `crowd:compare_dynamic`: the same players with dynamic difficulty off, and on.
local kit = require "sandbox.kit"

local Frame, lists = kit.Frame, kit.lists

local RULES =
  "It eases by %d after a failure and tightens by %d after a first-try win, within ±%d."

---@param models table<"off"|"on", FlowPopulation>
---@param sample Options
---@return table[]
local function layers(models, sample)
  local found = {}
  for name, model in pairs(models) do
    local arrived, legend = model:series("arrived", sample), "dynamic difficulty " .. name
    local low, high, mean = arrived:column "low", arrived:column "high", arrived:column "mean"
    found[#found + 1] = { kind = "band", low = low, high = high, name = legend }
    found[#found + 1] = { kind = "line", y = mean, dashed = name == "off", name = legend }
  end
  return found
end

---@param crowd FlowPopulation
---@param sample Options
---@return Frame
return function(crowd, sample)
  local models = { off = crowd:with { dynamic = false }, on = crowd:with { dynamic = true } }
  local effect, knobs = models.off:compare(models.on, sample), crowd.knobs
  local finished = effect:where({ metric = "finished" })[1]
  local title = "%.1f%% of players finish with dynamic difficulty, and %.1f%% without"
  local function plot(frame, options)
    return kit.plots.draw(frame, options, {
      title = title:format(100 * finished.result, 100 * finished.base),
      subtitle = RULES:format(knobs.dynamicEase, knobs.dynamicTighten, knobs.dynamicBound),
      x = { label = "level", names = crowd.definition.data:labels() },
      y = { label = "players who arrive", format = "percent", min = 0, max = 1 },
      layers = layers(models, sample),
    })
  end
  local columns = lists.map(effect:names(), function(name) return effect:raw(name) end)
  return Frame.from_columns(effect:names(), columns, lists.merge(effect:about(), { plot = plot }))
end

-- Whether a level's zone is the one that its designer meant.
local intent = {}

---@alias flow.Fault "bored"|"anxious"|"flat-peak" the last is a peak that is not anxious

---@class flow.Miss
---@field index integer
---@field fault flow.Fault
---@field gap integer
---@field by integer how far the level's difficulty is from one that would do

---@param meant "peak"|"rest"|nil
---@param zone "bored"|"flow"|"anxious"
---@return flow.Fault?
function intent.fault(meant, zone)
  if meant == "peak" then return zone ~= "anxious" and "flat-peak" or nil end
  if zone == "flow" or (zone == "bored" and meant == "rest") then return nil end
  return zone --[[@as flow.Fault]]
end

---Steps through the levels that are not as intended, in order.
---@param model FlowModel
---@return fun(): flow.Miss?
function intent.misses(model)
  local trace, band, index = model:trace(), model.knobs.flowBand, 0
  local intents, gaps, zones = model.definition.data.intents, trace:raw "gap", trace:raw "zone"
  return function()
    while index < #zones do
      index = index + 1
      local fault, gap = intent.fault(intents[index], zones:get(index)), gaps:get(index)
      local by = fault == "flat-peak" and band + 1 - gap or math.abs(gap) - band
      if fault then return { index = index, fault = fault, gap = gap, by = by } end
    end
  end
end

return intent

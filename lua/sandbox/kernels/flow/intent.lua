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

---The levels that are not as intended, in order.
---@param model FlowModel
---@return flow.Miss[]
function intent.misses(model)
  local trace, band, misses = model:trace(), model.knobs.flowBand, {}
  local intents, gaps = model.definition.data.intents, trace:column "gap"
  for index, zone in ipairs(trace:column "zone") do
    local fault, gap = intent.fault(intents[index], zone), gaps[index]
    local by = fault == "flat-peak" and band + 1 - gap or math.abs(gap) - band
    misses[#misses + 1] = fault and { index = index, fault = fault, gap = gap, by = by }
  end
  return misses
end

return intent

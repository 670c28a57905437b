-- What is wrong with a level curve: each stretch of levels outside the flow band.
local ADVICE = {
  anxious = {
    complaint = "frustrating",
    message = "difficulty is up to %d above the player's ability; the band allows %d",
    remedy = "lower it by %d, or ramp up to it over the levels before",
  },
  bored = {
    complaint = "boring",
    message = "difficulty is up to %d below the player's ability; the band allows %d",
    remedy = "raise it by %d, or shorten the stretch",
  },
}

---@param model FlowModel
---@return Finding[]
return function(model)
  local trace, band = model:trace(), model.knobs.flowBand
  local zones, gaps = trace:column "zone", trace:column "gap"
  local findings, first, widest = {}, 1, 0
  for last, zone in ipairs(zones) do
    widest = math.max(widest, math.abs(gaps[last]))
    if zones[last + 1] ~= zone then
      local advice = ADVICE[zone]
      findings[#findings + 1] = advice
        and {
          code = zone,
          complaint = advice.complaint,
          where = model:label(first) .. (last > first and " to " .. model:label(last) or ""),
          message = advice.message:format(widest, band),
          remedy = advice.remedy:format(widest - band),
        }
      first, widest = last + 1, 0
    end
  end
  return findings
end

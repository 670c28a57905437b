-- Every setting of knobs that take few values.
local lists = require "sandbox.base.lists"

---@param probe Probe one with a grid
---@param most number
---@return number[]? values unless there are more
local function values_of(probe, most)
  local grid, values =
    probe.grid, --[[@as number]]
    {}
  local first, last = math.ceil(probe.min / grid - 1e-9), math.floor(probe.max / grid + 1e-9)
  if last - first + 1.0 > most then return nil end
  for multiple = first, last do
    values[#values + 1] = multiple * grid
  end
  if probe.value % grid ~= 0 and not probe.is_unset then values[#values + 1] = probe.value end
  return values
end

---@param problem Problem
---@param most number
---@param centre? Setting to go no further than one step from it
---@return Setting[]? settings unless there are more
return function(problem, most, centre)
  local settings = { {} }
  for index, probe in ipairs(problem.probes) do
    if centre and probe.grid then
      local value = problem:value(centre, index)
      local min, max =
        math.max(probe.min, value - probe.grid), math.min(probe.max, value + probe.grid)
      probe = lists.merge(probe, { min = min, max = max, value = value })
    end
    local values, longer = probe.grid and values_of(probe, most / #settings), {}
    if not values then return nil end
    for _, setting in ipairs(settings) do
      for _, value in ipairs(values) do
        longer[#longer + 1] = problem:moved(setting, { [index] = value })
      end
    end
    settings = longer
  end
  return settings
end

-- The flow sweep as a designer would write it for LuaJIT.
local floor, max, min = math.floor, math.max, math.min

local levels = {}
for level = 1, 200 do
  levels[level] = 10 + floor(level / 3) + level * 37 % 23
end

local function play(ability, band, lag, bonus)
  local bored, anxious, max_gap, min_gap = 0, 0, -math.huge, math.huge
  for level = 1, #levels do
    local gap = levels[level] - ability
    if gap > band then
      anxious = anxious + 1
    elseif gap < -band then
      bored = bored + 1
    end
    max_gap, min_gap = max(max_gap, gap), min(min_gap, gap)
    ability = ability + floor(gap / lag) + bonus
  end
  return floor(1000 * (#levels - bored - anxious) / #levels) + bored + anxious + max_gap + min_gap
end

local start, sum = os.clock(), 0
for ability = 1, 32 do
  for band = 1, 32 do
    for lag = 1, 16 do
      for bonus = 1, 16 do
        sum = sum + play(ability, band, lag, bonus)
      end
    end
  end
end
print(os.clock() - start, ("%.0f"):format(sum))

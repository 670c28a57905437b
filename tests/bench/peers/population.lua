-- The population's rules under LuaJIT, with its own dice. Arguments: the number of players, then
-- each level's difficulty. Prints the seconds, the share who finish and their mean attempts.
local floor, min, max, random = math.floor, math.min, math.max, math.random

local START, LAG, BONUS, BAND, OFFSET, SCALE = 8, 3, 1, 10, 10, 5
local SPREAD, FAILURE_BONUS, QUIT_AFTER_FAILURE, QUIT_WHEN_BORED = 5, 1, 0.002, 0.002
local MAX_ATTEMPTS, EASE, TIGHTEN, BOUND = 100, 2, 1, 6
local REACH = 64 -- the pass curve is flat beyond this gap

local players, difficulties, chances = tonumber(arg[1]), {}, {}
for level = 1, #arg - 1 do
  difficulties[level] = tonumber(arg[level + 1])
end
for gap = -REACH, REACH do
  chances[gap + REACH + 1] = floor(1000 / (1 + math.exp((gap - OFFSET) / SCALE)) + 0.5) / 1000
end

local function play()
  local normal = math.sqrt(-2 * math.log(1 - random())) * math.cos(2 * math.pi * random())
  local ability, shift, total = START + floor(SPREAD * normal + 0.5), 0, 0
  for level = 1, #difficulties do
    local attempts, gap = 1, difficulties[level] + shift - ability
    while random() >= chances[max(-REACH, min(REACH, gap)) + REACH + 1] do
      if random() < QUIT_AFTER_FAILURE or attempts == MAX_ATTEMPTS then
        return 0, total + attempts
      end
      attempts, ability, shift = attempts + 1, ability + FAILURE_BONUS, max(shift - EASE, -BOUND)
      gap = difficulties[level] + shift - ability
    end
    total, ability = total + attempts, ability + floor(gap / LAG) + BONUS
    if attempts == 1 then
      shift = min(shift + TIGHTEN, BOUND)
      if gap < -BAND and level < #difficulties and random() < QUIT_WHEN_BORED then
        return 0, total
      end
    end
  end
  return 1, total
end

math.randomseed(1)
local started, finished, attempts = os.clock(), 0, 0
for _ = 1, players do
  local has_finished, total = play()
  finished, attempts = finished + has_finished, attempts + total
end
print(os.clock() - started, finished / players, attempts / players)

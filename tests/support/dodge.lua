-- Levels for the dodge tests and bench.
local sandbox = require "sandbox"

local levels = {}

--- A level of 32 by 18 whose dashes do not chain. `more` adds or replaces keys.
function levels.load(hazards, more)
  local level = { duration = 6, player = { dashRecharge = 0.45 }, hazards = hazards }
  for key, value in pairs(more or {}) do
    level[key] = value
  end
  return sandbox.dodge.load(level)
end

--- A wall of the full height that crosses the arena, with a gap whose top is at `top`.
function levels.wall(gap, top, at, speed)
  top, speed = top or 5, speed or 8
  local function piece(from, to)
    local box, centre = { 1, to - from }, { -1, (from + to) / 2 }
    local hazard = { at = at or 1, warn = 1, lasts = 34 / speed, box = box, from = centre }
    hazard.velocity = { speed, 0 }
    return hazard
  end
  return { piece(top + gap, 18), top > 0 and piece(0, top) or nil }
end

--- Flashes of 0.05 s that fill the arena.
function levels.flashes(count, every, at)
  local flash = { at = at or 1, warn = 1, lasts = 0.05, box = { 40, 30 }, from = { 16, 9 } }
  flash["repeat"] = { count = count, every = every }
  return { flash }
end

--- Seeded bullets, bombs, beams, walls and flashes: `heavy` is the share of the last three.
function levels.generate(seed, duration, count, heavy, arena)
  local state, width, height, hazards = seed, arena[1], arena[2], {}
  local function between(low, high)
    state = state * 6364136223846793005 + 1442695040888963407
    return low + (high - low) * (state >> 11) / 2 ^ 53
  end
  for index = 1, count do
    local hazard = { at = between(0, duration - 0.5), warn = between(0, 1), lasts = between(1, 4) }
    local kind = between(0, 1) / heavy
    hazard.from = { between(0, width), between(0, height) }
    if kind < 0.3 then
      hazard.box, hazard.lasts = { 3 * width, 3 * height }, between(0, 0.5)
    elseif kind < 0.6 then
      hazard.box, hazard.from[1] = { between(0.2, 3), 3 * height }, -2
      hazard.velocity, hazard.lasts = { between(8, 30), 0 }, 5
    elseif kind < 1 then
      hazard.box, hazard.velocity = { 3 * width, between(0.1, 4) }, { 0, between(-5, 5) }
    elseif index % 10 == 0 then
      hazard.radius, hazard.lasts = between(1, 3), 0.5
    else
      hazard.radius, hazard.velocity = between(0.1, 0.5), { between(-9, 9), between(-9, 9) }
    end
    hazards[index] = hazard
  end
  return { arena = arena, duration = duration, player = { dashRecharge = 0.45 }, hazards = hazards }
end

return levels

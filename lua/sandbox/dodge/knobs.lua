-- A level's knobs, in the order of src/kernel/dodge/level.h, which also explains the limits.
local lists = require "sandbox.lists"

local knobs = {}

knobs.LONGEST = 600 -- seconds
knobs.FARTHEST = 10000 -- units, and units a second
knobs.SMALLEST_ARENA, knobs.LARGEST_ARENA = 1, 200
knobs.MOST_HAZARDS, knobs.MOST_LIVES = 100000, 100000

---@param name string
---@param value number?
---@param lowest number
---@param highest number
---@param more? table
---@return Knob
local function real(name, value, lowest, highest, more)
  local knob = { name = name, type = "real", value = value, lowest = lowest, highest = highest }
  return lists.merge(knob, more)
end

local TIMER = { step = 0.05 } -- three ticks: a probe of less than one would be rounded away

---What the file's `player` may set.
---@type Knob[]
knobs.PLAYER = {
  real("hitboxRadius", 0.15, 0.01, 10),
  real("speed", 15, 1, 100),
  real("dashSpeed", 50, 0, 1000),
  real("dashTime", 0.15, 0, 2, TIMER),
  real("dashInvulnerable", 0.3, 0, 10, TIMER),
  real("dashRecharge", 0.3, 0, 60, TIMER),
  real("stun", 0.2, 0, 10, TIMER),
  real("grace", 1, 0, 10),
  real("knockback", 0, 0, 100, { min = 0, max = 4 }),
  real("reaction", 0.25, 0, 5, { min = 0.15, max = 0.5, step = 0.05 }),
  { name = "lives", type = "integer", value = 3, lowest = 1, highest = knobs.MOST_LIVES },
  real("playbackSpeed", 1, 0.05, 10, { min = 0.5, max = 1.5, step = 0.25 }),
  { name = "checkpoints", type = "boolean", value = true },
  { name = "usesDash", type = "boolean", value = true },
  real("lookahead", 1.5, 0.1, 10),
  real("aimError", 0.15, 0, 10),
  real("lapseChance", 0.1, 0, 1),
  real("roam", 3, 0, 200),
  { name = "maxAttempts", type = "integer", value = 10, lowest = 1, highest = 1000 },
}

local NONE = { 0, 0 }
local FAR, LONG = knobs.FARTHEST, knobs.LONGEST

---Each field of an entry: its name, its limits, and where the entry keeps it.
---@type [string, number, number, fun(entry: dodge.Entry): number][]
local ENTRY = {
  { "at", 0, LONG, function(entry) return entry.at end },
  { "warn", 0, LONG, function(entry) return entry.warn end },
  { "lasts", 0, LONG, function(entry) return entry.lasts end },
  { "radius", 0, FAR, function(entry) return entry.radius or 0 end },
  { "width", 0, FAR, function(entry) return (entry.box or NONE)[1] end },
  { "height", 0, FAR, function(entry) return (entry.box or NONE)[2] end },
  { "fromX", -FAR, FAR, function(entry) return entry.from[1] end },
  { "fromY", -FAR, FAR, function(entry) return entry.from[2] end },
  { "velocityX", -FAR, FAR, function(entry) return entry.velocity[1] end },
  { "velocityY", -FAR, FAR, function(entry) return entry.velocity[2] end },
  { "count", 1, knobs.MOST_HAZARDS, function(entry) return entry["repeat"].count end },
  { "every", 0, LONG, function(entry) return entry["repeat"].every end },
  { "shiftX", -FAR, FAR, function(entry) return entry["repeat"].shift[1] end },
  { "shiftY", -FAR, FAR, function(entry) return entry["repeat"].shift[2] end },
}

---@param file dodge.File
---@return Knob[]
function knobs.declare(file)
  local function own(knob) return lists.merge(knob, { value = file.player[knob.name] }) end
  local declared = lists.join(lists.map(knobs.PLAYER, own), {
    real("arena.width", file.arena[1], knobs.SMALLEST_ARENA, knobs.LARGEST_ARENA),
    real("arena.height", file.arena[2], knobs.SMALLEST_ARENA, knobs.LARGEST_ARENA),
    real("start.x", file.start[1], 0, knobs.LARGEST_ARENA),
    real("start.y", file.start[2], 0, knobs.LARGEST_ARENA),
    real("duration", file.duration, 0, LONG),
  })
  if #file.checkpoints > 0 then
    declared[#declared + 1] = real("checkpoint", nil, 0, LONG, { values = file.checkpoints })
  end
  for _, field in ipairs(#file.hazards > 0 and ENTRY or {}) do
    local name, lowest, highest, read = table.unpack(field)
    local more =
      { values = lists.map(file.hazards, read), type = name == "count" and "integer" or nil }
    declared[#declared + 1] = real("hazard." .. name, nil, lowest, highest, more)
  end
  return declared
end

---The checkpoints' times at a working point, in order.
---@param model DodgeModel
---@return number[]
function knobs.checkpoints(model)
  local all = #model.definition.data.checkpoints > 0 and model.knobs.checkpoint or {}
  local times = lists.filter(all, function(time) return time < model.knobs.duration end)
  table.sort(times)
  return times
end

---An item of the file's `hazards` at a working point, with a field for each knob above.
---@class dodge.Hazard
---@field index integer
---@field pattern string?
---@field stage string?
---@field [string] number

---@param model DodgeModel
---@return dodge.Hazard[]
function knobs.hazards(model)
  local entries = model.definition.data.hazards
  local first = #model.point - #ENTRY * #entries
  return lists.map(entries, function(entry, index)
    local hazard = { index = index, pattern = entry.pattern, stage = entry.stage }
    for position, field in ipairs(ENTRY) do
      hazard[field[1]] = model.point:get(first + (position - 1) * #entries + index)
    end
    return hazard
  end)
end

return knobs

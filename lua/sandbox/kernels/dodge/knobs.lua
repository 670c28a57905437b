-- A level's knobs, whose limits src/kernel/dodge/level.h explains.
local kit = require "sandbox.kit"
local native = require "sandbox.native.dodge"

local knob, lists = kit.knob, kit.lists

local knobs = {}

knobs.SHORTEST, knobs.LONGEST = 0.1, 600 -- seconds
knobs.FARTHEST = 10000 -- units, and units a second
knobs.SMALLEST_ARENA, knobs.LARGEST_ARENA = 1, 200
knobs.MOST_HAZARDS, knobs.MOST_LIVES = 100000, 100000

local integer, real = knob.integer, knob.real

local TIMER_STEP = 0.05 -- three ticks: a probe of less than one would be rounded away

---What the file's `player` may set.
---@type Knob[]
knobs.PLAYER = kit.slots(native.knobs, {
  real("hitboxRadius", 0.01, 10, { value = 0.15 }),
  real("speed", 1, 100, { value = 15 }),
  real("dashSpeed", 0, 1000, { value = 50 }),
  real("dashTime", 0, 2, { value = 0.15, step = TIMER_STEP }),
  real("dashInvulnerable", 0, 10, { value = 0.3, step = TIMER_STEP }),
  real("dashRecharge", 0, 60, { value = 0.3, step = TIMER_STEP }),
  real("stun", 0, 10, { value = 0.2, step = TIMER_STEP }),
  real("grace", 0, 10, { value = 1 }),
  real("knockback", 0, 100, { value = 0, min = 0, max = 4 }),
  real("reaction", 0, 5, { value = 0.25, min = 0.15, max = 0.5, step = 0.05, is_assumed = true }),
  integer("lives", 1, knobs.MOST_LIVES, { value = 3 }),
  real("playbackSpeed", 0.05, 10, { value = 1, min = 0.5, max = 1.5, step = 0.25 }),
  { name = "checkpoints", type = "boolean", value = true },
  { name = "usesDash", type = "boolean", value = true, is_assumed = true },
  real("lookahead", 0.1, 10, { value = 1.5, is_assumed = true }),
  real("aimError", 0, 10, { value = 0.15, is_assumed = true }),
  real("lapseChance", 0, 1, { value = 0.1, is_assumed = true }),
  real("roam", 0, 200, { value = 3, is_assumed = true }),
  integer("maxAttempts", 1, 1000, { value = 10, is_assumed = true }),
})

local NONE = { 0, 0 }
local FAR, LONG = knobs.FARTHEST, knobs.LONGEST

---@param name string
---@param lowest number
---@param highest number
---@param read fun(entry: dodge.Entry): number
local function field(name, lowest, highest, read)
  return { name = name, lowest = lowest, highest = highest, read = read }
end

local ENTRY = kit.slots(native.hazard_knobs, {
  field("at", 0, LONG, function(entry) return entry.at end),
  field("warn", 0, LONG, function(entry) return entry.warn end),
  field("lasts", 0, LONG, function(entry) return entry.lasts end),
  field("radius", 0, FAR, function(entry) return entry.radius or 0 end),
  field("width", 0, FAR, function(entry) return (entry.box or NONE)[1] end),
  field("height", 0, FAR, function(entry) return (entry.box or NONE)[2] end),
  field("fromX", -FAR, FAR, function(entry) return entry.from[1] end),
  field("fromY", -FAR, FAR, function(entry) return entry.from[2] end),
  field("velocityX", -FAR, FAR, function(entry) return entry.velocity[1] end),
  field("velocityY", -FAR, FAR, function(entry) return entry.velocity[2] end),
  field("count", 1, knobs.MOST_HAZARDS, function(entry) return entry["repeat"].count end),
  field("every", 0, LONG, function(entry) return entry["repeat"].every end),
  field("shiftX", -FAR, FAR, function(entry) return entry["repeat"].shift[1] end),
  field("shiftY", -FAR, FAR, function(entry) return entry["repeat"].shift[2] end),
})

---@param file dodge.File
---@return Knob[]
function knobs.declare(file)
  local smallest, largest = knobs.SMALLEST_ARENA, knobs.LARGEST_ARENA
  local declared = lists.join(knob.at_values(knobs.PLAYER, file.player), {
    real("arena.width", smallest, largest, { value = file.arena[1] }),
    real("arena.height", smallest, largest, { value = file.arena[2] }),
    real("start.x", 0, largest, { value = file.start[1] }),
    real("start.y", 0, largest, { value = file.start[2] }),
    real("duration", knobs.SHORTEST, LONG, { value = file.duration }),
  })
  if #file.checkpoints > 0 then
    table.insert(declared, real("checkpoint", 0, LONG, { values = file.checkpoints }))
  end
  if #file.hazards == 0 then return declared end
  for _, one in ipairs(ENTRY) do
    local make, values = one.name == "count" and integer or real, lists.map(file.hazards, one.read)
    table.insert(
      declared,
      make("hazard." .. one.name, one.lowest, one.highest, { values = values })
    )
  end
  return declared
end

---@param start number[]
---@param arena number[]
---@return string?
function knobs.start_problem(start, arena)
  local x, y, width, height = start[1], start[2], arena[1], arena[2]
  if x >= 0 and x <= width and y >= 0 and y <= height then return nil end
  local format = "[%g, %g] is outside the arena, which runs from [0, 0] to [%g, %g]"
  return format:format(x, y, width, height)
end

---The kernel moves a stray start inside, so that an experiment may probe past an edge. But an
---answer about one working point must not be about another.
---@param model DodgeModel
---@return string? problem
---@return string part
function knobs.conflict(model)
  local at = model.knobs
  local start, arena = { at["start.x"], at["start.y"] }, { at["arena.width"], at["arena.height"] }
  return knobs.start_problem(start, arena), "start"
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
    for position, one in ipairs(ENTRY) do
      hazard[one.name] = model.point:get(first + (position - 1) * #entries + index)
    end
    return hazard
  end)
end

return knobs

-- A level's file.
local Study = require "sandbox.kernels.dodge.study"
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.dodge.knobs"

local fail, input, knob, log, schema = kit.fail, kit.input, kit.knob, kit.log, kit.schema
local text = kit.text

local file = {}

---@class dodge.Entry
---@field pattern string?
---@field stage "teach"|"test"|"twist"|nil
---@field at number
---@field warn number
---@field lasts number
---@field radius number?
---@field box number[]?
---@field from number[]
---@field velocity number[]
---@field repeat { count: integer, every: number, shift: number[] }

---@class dodge.File
---@field arena number[]
---@field start number[]
---@field duration number
---@field checkpoints number[]
---@field memorise boolean
---@field player table<string, any>
---@field hazards dodge.Entry[]

local MOST_CHECKPOINTS = 1000

---@param default? number
---@return input.Rule
local function seconds(default)
  return schema.number { min = 0, max = knobs.LONGEST, default = default }
end

---@param rule input.Rule
---@param options? input.RuleOptions
---@return input.Rule
local function pair(rule, options) return schema.tuple({ rule, rule }, options) end

local COORDINATE = schema.number { min = -knobs.FARTHEST, max = knobs.FARTHEST }

local ENTRY = schema.record {
  pattern = schema.label { optional = true },
  stage = schema.one_of({ "teach", "test", "twist" }, { optional = true }),
  note = schema.text { optional = true },
  at = seconds(),
  warn = seconds(0),
  lasts = seconds(),
  radius = schema.number { above = 0, max = knobs.FARTHEST, optional = true },
  box = pair(schema.number { above = 0, max = knobs.FARTHEST }, { optional = true }),
  from = pair(COORDINATE),
  velocity = pair(COORDINATE, { default = { 0, 0 } }),
  ["repeat"] = schema.record({
    count = schema.integer { min = 1, max = knobs.MOST_HAZARDS },
    every = seconds(0),
    shift = pair(COORDINATE, { default = { 0, 0 } }),
  }, { default = { count = 1 } }),
}

local HAZARD = schema.custom(ENTRY.wanted, function(value, at)
  local entry = ENTRY:check(value, at)
  if not entry.radius and not entry.box then
    at:fail 'no shape: expected "radius" for a circle, or "box": [width, height]'
  elseif entry.radius and entry.box then
    at:fail 'two shapes: expected "radius" or "box", got both'
  end
  return entry
end)

local SIDE = schema.number { min = knobs.SMALLEST_ARENA, max = knobs.LARGEST_ARENA }

local LEVEL = schema.record {
  version = schema.version(1),
  name = schema.text { optional = true },
  note = schema.text { optional = true },
  arena = pair(SIDE, { default = { 32, 18 } }),
  start = pair(schema.number(), { optional = true }),
  duration = schema.number { min = knobs.SHORTEST, max = knobs.LONGEST },
  checkpoints = schema.list(seconds(), { max = MOST_CHECKPOINTS, default = {} }),
  memorise = schema.boolean { default = false },
  player = schema.record(knob.rules(knobs.PLAYER), { default = {} }),
  hazards = schema.list(HAZARD, { max = knobs.MOST_HAZARDS }),
}

---@param level dodge.File
---@param name string
local function check_start(level, name)
  local problem = knobs.start_problem(level.start, level.arena)
  if problem then fail.input(input.place(name, "start"), "%s", problem) end
end

---@param level dodge.File
---@param name string
local function check_checkpoints(level, name)
  for index, time in ipairs(level.checkpoints) do
    if time > level.duration then
      local place = input.place(name, "checkpoints", index)
      fail.input(place, "%s s is after the level's end at %s s", time, level.duration)
    end
  end
end

---@param level dodge.File
---@param name string
local function check_count(level, name)
  local total = 0
  for _, entry in ipairs(level.hazards) do
    total = total + entry["repeat"].count
  end
  if total <= knobs.MOST_HAZARDS then return end
  local format = "%s with their repeats; the limit is %s"
  local count, limit = text.count(total, "hazard"), text.count(knobs.MOST_HAZARDS)
  fail.input(input.place(name, "hazards"), format, count, limit)
end

---Whether every copy stays to one side of the arena for all its life.
---@param entry dodge.Entry
---@param arena number[]
---@return boolean
local function stays_outside(entry, arena)
  local life = entry.lasts + 1 / Study.TICKS_PER_SECOND -- rounding may add up to a tick
  for axis = 1, 2 do
    local half = entry.radius or entry.box[axis] / 2
    local flight = entry.velocity[axis] * life
    local spread = entry["repeat"].shift[axis] * (entry["repeat"].count - 1)
    local low = entry.from[axis] + math.min(flight, 0) + math.min(spread, 0) - half
    local high = entry.from[axis] + math.max(flight, 0) + math.max(spread, 0) + half
    if high <= 0 or low >= arena[axis] then return true end
  end
  return false
end

---What would otherwise be ignored in silence, and make the level look better than it is.
---@param level dodge.File
---@param name string
local function warn_of_idle_parts(level, name)
  local function warn(key, message, test)
    local indexes = {}
    for index, entry in ipairs(level.hazards) do
      if test(entry) then indexes[#indexes + 1] = index end
    end
    if #indexes == 0 then return end
    local more = #indexes > 1 and (" (and %s more)"):format(text.count(#indexes - 1)) or ""
    log.warn("%s: %s%s", input.place(name, "hazards", indexes[1], key), message, more)
  end
  local late = ("the level is over at %s s, before this hazard starts"):format(level.duration)
  local outside = "this hazard never enters the arena, which runs from [0, 0] to [%s, %s]"
  local unnamed = 'a stage is checked only if its hazard has a "pattern"'
  outside = outside:format(level.arena[1], level.arena[2])
  warn("at", late, function(entry) return entry.at >= level.duration end)
  warn("from", outside, function(entry) return stays_outside(entry, level.arena) end)
  warn("stage", unnamed, function(entry) return entry.stage and not entry.pattern end)
end

---@param source string|table
---@param options InputOptions?
---@return dodge.File
function file.read(source, options)
  local level, name = input.document(input.open(source, options), LEVEL)
  level.start = level.start or { level.arena[1] / 2, level.arena[2] / 2 }
  check_start(level, name)
  check_checkpoints(level, name)
  check_count(level, name)
  warn_of_idle_parts(level, name)
  return level
end

return file

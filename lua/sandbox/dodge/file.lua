-- A level's file.
local fail = require "sandbox.fail"
local input = require "sandbox.input"
local knobs = require "sandbox.dodge.knobs"
local log = require "sandbox.log"
local schema = require "sandbox.input.schema"
local text = require "sandbox.text"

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

local PLAYER = {}
for _, knob in ipairs(knobs.PLAYER) do
  local rule = schema[knob.type == "real" and "number" or knob.type]
  PLAYER[knob.name] = rule { min = knob.lowest, max = knob.highest, optional = true }
end

local SIDE = schema.number { min = knobs.SMALLEST_ARENA, max = knobs.LARGEST_ARENA }

local LEVEL = schema.record {
  version = schema.version(1),
  name = schema.text { optional = true },
  note = schema.text { optional = true },
  arena = pair(SIDE, { default = { 32, 18 } }),
  start = pair(schema.number(), { optional = true }),
  duration = schema.number { above = 0, max = knobs.LONGEST },
  checkpoints = schema.list(seconds(), { max = MOST_CHECKPOINTS, default = {} }),
  memorise = schema.boolean { default = false },
  player = schema.record(PLAYER, { default = {} }),
  hazards = schema.list(HAZARD, { max = knobs.MOST_HAZARDS }),
}

---@param level dodge.File
---@param name string
local function check_start(level, name)
  local x, y, width, height = level.start[1], level.start[2], level.arena[1], level.arena[2]
  if x >= 0 and x <= width and y >= 0 and y <= height then return end
  local format = "[%s, %s] is outside the arena, which runs from [0, 0] to [%s, %s]"
  fail.input(input.place(name, "start"), format, x, y, width, height)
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
local function check_hazards(level, name)
  local total, late = 0, {}
  for index, entry in ipairs(level.hazards) do
    total = total + entry["repeat"].count
    if entry.at >= level.duration then late[#late + 1] = index end
  end
  if total > knobs.MOST_HAZARDS then
    local format = "%s with their repeats; the limit is %s"
    local count, limit = text.count(total, "hazard"), text.count(knobs.MOST_HAZARDS)
    fail.input(input.place(name, "hazards"), format, count, limit)
  end
  if #late == 0 then return end
  log.warn(
    "%s: the level is over at %s s, before this hazard starts%s",
    input.place(name, "hazards", late[1], "at"),
    level.duration,
    #late > 1 and (" (and %s more)"):format(text.count(#late - 1)) or ""
  )
end

---@param source string|table
---@param options InputOptions?
---@return dodge.File
function file.read(source, options)
  local level, name = input.document(input.open(source, options), LEVEL)
  level.start = level.start or { level.arena[1] / 2, level.arena[2] / 2 }
  check_start(level, name)
  check_checkpoints(level, name)
  check_hazards(level, name)
  return level
end

return file

-- A table of levels: each has a difficulty, and perhaps an id or a name, an intent and a lock.
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.flow.knobs"
local names = require "sandbox.kernels.flow.names"

local input, null, schema = kit.input, kit.null, kit.schema

local levels = {}

---@type input.Shape
levels.SHAPE = {
  key = "levels",
  version = 1,
  noun = "level",
  max = 1000000,
  main = "difficulty",
  columns = {
    difficulty = schema.integer { min = -knobs.LARGEST_DIFFICULTY, max = knobs.LARGEST_DIFFICULTY },
    id = schema.label { optional = true },
    name = schema.label { optional = true },
    intent = schema.one_of({ "peak", "rest" }, { optional = true }),
    locked = schema.boolean { optional = true },
  },
}

---@class Levels
---@field difficulties integer[]
---@field labels string[]? one for every level, if any level has an id or a name
---@field numbers string[]? or else their own numbers, if the table has such
---@field settings_file string? where the settings came from
---@field intents flow.Intents
---@field locked table<integer, true> by level, for those that smoothing must keep
---@field document table? the whole source, if it is a JSON file
---@field json string? that file as it is written
---@field table Frame every column of the source
---@field origin input.Origin its headings, and the place of each row

---An optional column's values by level, without the empty and the false.
---@param frame Frame
---@param origin input.Origin
---@param name string
---@return table<integer, any>
local function read_marks(frame, origin, name)
  local marks = {}
  if not origin.headings[name] then return marks end
  for index, value in ipairs(frame:column(name)) do
    marks[index] = value ~= null and value or nil
  end
  return marks
end

---@param source string|table a path, a frame, or a list of levels or of numbers
---@param options? InputOptions
---@return Levels
function levels.read(source, options)
  local opened = input.open(source, options)
  local frame, origin = input.rows(opened, levels.SHAPE, options)
  local labels = names.read_labels(frame, origin, levels.SHAPE.columns)
  return {
    difficulties = frame:column "difficulty",
    labels = labels,
    numbers = not labels and names.read_numbers(frame) or nil,
    intents = read_marks(frame, origin, "intent"),
    locked = read_marks(frame, origin, "locked"),
    document = opened.is_file and opened.data or nil,
    json = opened.json,
    table = frame,
    origin = origin,
  }
end

return levels

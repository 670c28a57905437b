-- A table of levels: each has a difficulty, and perhaps an id or a name.
local input = require "sandbox.input"
local null = require "sandbox.null"
local schema = require "sandbox.input.schema"

local levels = {}

local LARGEST_DIFFICULTY = 1000000000

---@type input.Shape
local SHAPE = {
  key = "levels",
  version = 1,
  noun = "level",
  max = 1000000,
  main = "difficulty",
  columns = {
    difficulty = schema.integer { min = -LARGEST_DIFFICULTY, max = LARGEST_DIFFICULTY },
    id = schema.label { optional = true },
    name = schema.label { optional = true },
  },
}

---@class Levels
---@field difficulties integer[]
---@field labels string[]? one for every level, if any level has an id or a name
---@field table Frame every column of the source
---@field origin input.Origin its headings, and the place of each row
---@field source string the source's name, for messages

---Each level's id, or else its name, or else its number.
---@param frame Frame
---@param origin input.Origin
---@return string[]?
local function read_labels(frame, origin)
  if not (origin.headings.id or origin.headings.name) then return nil end
  local ids = origin.headings.id and frame:column "id" or {}
  local names = origin.headings.name and frame:column "name" or {}
  local labels, has_any = {}, false
  for index = 1, #frame do
    local label = ids[index] ~= null and ids[index] or names[index] ~= null and names[index]
    has_any = has_any or label
    labels[index] = label or tostring(index)
  end
  return has_any and labels or nil
end

---@param source string|table a path, a frame, or a list of levels or of numbers
---@param options? InputOptions
---@return Levels
function levels.read(source, options)
  local frame, origin = input.rows(source, SHAPE, options)
  return {
    difficulties = frame:column "difficulty",
    labels = read_labels(frame, origin),
    table = frame,
    origin = origin,
    source = origin.name,
  }
end

return levels

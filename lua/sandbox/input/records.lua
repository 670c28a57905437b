-- The grid in a list of records, from JSON or from a script, or in a frame.
local Cursor = require "sandbox.input.cursor"
local Frame = require "sandbox.frame"
local Rule = require "sandbox.input.rule"
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local schema = require "sandbox.input.schema"

local records = {}

local ANY_LIST = schema.custom(
  "a list [...]",
  function(value) return (Frame.is_frame(value) or Rule.is_list(value)) and value or nil end
)

---The list itself, the one under the shape's key, or the rows of a saved frame.
---@param source input.Source
---@param shape input.Shape
---@return table list
---@return string? key
local function find_list(source, shape)
  local data, at = source.data, Cursor.new(source.name)
  if Frame.is_frame(data) or not Rule.is_object(data) or next(data) == nil then
    return ANY_LIST:check(data, at)
  end
  local key = data[shape.key] == nil and data.rows ~= nil and "rows" or shape.key or "rows"
  local fields = { [key] = ANY_LIST, version = shape.version and schema.version(shape.version) }
  return schema.record(fields, { open = true }):check(data, at)[key], key
end

---@param list any[]
---@param place fun(row: integer): string
---@param bare_heading string? the column that an entry which is no record belongs to
---@return string[]
local function collect_headings(list, place, bare_heading)
  local seen = {}
  for row, entry in ipairs(list) do
    if Rule.is_object(entry) then
      for key in next, entry do
        if type(key) == "string" then seen[key] = true end
      end
    elseif bare_heading and type(entry) ~= "table" then
      seen[bare_heading] = true
    else
      schema.record({}):check(entry, Cursor.new(place(row)))
    end
  end
  return lists.keys(seen)
end

---@param list any[]
---@param heading string
---@param is_bare boolean whether entries that are no records belong here
---@param flatten boolean
---@return any[]
local function pluck(list, heading, is_bare, flatten)
  local values = {}
  for row, entry in ipairs(list) do
    local value = is_bare and entry or null
    if type(entry) == "table" then value = entry[heading] end
    -- A frame holds no tables, so one that is only carried along becomes its JSON.
    if flatten and type(value) == "table" then
      value =
        require("sandbox.base.json").encode(value):gsub("(,?)\n *", { [","] = ", ", [""] = "" })
    end
    if value == nil then value = null end
    values[row] = value
  end
  return values
end

---@param source input.Source
---@param shape input.Shape
---@param main_heading string?
---@return input.Grid
function records.open(source, shape, main_heading)
  local list, key = find_list(source, shape)
  local name, is_frame = source.name, Frame.is_frame(list)
  key = key or not source.is_file and shape.key or nil
  local has_records = is_frame or type(list[1]) == "table"
  local headings
  local function place(row, column)
    local keys = { key }
    keys[#keys + 1] = row
    keys[#keys + 1] = has_records and column and headings[column] or nil
    return Cursor.join(name, table.unpack(keys))
  end

  headings = is_frame and list:names() or collect_headings(list, place, main_heading)
  return {
    headings = headings,
    count = #list,
    place = place,
    is_null = function(row, column)
      return not is_frame and type(list[row]) == "table" and list[row][headings[column]] == null
    end,
    read = function(_, column, kind)
      local heading = headings[column]
      if is_frame then return list:column(heading) end
      return pluck(list, heading, heading == main_heading, kind == "kept")
    end,
  }
end

return records

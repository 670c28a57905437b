-- Reads one layer of a description. What differs between kinds is declared in layers/KIND.lua.
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local palette = require "sandbox.picture.palette"
local text = require "sandbox.base.text"
local wording = require "sandbox.picture.wording"

local layer = {}

---A layer ready to draw: its options, with each field of data as a list of `count` positions.
---@class picture.Layer
---@field kind picture.Kind
---@field kind_name string
---@field place string
---@field count integer
---@field name? string its entry in the legend
---@field colour integer
---@field ordinal integer which series of its kind, for media that have no colour
---@field [string] any

---@class picture.Kind
---@field options OptionTypes "data" is a list, or one value that stands for all
---@field needs string[][] sets of fields, of which one must be given in full
---@field axes fun(layer: picture.Layer): table<string, "x"|"y"> the axis of each field
---@field numeric? fun(layer: picture.Layer): string[] the fields that hold only numbers
---@field annotates? boolean
---@field colour? integer in place of the next series colour
---@field claim? fun(layer: picture.Layer, panel: picture.Panel) before axes settle
---@field prepare? fun(layer: picture.Layer, panel: picture.Panel) after they have
---@field draw fun(layer: picture.Layer, pen: picture.Pen)
---@field swatch? fun(layer: picture.Layer, pen: picture.Pen) fills the pen's area

local LONGEST = 10000000 -- as many as a result has rows

local KINDS = {
  band = true,
  bars = true,
  cells = true,
  circles = true,
  intervals = true,
  line = true,
  points = true,
  rectangles = true,
  rule = true,
  span = true,
}

---@param description any
---@param place string
---@return picture.Kind
local function find_kind(description, place)
  if type(description) ~= "table" then
    fail.expected(place, "a table", description)
  elseif description.kind == nil then
    fail.call("%s: needs a kind, one of %s", place, table.concat(lists.keys(KINDS), ", "))
  elseif not KINDS[description.kind] then
    fail.unknown("kind", description.kind, lists.keys(KINDS), place)
  end
  return (require("sandbox.picture.layers." .. description.kind))
end

---@param kind picture.Kind
---@return OptionTypes
local function schema_of(kind)
  ---@type OptionTypes
  local schema = { kind = "any", name = "text", colour = "any" }
  for name, wanted in pairs(kind.options) do
    schema[name] = wanted == "data" and "any" or wanted
  end
  return schema
end

---@param read picture.Layer
local function check_needs(read)
  local ways = {}
  for _, fields in ipairs(read.kind.needs) do
    local complete = true
    for _, field in ipairs(fields) do
      complete = complete and read[field] ~= nil
    end
    if complete then return end
    ways[#ways + 1] = table.concat(fields, ", "):gsub(", (%a+)$", " and %1")
  end
  fail.call("%s: needs %s", read.place, table.concat(ways, ", or "))
end

---The last index in use. `#` may stop at a nil, and the values after it would be lost unseen.
---@param list table
---@param place string
---@return integer
local function length_of(list, place)
  local length = 0
  for index in next, list do
    if math.type(index) ~= "integer" or index < 1 or index > LONGEST then
      fail.expected(place, "a list of values", list)
    end
    length = index > length and index or length
  end
  return length
end

---@param read picture.Layer
---@param fields string[]
---@return integer
local function common_length(read, fields)
  local first, common
  for _, field in ipairs(fields) do
    if type(read[field]) == "table" then
      local length = length_of(read[field], read.place .. "." .. field)
      first, common = first or field, common or length
      if length ~= common then
        local message = "%s: %s has %s but %s has %d; write sandbox.null for a missing one"
        fail.call(message, read.place, first, text.count(common, "value"), field, length)
      end
    end
  end
  return common or 1
end

---@param read picture.Layer
---@param field string
---@param numeric? boolean
---@return any[]
local function copy_data(read, field, numeric)
  local given, values = read[field], {}
  local is_list = type(given) == "table"
  for index = 1, read.count do
    local value = given
    if is_list then value = given[index] end
    if not wording.is_missing(value) then
      local found = type(value)
      if found ~= "number" and (numeric or found ~= "string" and found ~= "boolean") then
        local place = ("%s.%s[%d]"):format(read.place, field, index)
        fail.expected(place, numeric and "a number" or "a number or a name", value)
      end
      values[index] = value
    end
  end
  return values
end

---@param read picture.Layer
local function read_data(read)
  local fields, numeric = {}, {}
  for _, name in ipairs(lists.keys(read.kind.options)) do
    if read.kind.options[name] == "data" and read[name] ~= nil then fields[#fields + 1] = name end
  end
  for _, field in ipairs(read.kind.numeric and read.kind.numeric(read) or {}) do
    numeric[field] = true
  end
  read.count = common_length(read, fields)
  for _, field in ipairs(fields) do
    read[field] = copy_data(read, field, numeric[field])
  end
end

---@param read picture.Layer
---@param panel picture.Panel
local function join_axes(read, panel)
  local axes = read.kind.axes(read)
  for _, field in ipairs(lists.keys(axes)) do
    if read[field] then
      table.insert(panel[axes[field]].columns, {
        values = read[field],
        count = read.count,
        place = read.place .. "." .. field,
        is_floor = field == "low" or field == "bottom",
        annotates = read.kind.annotates,
      })
    end
  end
end

---Checks and copies a layer's description, and hands its values to the panel's axes.
---@param description any
---@param panel picture.Panel
---@param place string
---@return picture.Layer
function layer.read(description, panel, place)
  local kind = find_kind(description, place)
  local read = wording.read(description, schema_of(kind), place)
  read.kind, read.kind_name, read.place, read.colour = kind, description.kind, place, kind.colour
  if description.colour ~= nil then
    read.colour = palette.find(description.colour)
      or fail.unknown("colour", description.colour, lists.keys(palette.roles), place)
  end
  check_needs(read)
  read_data(read)
  if kind.claim then kind.claim(read, panel) end
  join_axes(read, panel)
  return read
end

---Draws the sample of a legend entry, in which each kind of swatch appears once.
---@param layers picture.Layer[]
---@param pen picture.Pen
function layer.draw_swatch(layers, pen)
  local drawn = {}
  for _, each in ipairs(layers) do
    local swatch = each.kind.swatch
    if swatch and not drawn[swatch] then
      drawn[swatch] = true
      swatch(each, pen)
    end
  end
end

return layer

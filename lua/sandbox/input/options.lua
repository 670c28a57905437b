-- The options that every loader takes, and their defaults from the command line.
local Run = require "sandbox.run"
local address = require "sandbox.input.book.address"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"

local options = {}

---The last argument of every loader. For a file, the command line gives the defaults.
---@class InputOptions
---@field sheet? string|integer a workbook's sheet, by its name or its position
---@field range? string the cells that hold the table, such as "B3:F40"
---@field header? boolean false if the first row is already a record
---@field comments? boolean false if rows that start with # are records
---@field skip? integer rows to pass over under the header
---@field column? string the heading of the main column
---@field columns? table<string, string> other headings, by the loader's name for the column
---@field values? table<string, number>|string numbers for the words in the main column
---@field scale? number what to multiply the main column by
---@field encoding? string what the file is in, if not UTF-8

---@param wanted string
---@param ... string the types that will do
---@return fun(name: string, value: any): any
local function of_type(wanted, ...)
  local types = { ... }
  return function(name, value)
    if not lists.index_of(types, type(value)) then fail.expected(name, wanted, value) end
    return value
  end
end

local check_name = of_type("a name in quotes", "string")
local check_boolean = of_type("true or false", "boolean")

---The sheet, if it names one, and the cells. A range that is left open has no end.
---@param written string
---@return book.Range?
---@return string? sheet
function options.read_range(written)
  local sheet, rest = address.split(written)
  local range = address.range(rest)
  if not range then return nil end
  local is_corner = not rest:find ":"
  if is_corner or range.bottom == address.ROWS then range.bottom = math.maxinteger end
  if is_corner or range.right == address.COLUMNS then range.right = math.maxinteger end
  return range, sheet
end

---@param written string such as "Easy=10,Tough=20"
---@return table<string, any>? nothing if it is no such list
function options.read_values(written)
  local values = {}
  for pair in written:gsub("，", ","):gmatch "[^,]+" do
    local word, number = pair:match "^%s*(.-)%s*=([^=]*)$"
    if not tonumber(number) then return nil end
    values[word] = tonumber(number)
  end
  return next(values) and values
end

---Each gives the option's clean value, or fails.
---@type table<string, fun(name: string, value: any): any>
local CHECKS = {
  sheet = of_type("a sheet's name in quotes", "string", "number"),
  header = check_boolean,
  comments = check_boolean,
  column = check_name,
  encoding = check_name,
  scale = fail.check_positive,
  skip = function(name, value) return fail.check_whole(name, value, 0) end,
  range = function(name, value)
    local is_valid = type(value) == "string" and options.read_range(value)
    return is_valid and value or fail.expected(name, "cells such as B3:F40 or B:F", value)
  end,
  columns = function(name, value)
    for key, heading in pairs(of_type('a table such as { wins = "won" }', "table")(name, value)) do
      of_type("a heading", "string")(name .. "." .. key, heading)
    end
    return value
  end,
  values = function(name, value)
    local values = type(value) == "string" and options.read_values(value) or value
    of_type("numbers for words, such as Easy=10,Tough=20", "table")(name, values)
    for word, number in pairs(values) do
      of_type("a number", "number")(name .. "." .. check_name(name, word), number)
    end
    return values
  end,
}

options.NAMES = lists.keys(CHECKS)

---Checks a loader's options, and gives those among them that are about input.
---@param given table?
---@param own? string[] the names of the loader's other options
---@return InputOptions
function options.check(given, own)
  local checked = {}
  for name, value in pairs(fail.check_options(given, lists.join(options.NAMES, own or {}))) do
    if CHECKS[name] then checked[name] = CHECKS[name](name, value) end
  end
  return checked
end

---What the command line says about every file.
---@return InputOptions
function options.defaults()
  local settings, given = Run.current().settings, {}
  for _, name in ipairs(options.NAMES) do
    given[name] = settings[name]
    if settings["no-" .. name] then given[name] = false end
  end
  return options.check(given)
end

---An option as the user would give it, for advice: "--skip 2".
---@param name string
---@param value any
---@return string
function options.spell(name, value) return Run.current():spell_option(name, value) end

return options

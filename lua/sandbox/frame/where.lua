-- The work behind `frame:where`.
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local null = require "sandbox.base.null"
local text = require "sandbox.base.text"

local MOST_LABELS_SEARCHED = 100

---A value that is nearly one of a column's, or a number written as text, would match nothing.
---@param name string
---@param value any
---@param labels any[]?
local function warn_about_typo(name, value, labels)
  if type(value) ~= "string" or lists.index_of(labels or {}, value) then return end
  if not labels and tonumber(value) then
    log.note('no row has %s "%s": the column holds numbers, so leave out the quotes', name, value)
  elseif labels and not value:find "%d" and #labels <= MOST_LABELS_SEARCHED then
    local hint = text.suggest(value, labels)
    if hint ~= "" then log.note('no row has %s "%s"%s', name, value, hint) end
  end
end

---@param name string
---@param range table
---@param labels any[]?
---@return fun(value: any): boolean
local function range_test(name, range, labels)
  if next(range) == nil or range[1] ~= nil then
    fail.expected("where: " .. name, "a value, or a range such as { min = 0.7 }", range)
  end
  fail.check_options(range, { min = "number", max = "number" }, "where: " .. name)
  local min, max = range.min or -math.huge, range.max or math.huge
  if min > max then fail.call("where: %s: min is above max", name) end
  for _, label in ipairs(labels or {}) do
    if type(label) ~= "number" then
      fail.expected("where: " .. name, "a column of numbers", label)
    end
  end
  return function(value) return value ~= nil and value >= min and value <= max end
end

---@param frame Frame
---@param name string
---@param wanted any
---@return fun(row: integer): boolean
local function column_test(frame, name, wanted)
  local column = frame:raw(name)
  if type(wanted) == "table" then
    local is_inside = range_test(name, wanted, column:labels())
    return function(row) return is_inside(column:get(row)) end
  elseif type(wanted) == "function" or wanted ~= wanted then
    fail.expected("where: " .. name, "a value, or a range such as { min = 0.7 }", wanted)
  end
  if #frame > 0 then warn_about_typo(name, wanted, column:labels()) end
  if wanted == null then wanted = nil end
  return function(row) return column:get(row) == wanted end
end

---@param frame Frame
---@param test any
---@return integer[] rows
return function(frame, test)
  local tests = { function(row) return test(frame[row]) end }
  if type(test) == "table" then
    tests = lists.map(
      lists.keys(test),
      function(name) return column_test(frame, name, test[name]) end
    )
  elseif type(test) ~= "function" then
    fail.expected("where", 'a function or a table such as { zone = "flow" }', test)
  end
  local rows = {}
  for row = 1, #frame do
    local passes = true
    for _, one in ipairs(tests) do
      passes = passes and one(row)
    end
    if passes then rows[#rows + 1] = row end
  end
  return rows
end

-- One table of a book: its rows by key, and what each cell is.
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local null = require "sandbox.base.null"
local own_options = require "sandbox.input.options"
local rows = require "sandbox.input.rows"
local text = require "sandbox.base.text"

---A table whose numbers become knobs, once it is given to `sandbox.model` under `tables`.
---@class BookTable
---@field origin input.Origin
---@field key string? the column that names its rows
---@field row_keys any[]
---@field records table<any, integer> by key
---@field extra Knob[] cells outside it
---@field package contents Frame
local Table = {}

local meta = { __name = "table of a book", __index = Table, __methods = Table }
function meta.__len(self) return #self.row_keys end
function meta.__tostring(self) return tostring(self.contents) end

local PLACING = { "sheet", "range", "header", "comments", "skip" }

---@param self BookTable
local function read_keys(self)
  local keys = self.key and self.contents:column(self.key) or {}
  local remedy = "name a column that differs in every row, or leave out key to number the rows"
  local spelled = {}
  for record = 1, #self.contents do
    local key = not self.key and record or keys[record]
    if key == null or spelled[tostring(key)] then
      local found = key == null and "the key is empty"
        or text.describe(key) .. " is the key of an earlier row too"
      fail.input(self.origin.place(record, self.key), "%s; %s", found, remedy)
    end
    self.row_keys[record], self.records[key], spelled[tostring(key)] = key, record, true
  end
end

---A mistyped number is text, so it would fail only later, in the rules, and far from its cell.
---@param self BookTable
local function note_stray_text(self)
  for _, name in ipairs(self.contents:names()) do
    local values = name ~= self.key
      and self.contents:raw(name):labels()
      and self.contents:column(name)
    local function count(kind)
      return #lists.filter(values or {}, function(one) return type(one) == kind end)
    end
    if values and count "string" > 0 and 2 * count "string" <= count "number" then
      local stray = lists.find(values, function(one) return type(one) == "string" end)
      local place = self.origin.place(lists.index_of(values, stray), name)
      log.notice("%s: %s is text among numbers, so it is no knob", place, text.describe(stray))
    end
  end
end

---@param source input.Source
---@param options table?
---@return BookTable
---@internal
function Table.read(source, options)
  options = fail.check_options(options, lists.join(PLACING, { "key", "cells" }))
  if type(options.key or "") ~= "string" then
    fail.expected("key", "a column's heading", options.key)
  end
  if type(options.cells or {}) ~= "table" then
    fail.expected("cells", 'a table such as { growth = "Params!B2" }', options.cells)
  end
  local given = { column = options.key }
  for name, value in
    pairs(lists.merge(own_options.defaults(), own_options.check(options, { "key", "cells" })))
  do
    if lists.index_of(PLACING, name) then given[name] = value end
  end
  local needs = { column = options.key ~= nil, ignores_failures = true, keeps_number_sign = true }
  local contents, origin = rows.read_any(source, given, needs)
  local self =
    setmetatable({ origin = origin, contents = contents, row_keys = {}, records = {} }, meta)
  local names = contents:names()
  self.key = options.key and names[require("sandbox.input.columns").find(names, options.key)[1]]
  read_keys(self)
  note_stray_text(self)
  self.extra = lists.map(
    lists.keys(options.cells or {}),
    function(name)
      return require("sandbox.model.book.cells").knob(source, name, options.cells[name])
    end
  )
  return self
end

---@param value any
---@return boolean
---@internal
function Table.is_table(value) return getmetatable(value) == meta end

---Each row's key, in the table's order. Without `key`, the rows are numbered from 1.
---@return any[]
---@usage units:keys()
function Table:keys()
  fail.check_self(self, "keys")
  return lists.join(self.row_keys)
end

---The table as it was read.
---@return Frame
---@usage print(units:frame())
function Table:frame()
  fail.check_self(self, "frame")
  return self.contents
end

return Table

-- Tables as the rules see them: `knobs.units.knight.hp`.
--
-- A row is an empty table, so that it can refuse a change, over a cache. A cell enters the cache
-- when it is first read, which is also when its knob is marked as used, and leaves it when a case
-- changes it. So a read costs one look-up more than in a plain table, and the cells that nobody
-- reads cost nothing.
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"

---Where the knobs' values come from.
---@class Window
---@field read fun(self: Window, slot: integer): number? nothing once its batch has ended
---@field plays fun(self: Window): integer changes with each trial
---@field watch fun(self: Window, forget: fun(slot: integer))

---@class tables.View
---@field tables Tables
---@field window Window
---@field caches table<input.Origin, table<integer, table>> by record
---@field fetched table<integer, Knob> by slot
---@field feeding table<integer, { file: tables.File, input: formula.Node }> by slot
---@field seen table<tables.File, table> the formulas whose inputs are in `feeding`
---@field computed any[] a cache and a field for each formula that is in one
---@field rolled table<tables.File, integer> the play that drew its random numbers

---@param view tables.View
---@param found Knob
---@return number
local function read(view, found)
  local number = view.window:read(found.slot)
  if not number then fail.call "a table is good only during the trial; do not keep it for later" end
  return number --[[@as number]]
end

---@param view tables.View
---@param formula tables.Formula
---@return any
local function compute(view, formula)
  local file, node = formula.file, formula.node
  local program = file.program
  program:check(node)
  if file.user ~= view then
    file.user, view.seen[file], view.rolled[file] = view, {}, nil
  end
  program.each_source(node, view.seen[file], function(input)
    local found = file.knobs[input.input + 1]
    view.feeding[found.slot] = { file = file, input = input }
    program:set(input, read(view, found))
  end)
  if node.is_random and view.rolled[file] ~= view.window:plays() then
    view.rolled[file] = view.window:plays()
    program:roll(math.random(0))
  end
  local value, is_error = program:value(node)
  if is_error then
    fail.input(program:place(node), "the rules read this cell, which gives %s", value)
  end
  if value == "" then return nil end
  return math.type(value) and (formula.is_real or math.abs(value) >= 1 << 31) and value + 0.0
    or value
end

---@param view tables.View
---@param cell any as in a layout's columns
---@param cache table
---@param field string
---@return any
local function fetch(view, cell, cache, field)
  local value = cell
  if type(cell) == "table" and cell.node then
    value = compute(view, cell)
    if cell.node.is_random then return value end
    if cell.node.is_fed and value ~= nil then lists.append(view.computed, { cache, field }) end
  elseif type(cell) == "table" then
    value, view.fetched[cell.slot] = read(view, cell), cell
    if cell.type == "real" then value = value + 0.0 end
  end
  cache[field] = value
  return value
end

---@param view tables.View
---@param found Knob
local function drop(view, found)
  local cache = view.caches[found.origin] and view.caches[found.origin][found.record]
  if cache then cache[found.field] = nil end
end

---@param view tables.View
---@param slot integer of a knob that has changed
local function forget(view, slot)
  local found, feeding = view.fetched[slot], view.feeding[slot]
  if found then
    drop(view, found)
    for _, twin in ipairs(view.tables.twins[found] or {}) do
      drop(view, twin)
    end
  end
  if not feeding then return end
  if feeding.file.user == view then
    feeding.file.program:set(feeding.input, view.window:read(slot) --[[@as number]])
  end
  for index = 1, #view.computed, 2 do
    view.computed[index][view.computed[index + 1]] = nil
  end
  view.computed = {}
end

local function refuse_change()
  fail.call "a table is read-only; copy the value first, as in: local hp = unit.hp"
end

---Makes `pairs` go through some keys in their order, passing over those with no value.
---@param keys any[]
---@return function
local function walker(keys)
  return function(proxy)
    local position = 0
    return function()
      for next_position = position + 1, #keys do
        local key = keys[next_position]
        local value = proxy[key]
        if value ~= nil then
          position = next_position
          return key, value
        end
      end
    end
  end
end

---@param view tables.View
---@param layout tables.Layout
---@return fun(record: integer): table
local function row_maker(view, layout)
  local caches, records, columns = view.caches[layout.table.origin] or {}, {}, layout.columns
  view.caches[layout.table.origin] = caches
  local on_miss, walk = {}, walker(layout.fields)
  function on_miss.__index(cache, field)
    if not columns[field] then fail.unknown("column", field, layout.fields, layout.name) end
    local cell = columns[field][records[cache]]
    if cell == null then return nil end
    return fetch(view, cell, cache, field)
  end
  return function(record)
    if not caches[record] then
      caches[record] = setmetatable({}, on_miss)
      records[caches[record]] = record
    end
    return setmetatable(
      {},
      { __index = caches[record], __newindex = refuse_change, __pairs = walk }
    )
  end
end

---@param view tables.View
---@param layout tables.Layout
---@return table
local function open_table(view, layout)
  local source, make_row = layout.table, row_maker(view, layout)
  local function find_row(rows, key)
    local record = source.records[key]
    if not record and not math.type(key) then
      fail.unknown("row", key, source.row_keys, layout.name)
    end
    if not record then return nil end -- where ipairs ends
    rows[key] = make_row(record)
    return rows[key]
  end
  return setmetatable({}, {
    __index = setmetatable({}, { __index = find_row }),
    __newindex = refuse_change,
    __pairs = walker(source.row_keys),
    __len = function() return #source end,
  })
end

---@param tables Tables
---@param window Window
---@return table<string, table> by name
return function(tables, window)
  local view = {
    tables = tables,
    window = window,
    caches = {},
    fetched = {},
    feeding = {},
    seen = {},
    computed = {},
    rolled = {},
  }
  local opened = {}
  for _, layout in ipairs(tables.layouts) do
    opened[layout.name] = open_table(view, layout)
  end
  window:watch(function(slot) forget(view, slot) end)
  return opened
end

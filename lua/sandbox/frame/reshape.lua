-- The work behind `frame:join` and `frame:pivot`. Each gives the new frame's names and columns.
local Column = require "sandbox.native.column"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local text = require "sandbox.base.text"

local reshape = {}

local MOST_ROWS, MOST_COLUMNS = 10000000, 100000

---@param place string
---@param names any
---@return string[]
local function name_list(place, names)
  if type(names) == "string" then return { names } end
  if type(names) == "table" and names[1] then return names end
  return fail.expected(place, "a column's name or a list of them", names) --[[@as string[] ]]
end

---A row's values in some columns as one string, and nothing if one is missing.
---@param frame Frame
---@param keys string[]
---@return fun(row: integer): string?
local function key_reader(frame, keys)
  local columns = lists.map(keys, function(name) return frame:raw(name) end)
  return function(row)
    local key = ""
    for _, column in ipairs(columns) do
      local value = column:get(row)
      if value == nil then return nil end
      key = ("%s%q,"):format(key, value)
    end
    return key
  end
end

---@param frame Frame
---@param keys string[]
---@return table<string, integer[]>
local function rows_by_key(frame, keys)
  local key_of, rows = key_reader(frame, keys), {}
  for row = 1, #frame do
    local key = key_of(row)
    if key then
      rows[key] = rows[key] or {}
      table.insert(rows[key], row)
    end
  end
  return rows
end

---The row numbers, on each side, of every pair that matches. A row with no partner gets 0.
---@param frame Frame
---@param other Frame
---@param keys string[]
---@return Column own
---@return Column theirs
local function pair_rows(frame, other, keys)
  local key_of, partners = key_reader(frame, keys), rows_by_key(other, keys)
  local own, theirs, alone = {}, {}, 0
  for row = 1, #frame do
    local found = partners[key_of(row)]
    alone = alone + (found and 0 or 1)
    for _, partner in ipairs(found or { 0 }) do
      own[#own + 1], theirs[#theirs + 1] = row, partner
    end
    if #own > MOST_ROWS then
      fail.call("join: more than the limit of %s", text.count(MOST_ROWS, "row"))
    end
  end
  if alone > 0 then
    log.note(
      "join: %d of %s found no match on %s",
      alone,
      text.count(#frame, "row"),
      text.list(keys)
    )
  end
  return Column.from(own), Column.from(theirs)
end

---@param frame Frame
---@param other Frame
---@param key string|string[]
---@return string[]
---@return Column[]
function reshape.join(frame, other, key)
  local keys, names = name_list("join", key), frame:names()
  local own, theirs = pair_rows(frame, other, keys)
  local columns, is_taken = {}, {}
  for position, name in ipairs(names) do
    columns[position], is_taken[name] = frame:raw(name):take(own), true
  end
  for _, name in ipairs(other:names()) do
    if not lists.index_of(keys, name) then
      table.insert(names, is_taken[name] and name .. "Other" or name)
      table.insert(columns, other:raw(name):take(theirs))
    end
  end
  return names, columns
end

---@param frame Frame
---@param options any
---@return string[]
---@return Column[]
function reshape.pivot(frame, options)
  options = fail.check_options(options, { "rows", "columns", "value", "combine" })
  local keys, across = name_list("pivot: rows", options.rows), options.columns
  for _, name in ipairs { "columns", "value" } do
    if type(options[name]) ~= "string" then
      fail.expected("pivot: " .. name, "a column's name", options[name])
    end
  end
  local cells = frame
  if #frame:group(lists.join(keys, { across })) < #frame or options.combine then
    cells =
      frame:group(lists.join(keys, { across }), { [options.value] = options.combine or "mean" })
    if not options.combine then log.note "pivot: rows that fall in one cell are averaged" end
  end
  local heads, key_of = cells:group(keys), key_reader(cells, keys)
  local lines, headings = rows_by_key(heads, keys), cells:group(across):column(across)
  if #headings > MOST_COLUMNS or #headings * #heads > MOST_ROWS then
    fail.call("pivot: %d rows by %d columns is too large", #heads, #headings)
  end
  local sources = {}
  for _, heading in ipairs(headings) do
    sources[heading] = Column.new(#heads)
  end
  for row, heading in ipairs(cells:column(across)) do
    local key = key_of(row)
    if not key or cells:raw(across):get(row) == nil then
      fail.call("pivot: a row has no %s", text.list(lists.join(keys, { across }), 8, "or"))
    end
    sources[heading]:set(lines[key][1], row)
  end
  local function key_column(name) return heads:raw(name) end
  local function value_column(heading) return cells:raw(options.value):take(sources[heading]) end
  return lists.join(keys, lists.map(headings, function(heading) return tostring(heading) end)),
    lists.join(lists.map(keys, key_column), lists.map(headings, value_column))
end

return reshape

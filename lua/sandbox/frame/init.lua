-- Frames: what every experiment returns. A frame never changes, so frames can share columns.
local Column = require "sandbox.native.column"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local order = require "sandbox.native.order"

---A table of results. `#frame` counts its rows, `frame[i]` is a row, and `ipairs` walks them.
---@class Frame
---@operator len: integer
---@field [integer] table<string, any>
---@field summary table<string, any> figures about the whole
---@field model? Model the tuned model, on a frame from `solve`
---@field totals? Frame each metric's whole change, on a frame from `explain`
---@field package _names string[]
---@field package _columns table<string, Column>
---@field package _length integer
---@field package _about About
local Frame = {}

---What an experiment tells its frame. It stays with frames that are made from that one.
---@class About
---@field summary? table<string, any>
---@field reading? string printed before the note, but left off a picture, which shows it
---@field note? string printed under the table: how far to trust it
---@field metrics? table[] those that were measured, as the model describes them
---@field estimates? table<string, table> from `run`: all that the engine knows of each metric
---@field basis? About just the method, trials and seed
---@field print? fun(frame: Frame): string what `print` shows in place of the table
---@field plot? fun(frame: Frame, options: table): Picture what `:plot()` draws
---@field knobs? string[] the columns that an experiment set, where each row is a case
---@field name_place? fun(where: string): string how a warning says the `where` of a finding
---@field plots_empty? boolean whether it has a picture even with no rows

local meta = { __name = "frame", __methods = Frame }

---@param names string[]
---@param columns Column[] one for each name, all of one length
---@param about? About
---@return Frame
---@internal
function Frame.from_columns(names, columns, about)
  about = about or {}
  local by_name = {}
  for index, name in ipairs(names) do
    if by_name[name] then fail.call('two columns would both be named "%s"; rename one', name) end
    by_name[name] = columns[index]
  end
  return setmetatable({
    summary = about.summary or {},
    _names = names,
    _columns = by_name,
    _length = columns[1] and #columns[1] or 0,
    _about = about,
  }, meta)
end

---@param names string[]
---@param values any[][] a list for each name, all of one length, with null for a missing value
---@param about? About
---@return Frame
---@internal
function Frame.from_lists(names, values, about)
  local columns = lists.map(values, function(list) return Column.from(list) end)
  return Frame.from_columns(names, columns, about)
end

---@param name string
---@param values any[]
---@param length integer
---@return Column
local function checked_column(name, values, length)
  local column = Column.from(values, length)
  for _, label in ipairs(column:labels() or {}) do
    local kind = type(label)
    if kind ~= "string" and kind ~= "number" and kind ~= "boolean" then
      fail.expected("column " .. name, "numbers, text or booleans", label)
    end
  end
  return column
end

---@param names string[]
---@param rows table<string, any>[]
---@param about? About
---@return Frame
---@internal
function Frame.from_rows(names, rows, about)
  local columns = lists.map(
    names,
    function(name) return checked_column(name, lists.pluck(rows, name), #rows) end
  )
  return Frame.from_columns(names, columns, about)
end

---@param value any
---@return boolean
---@internal
function Frame.is_frame(value) return getmetatable(value) == meta end

---The column itself, which must not be changed.
---@param name string
---@return Column
---@internal
function Frame:raw(name)
  fail.check_self(self, "column")
  return self._columns[name] or fail.unknown("column", name, self._names)
end

---@return About
---@internal
function Frame:about() return lists.merge(self._about, { summary = self.summary }) end

---@param frame Frame
---@param change fun(column: Column): Column
---@return Frame
local function map_columns(frame, change)
  local columns = lists.map(frame._names, function(name) return change(frame._columns[name]) end)
  return Frame.from_columns(frame._names, columns, frame:about())
end

---@param frame Frame
---@param rows Column
---@return Frame
local function take(frame, rows)
  return map_columns(frame, function(column) return column:take(rows) end)
end

---The names of the columns, in order.
---@return string[]
---@usage curve:trace():names()
function Frame:names()
  fail.check_self(self, "names")
  return lists.join(self._names)
end

---One column as a list, with `sandbox.null` for a missing value.
---@param name string
---@return any[]
---@usage curve:trace():column "gap"
function Frame:column(name) return Frame.raw(self, name):list() end

---The rows that pass a test: a function of the row, or a table of the values or ranges wanted.
---@param test table<string, any>|fun(row: table): any
---@return Frame
---@usage curve:trace():where { zone = "anxious", gap = { min = 20 } }
function Frame:where(test)
  fail.check_self(self, "where")
  return take(self, Column.from(require "sandbox.frame.where"(self, test)))
end

---A column of numbers that sorts as this one's values do.
---@param column Column
---@return Column
local function sort_key(column)
  local labels = column:labels()
  if not labels then return column end
  local codes = lists.keys(labels)
  table.sort(codes, function(a, b) return order.before(labels[a], labels[b]) end)
  return Column.from(codes):order():take(column, 0)
end

---The rows in the order of one column. Ties keep their order, and missing values come last.
---@param name string the column's
---@param direction? "ascending"|"descending" "ascending", the default, or "descending"
---@return Frame
---@usage curve:trace():sort("gap", "descending")
function Frame:sort(name, direction)
  fail.check_self(self, "sort")
  direction = fail.check_choice("order", direction, { "ascending", "descending" })
  return take(self, sort_key(self:raw(name)):order(direction == "descending"))
end

---The first rows.
---@param count? integer 10 by default
---@return Frame
---@usage curve:trace():head(5)
function Frame:head(count)
  fail.check_self(self, "head")
  count = math.min(fail.check_whole("head", count or 10, 0), #self)
  return map_columns(self, function(column) return column:slice(1, count) end)
end

---The frame with one more column, or one replaced, computed from each row.
---@param name string
---@param compute fun(row: table, index: integer): any
---@return Frame
---@usage curve:trace():derive("isHard", function(row) return row.difficulty > 50 end)
function Frame:derive(name, compute)
  fail.check_self(self, "derive")
  if type(name) ~= "string" then fail.expected("derive", "the new column's name", name) end
  if type(compute) ~= "function" then fail.expected("derive", "a function of the row", compute) end
  local values = {}
  for index = 1, #self do
    values[index] = compute(self[index], index)
  end
  local names = self._columns[name] and self._names or lists.join(self._names, { name })
  local columns = lists.map(names, function(other) return self._columns[other] end)
  columns[lists.index_of(names, name)] = checked_column(name, values, #self)
  return Frame.from_columns(names, columns, self:about())
end

---Only the named columns, in that order. `{ new = "old" }` takes one under another name.
---@param ... string|table<string, string>
---@return Frame
---@usage curve:trace():select({ level = "index" }, "zone")
function Frame:select(...)
  fail.check_self(self, "select")
  local names, columns = {}, {}
  for _, choice in ipairs { ... } do
    for new, old in pairs(type(choice) == "table" and choice or { choice }) do
      columns[#columns + 1] = self:raw(old --[[@as string]])
      names[#columns] = type(new) == "string" and new or old
    end
  end
  local about = { summary = self.summary, reading = self._about.reading, note = self._about.note }
  return Frame.from_columns(names, columns, about)
end

---One row for each value of the key columns, with its `count` and any figures asked for.
---@param keys string|string[] a column's name, or a list of them
---@param figures? table<string, string|string[]> `gap = "mean"` or `name = { "mean", "gap" }`;
---also `sum`, `min`, `max`, `median`, `sd` and percentiles such as `p95`
---@return Frame
---@usage curve:trace():group("zone", { gap = "mean", worst = { "max", "gap" } })
function Frame:group(keys, figures)
  fail.check_self(self, "group")
  return Frame.from_rows(require "sandbox.frame.group"(self, keys, figures))
end

---Every row, with the columns of the other frame's rows that have the same key. A name that is
---taken gains "Other".
---@param other Frame
---@param key string|string[] a column that both have, or a list of them
---@return Frame
---@usage curve:trace():join(curve:with({ lag = 6 }):trace(), "index")
function Frame:join(other, key)
  fail.check_self(self, "join")
  if not Frame.is_frame(other) then fail.expected("join", "a frame", other) end
  return Frame.from_columns(require("sandbox.frame.reshape").join(self, other, key))
end

---A grid: a row for each value of `rows`, and a column for each value of `columns`.
---@param options { rows: string|string[], columns: string, value: string, combine: string? }
---`combine`, a figure such as "max", joins the rows that fall in one cell
---@return Frame
---@usage local swept = curve:sweep { lag = { 2, 4 }, flowBand = { 5, 10 } }
---print(swept:pivot { rows = "lag", columns = "flowBand", value = "flowCount" })
function Frame:pivot(options)
  fail.check_self(self, "pivot")
  local names, columns = require("sandbox.frame.reshape").pivot(self, options)
  return Frame.from_columns(names, columns, { note = self._about.note })
end

---Saves the frame under `--out`, as CSV, JSON, Markdown or .xlsx according to each name.
---@param ... string
---@usage curve:trace():save("trace.csv", "trace.md")
function Frame:save(...)
  fail.check_self(self, "save")
  require("sandbox.run.output").save(self, { ... }, require("sandbox.frame.formats").by_extension)
end

---Gives every frame more methods, from rooms that this one may not use.
---@param methods table<string, function>
---@internal
function Frame.attach(methods)
  for name, method in next, methods do
    Frame[name] = method
  end
end

---@param frame Frame
---@param key any
function meta.__index(frame, key)
  if type(key) ~= "number" then return Frame[key] end
  if key < 1 or key > frame._length or key % 1 ~= 0 then return nil end
  local row = {}
  for name, column in next, frame._columns do
    row[name] = column:get(key)
  end
  return row
end

---@param frame Frame
function meta.__len(frame) return frame._length end

---@param frame Frame
function meta.__pairs(frame) return ipairs(frame) end

---@param frame Frame
function meta.__tostring(frame)
  local spell = frame._about.print or require "sandbox.frame.print"
  return spell(frame)
end

---Inside a saved table, a frame is the list of its rows.
---@param frame Frame
---@param depth integer
function meta.__json(frame, depth)
  local formats = require "sandbox.frame.formats"
  return formats.json_rows(frame, depth)
end

return Frame

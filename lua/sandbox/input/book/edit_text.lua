-- A CSV or TSV file with some cells changed, and every other byte as it was.
local lists = require "sandbox.base.lists"
local notation = require "sandbox.input.book.notation"
local splice = require "sandbox.input.book.splice"

---A cell that a knob stands for. Values are in the file's own units and words.
---@class book.Entry
---@field name string the knob's
---@field origin input.Origin
---@field record integer
---@field field any the column, as the origin knows it
---@field row integer
---@field column integer
---@field from any
---@field to any? if it has changed

-- Each pair is a false and a true, as the loaders read them.
local ANSWERS = {
  { "FALSE", "TRUE" },
  { "False", "True" },
  { "false", "true" },
  { "no", "yes" },
  { "No", "Yes" },
  { "NO", "YES" },
  { "0", "1" },
  { "否", "是" },
}

---@class book.TextField: book.Field, book.Piece
---@field entry book.Entry
---@field is_quoted boolean

---@param entry book.Entry
---@return book.TextField
local function read_field(entry)
  local origin = entry.origin
  local first, last = origin.span(entry.record, entry.field)
  local written = first and origin.source.text:sub(first, last) or ""
  local inside = written:match '^"(.*)"$'
  return {
    entry = entry,
    first = first,
    last = last,
    text = inside or written,
    is_quoted = inside ~= nil,
    value = math.type(entry.from) and entry.from or nil,
    new = math.type(entry.to) and entry.to or nil,
  }
end

---Spreadsheets separate with ; where the decimal mark is a comma, but other programs do so too.
---@param origin input.Origin
---@return string
local function usual_point(origin)
  local content = origin.source.text --[[@as string]]
  local function has(mark) return content:find("[;\t\n]%-?%d+" .. mark .. "%d%d?%%?[;\t\r\n]") end
  if origin.delimiter == "," or has "%." then return "." end
  return (origin.delimiter == ";" or has ",") and "," or "."
end

---@param truth boolean
---@param fields book.TextField[]
---@return string
local function spell_answer(truth, fields)
  local used = lists.find(ANSWERS, function(pair)
    return lists.find(fields, function(field) return lists.index_of(pair, field.text) end)
  end)
  return (used or ANSWERS[1])[truth and 2 or 1]
end

---@param entries book.Entry[] of one column
---@return book.TextField[] changed with their new texts
local function respell(entries)
  local fields, origin = lists.map(entries, read_field), entries[1].origin
  local delimiter = origin.delimiter --[[@as string]]
  local numbers = notation.respell(fields, delimiter, usual_point(origin))
  local changed = lists.filter(fields, function(field) return field.entry.to ~= nil end)
  local texts = lists.map(changed, function(field)
    local to = field.entry.to
    return numbers[field] or type(to) == "boolean" and spell_answer(to, fields) or to
  end)
  for index, field in ipairs(changed) do
    local new = texts[index]
    local needs_quotes = field.is_quoted or new:find(delimiter, 1, true) or new:find '["\r\n]'
    field.text = needs_quotes and '"' .. new:gsub('"', '""') .. '"' or new
  end
  return changed
end

---A row may end before its last cells, if they are empty. Such a cell goes at the row's end.
---@param field book.TextField
---@param before book.TextField? the changed field before it
local function lengthen_row(field, before)
  local entry = field.entry
  local origin, reached, at = entry.origin, 0, 0
  for name in pairs(origin.headings) do
    local _, last = origin.span(entry.record, name)
    local _, column = origin.cell(entry.record, name)
    if last and column and column > reached then
      reached, at = column, last + 1
    end
  end
  local rest = origin.source.text:match("^[^\r\n]*", at)
  reached = reached + select(2, rest:gsub("%" .. origin.delimiter, ""))
  if before and before.entry.row == entry.row then
    reached = math.max(reached, before.entry.column)
  end
  field.first, field.last = at + #rest, at + #rest - 1
  field.text = origin.delimiter:rep(entry.column - reached) .. field.text
end

---@param source input.Source
---@param entries book.Entry[] all of the file's, changed or not
---@return string bytes
return function(source, entries)
  local columns, changed = {}, {}
  for _, entry in ipairs(entries) do
    columns[entry.origin] = columns[entry.origin] or {}
    local column = columns[entry.origin][entry.field] or {}
    columns[entry.origin][entry.field], column[#column + 1] = column, entry
  end
  for _, entry in ipairs(entries) do
    local column = entry.to ~= nil and columns[entry.origin][entry.field]
    if column then
      lists.append(changed, respell(column))
      columns[entry.origin][entry.field] = nil
    end
  end
  table.sort(changed, function(a, b)
    if a.entry.row ~= b.entry.row then return a.entry.row < b.entry.row end
    return a.entry.column < b.entry.column
  end)
  for index, field in ipairs(changed) do
    if not field.first then lengthen_row(field, changed[index - 1]) end
  end
  return splice.into_file(source, changed)
end

-- A frame as a file. Text is given piece by piece, so that a large frame needs no more memory.
local json = require "sandbox.base.json"
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.text"

local CELLS_A_PIECE = 1 << 14

---@class RowStyle
---@field head string
---@field before fun(name: string, index: integer): string what precedes a cell
---@field label fun(value: string): string
---@field missing string
---@field after string
---@field between? string
---@field tail? string

---@param frame Frame
---@param style RowStyle
---@return Content
local function pieces(frame, style)
  local function spell(label)
    return type(label) == "string" and style.label(label) or json.scalar(label)
  end
  local layout = lists.map(frame:names(), function(name, index)
    local column = frame:raw(name)
    local labels = column:labels()
    return {
      column = column,
      before = style.before(name, index),
      labels = labels and lists.map(labels, spell),
    }
  end) --[[@as RowLayout]]
  layout.missing, layout.after, layout.between = style.missing, style.after, style.between or ""
  local step = CELLS_A_PIECE // (#layout + 1) + 1
  return coroutine.wrap(function()
    coroutine.yield(style.head)
    for first = 1, #frame, step do
      coroutine.yield(native.rows(layout, first, math.min(first + step - 1, #frame)))
    end
    coroutine.yield(style.tail)
  end)
end

---Text that a spreadsheet would run as a formula gets the quote that marks it as text.
---@param value string
---@return string
local function csv_text(value)
  value = value:gsub("^[=+@\t\r-]", "'%0")
  if value:find '[,;"\t\r\n]' or value:find "^[ #]" or value:find " $" then
    return '"' .. value:gsub('"', '""') .. '"'
  end
  return value
end

---@param frame Frame
---@return boolean
local function is_ascii(frame)
  for _, name in ipairs(frame:names()) do
    for _, label in ipairs(lists.join({ name }, frame:raw(name):labels() or {})) do
      if tostring(label):find "[\128-\255]" then return false end
    end
  end
  return true
end

---@param value string
---@return string
local function markdown_text(value)
  return (value:gsub("[\\`*_|<>&~$%[%]]", "\\%0"):gsub("%c+", " "))
end

---@type table<string, fun(frame: Frame): Content>
local formats = {}

function formats.csv(frame)
  -- Excel reads UTF-8 only after a byte-order mark.
  local mark = is_ascii(frame) and "" or "\u{FEFF}"
  return pieces(frame, {
    head = mark .. table.concat(lists.map(frame:names(), csv_text), ",") .. "\n",
    before = function(_, index) return index > 1 and "," or "" end,
    label = csv_text,
    missing = "",
    after = "\n",
  })
end

---The rows as a JSON list, one to a line.
---@param frame Frame
---@param depth integer how deep the list stands
---@param before string
---@param after string
---@return Content
local function json_list(frame, depth, before, after)
  local indent = "\n" .. ("  "):rep(depth)
  return pieces(frame, {
    head = before .. "[",
    before = function(name, index)
      return (index > 1 and ", " or indent .. "  {") .. json.scalar(name) .. ": "
    end,
    label = json.scalar,
    missing = "null",
    after = "}",
    between = ",",
    tail = (#frame > 0 and indent or "") .. "]" .. after,
  })
end

function formats.json(frame)
  local summary = next(frame.summary) and json.encode(frame.summary, 1) or "{}"
  return json_list(frame, 1, ('{\n  "summary": %s,\n  "rows": '):format(summary), "\n}\n")
end

function formats.xlsx(frame) return require("sandbox.frame.xlsx").render(frame) end

function formats.md(frame)
  local names = frame:names()
  local rules = lists.map(
    names,
    function(name) return frame:raw(name):labels() and "---" or "--:" end
  )
  return pieces(frame, {
    head = ("| %s |\n| %s |\n"):format(
      table.concat(lists.map(names, markdown_text), " | "),
      table.concat(rules, " | ")
    ),
    before = function(_, index) return index > 1 and " | " or "| " end,
    label = markdown_text,
    missing = "",
    after = " |\n",
  })
end

---A frame inside other JSON: the list of its rows.
---@param frame Frame
---@param depth integer
---@return string
local function json_rows(frame, depth)
  local parts = {}
  for piece in json_list(frame, depth, "", "") do
    parts[#parts + 1] = piece
  end
  return table.concat(parts)
end

return { by_extension = formats, json_rows = json_rows, markdown_text = markdown_text }

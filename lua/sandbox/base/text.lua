-- Values as text for people: widths, rounded numbers, lists in prose, and spelling suggestions.
local controls = require "sandbox.base.controls"
local native = require "sandbox.native.text"
local null = require "sandbox.base.null"
local paths = require "sandbox.base.paths"

local text = { width = native.width, exact = native.exact }

---Shortens a string to `width` terminal cells, ending it with an ellipsis.
---@param value string
---@param width integer
---@return string
function text.clip(value, width)
  if text.width(value) <= width then return value end
  local kept, used = {}, 1
  for character in value:gmatch(utf8.charpattern) do
    used = used + text.width(character)
    if used > width then break end
    kept[#kept + 1] = character
  end
  return table.concat(kept) .. "…"
end

---@param value string
---@param width integer in terminal cells
---@param align? "left"|"right" where the text stands; left by default
---@return string
function text.pad(value, width, align)
  local space = (" "):rep(width - text.width(value))
  return align == "right" and space .. value or value .. space
end

---A number for reading: whole ones in full, others to a few significant digits.
---@param value number
---@param digits? integer 4 by default
---@return string
function text.number(value, digits)
  digits = digits or 4
  local size = math.abs(value)
  if math.type(value) == "integer" then return tostring(value) end
  if size == 0 then return "0" end
  if size >= 10 ^ (digits - 1) and size < 1e15 then return ("%.0f"):format(value) end
  return ("%." .. digits .. "g"):format(value)
end

---A cell of a table, for reading.
---@param value any
---@param digits? integer as for `number`
---@return string
function text.cell(value, digits)
  if type(value) == "number" then return text.number(value, digits) end
  return value == nil and "" or text.one_line(tostring(value))
end

---A share of 0 to 1 as a percentage. One that is near 0 or 100 never rounds to it.
---@param share number
---@return string
function text.percent(share)
  if share > 0 and share < 1e-5 then return "<0.001%" end
  if share < 1 and share > 1 - 1e-5 then return ">99.999%" end
  local digits = 3
  while share ~= 1 and text.number(100.0 * share, digits) == "100" and digits < 15 do
    digits = digits + 1
  end
  return text.number(100.0 * share, digits) .. "%"
end

---A count with its noun: "1 level", "2,000 levels".
---@param count integer
---@param noun? string
---@param plural? string the noun with an "s" by default
---@return string
function text.count(count, noun, plural)
  local digits = ("%.0f"):format(count):reverse():gsub("%d%d%d", "%0,")
  digits = digits:reverse():gsub("^(%-?),", "%1")
  if not noun then return digits end
  return digits .. " " .. (count == 1 and noun or plural or noun .. "s")
end

---A limit in an error message: 1,000,000 or 0.001.
---@param limit number
---@return string
function text.limit(limit) return limit % 1 == 0 and text.count(limit) or text.exact(limit) end

---Items in prose: "a, b and c", or "a, b and 5 more".
---@param items any[]
---@param most? integer how many to name, 8 by default
---@param conjunction? string "and" by default
---@return string
function text.list(items, most, conjunction)
  local shown = {}
  for index = 1, math.min(#items, most or 8) do
    shown[index] = tostring(items[index])
  end
  if #items > #shown then shown[#shown + 1] = text.count(#items - #shown) .. " more" end
  local last = table.remove(shown) or "none"
  if #shown == 0 then return last end
  return ("%s %s %s"):format(table.concat(shown, ", "), conjunction or "and", last)
end

---A string on one line, with nothing in it that a terminal would obey.
---@param value string
---@return string
function text.one_line(value) return (controls.shown(value):gsub("%c+", " ")) end

---Whether a value can be written as a Lua name.
---@param value any
---@return boolean
function text.is_name(value)
  return type(value) == "string"
    and value:find "^[%a_][%w_]*$" ~= nil
    and load("local " .. value) ~= nil
end

---A word as a shell must be given it.
---@param word string
---@return string
function text.shell_word(word)
  if paths.IS_WINDOWS then
    return word:find "[^%w_./\\:=+\128-\255-]" and '"' .. word:gsub('"', '\\"') .. '"' or word
  end
  return word:find "[^%w_./=+\128-\255-]" and "'" .. word:gsub("'", [['\'']]) .. "'" or word
end

---A value as an error message quotes it.
---@param value any
---@return string
function text.describe(value)
  if value == nil then return "nothing" end
  if value == null then return "null" end
  if value ~= value then return "NaN" end
  local kind = type(value)
  if kind == "string" then return '"' .. text.clip(text.one_line(value), 40) .. '"' end
  if math.type(value) == "float" then return text.exact(value) end
  if kind == "number" or kind == "boolean" then return tostring(value) end
  if kind ~= "table" then return "a " .. kind end
  local class = getmetatable(value)
  if type(class) == "table" and class.__name then return "a " .. class.__name end
  if next(value) == nil then return "an empty list" end
  return rawget(value, 1) ~= nil and "a list" or "a table"
end

---The edits that turn one list of characters into another; swapping neighbours counts as one.
---@param a string[]
---@param b string[]
---@return integer
local function edit_distance(a, b)
  local rows = {}
  for i = 0, #a do
    rows[i] = { [0] = i }
    for j = 1, #b do
      local cost = j
      if i > 0 then
        local replace = rows[i - 1][j - 1] + (a[i] == b[j] and 0 or 1)
        cost = math.min(replace, rows[i - 1][j] + 1, rows[i][j - 1] + 1)
      end
      if i > 1 and j > 1 and a[i] == b[j - 1] and a[i - 1] == b[j] then
        cost = math.min(cost, rows[i - 2][j - 2] + 1)
      end
      rows[i][j] = cost
    end
  end
  return rows[#a][#b]
end

---@param name string
---@return string[]
local function letters(name)
  local found = {}
  for character in name:lower():gsub("[_ -]", ""):gmatch(utf8.charpattern) do
    found[#found + 1] = character
  end
  return found
end

---The candidate that `name` is most likely a misspelling of, if any is close.
---@param name any
---@param candidates any[]
---@return string?
function text.nearest(name, candidates)
  local typed = letters(tostring(name):sub(1, 200))
  local stem = table.concat(typed)
  local nearest, least = nil, math.max(1, #typed // 3) + 1
  local longer
  for _, candidate in ipairs(candidates) do
    local known = letters(tostring(candidate))
    if math.abs(#known - #typed) < least then
      local distance = edit_distance(typed, known)
      if distance < math.min(least, math.max(#typed, 1)) then
        nearest, least = candidate, distance
      end
    end
    if #typed >= 3 and table.concat(known):find(stem, 1, true) then longer = longer or candidate end
  end
  return nearest or longer
end

---The end of an error message: ' (did you mean "lag"?)', or "" when nothing is close.
---@param name any
---@param candidates any[]
---@return string
function text.suggest(name, candidates)
  local nearest = text.nearest(name, candidates)
  return nearest and (' (did you mean "%s"?)'):format(nearest) or ""
end

return text

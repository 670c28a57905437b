-- Numbers and names as a picture shows them: short, and read at a glance.
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local text = require "sandbox.base.text"

local wording = {}

---@class picture.Format
---@field format? "percent"|"signed"|"signed percent" a percent is a share, from 0 to 1
---@field unit? string follows each number

local MINUS = "\u{2212}"
local MAGNITUDES = { { 1e12, "T" }, { 1e9, "B" }, { 1e6, "M" } }
local MOST_BYTES = 2000

---@param size number not negative
---@param step number the smallest difference to show
---@return string
local function digits(size, step)
  local decimals = math.max(0, math.ceil(-math.log(step, 10) - 1e-9))
  local whole, fraction = ("%." .. decimals .. "f"):format(size):match "^(%d+)(.*)$"
  return whole:reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", "") .. fraction
end

---@param size number not negative
---@param step number
---@param largest number among the numbers that will stand together, and so share a notation
---@return string
local function magnitude(size, step, largest)
  if size == 0 and (largest >= 1e6 or step < 1e-6) then
    return "0"
  elseif largest >= 1e15 or step < 1e-6 then
    local figures = math.max(1, math.min(17, math.floor(math.log(largest / step, 10)) + 2))
    return (("%." .. figures .. "g"):format(size):gsub("e%+?(%-?)0*", "e%1"))
  end
  for _, unit in ipairs(MAGNITUDES) do
    if largest >= unit[1] and step >= unit[1] / 100 then
      return digits(size / unit[1], step / unit[1]) .. unit[2]
    end
  end
  return digits(size, step)
end

---@param style picture.Format
---@return number
local function factor(style) return (style.format or ""):find "percent" and 100.0 or 1.0 end

---@param body string
---@param value number
---@param style picture.Format
---@return string
local function dressed(body, value, style)
  local plus = style.format and style.format:find "signed" and "+" or ""
  local sign = value < 0 and MINUS or value > 0 and plus or ""
  return sign .. body .. (factor(style) == 100 and "%" or "") .. (style.unit or "")
end

---One of a row of ticks, which all get the same decimals.
---@param value number
---@param step number between ticks
---@param largest number the greatest size among them
---@param style picture.Format
---@return string
function wording.tick(value, step, largest, style)
  local scale = factor(style)
  return dressed(magnitude(math.abs(value * scale), step * scale, largest * scale), value, style)
end

---@param size number
---@param figures integer
---@return number step the place of the last figure
local function last_place(size, figures)
  return size == 0 and 1 or 10 ^ (math.floor(math.log(size, 10)) + 1 - figures)
end

---A number alone, to three figures. Its whole part is exact below a million, or if `in_full`.
---@param value number
---@param style? picture.Format
---@param in_full? boolean
---@return string
function wording.number(value, style, in_full)
  style = style or {}
  local size = math.abs(value * factor(style))
  if style.format == "percent" and value > 0 and (size < 0.001 or math.abs(size - 100) < 0.5) then
    return text.percent(value) .. (style.unit or "") -- 99.96% is not 100%.
  elseif factor(style) == 100 and math.abs(size - 100) < 0.5 then
    return dressed(text.number(size, 5), value, style)
  end
  local step = last_place(size, 3)
  local body = magnitude(size, size < (in_full and 1e15 or 1e6) and math.min(step, 1) or step, size)
  return dressed(body:gsub("(%.%d-)0+(%u?)$", "%1%2"):gsub("%.(%u?)$", "%1"), value, style)
end

---Words numbers that stand together with the same decimals, as few as will do. One that would then
---pass for 0 or for 100% keeps its own.
---@param values (number?)[]
---@param style picture.Format
---@return fun(value: number): string
function wording.alike(values, style)
  local scale, largest, step = factor(style), 0, 1.0
  for _, value in next, values do
    largest = math.max(largest, math.abs(value * scale))
  end
  local finest = last_place(largest * 0.999, 3)
  for _, value in next, values do
    while step > finest * 2 and math.abs((value * scale / step + 0.5) % 1 - 0.5) > 1e-6 do
      step = step / 10
    end
  end
  return function(value)
    local size = math.abs(value * scale)
    local misleads = size < step / 2
      or scale == 100 and size ~= 100 and math.abs(size - 100) <= step / 2
    if misleads or largest >= 1e6 or largest < 1e-3 then return wording.number(value, style) end
    return dressed(magnitude(size, step, largest), value, style)
  end
end

---A value that names a category. Numbers keep enough figures to stay distinct.
---@param value any
---@param style? picture.Format
---@return string
function wording.name(value, style)
  if type(value) ~= "number" then return wording.line(value) end
  style = style or {}
  local exact = math.type(value) == "integer" and factor(style) == 1
  local body = exact and ("%d"):format(value) or ("%.10g"):format(value * factor(style))
  return dressed((body:gsub("^%-", "")), value, style)
end

---Any value as one line of valid text, with nothing in it that a terminal would obey.
---@param value any
---@return string
function wording.line(value)
  local line = tostring(value):sub(1, MOST_BYTES)
  local valid, broken_at = utf8.len(line)
  while not valid do
    line = line:sub(1, broken_at - 1) .. "?" .. line:sub(broken_at + 1)
    valid, broken_at = utf8.len(line)
  end
  return (
    line:gsub("[\0-\31\127]+", " "):gsub("\xc2[\x80-\x9f]", " "):gsub("\xe2\x80[\xa8\xa9]", " ")
  )
end

---A checked copy of part of a description, with its text ready to show and empty text left out.
---@param given any
---@param types OptionTypes
---@param place string
---@return table
function wording.read(given, types, place)
  local copy = lists.merge(fail.check_options(given, types, place))
  for name, value in pairs(copy) do
    if types[name] == "text" then copy[name] = value ~= "" and wording.line(value) or nil end
  end
  return copy
end

---A frame's note, whose lines are separate statements, as a footnote.
---@param note string?
---@return string?
function wording.note(note) return note and (note:gsub("\n", "  ·  ")) end

---Fits a name to `width` terminal cells and keeps its end, where names in a series differ.
---@param name string
---@param width integer
---@return string
function wording.shorten(name, width)
  if text.width(name) <= width then return name end
  local start = #name + 1
  while text.width(name:sub(utf8.offset(name, -1, start))) <= width // 3 do
    start = utf8.offset(name, -1, start)
  end
  local ending = name:sub(start)
  return text.clip(name, width - text.width(ending)) .. ending
end

---Whether there is nothing to draw: nil, null, or a number beyond the reach of any axis.
---@param value any
---@return boolean
function wording.is_missing(value)
  if type(value) == "number" then return value ~= value or value > 1e300 or value < -1e300 end
  return value == nil or value == null
end

return wording

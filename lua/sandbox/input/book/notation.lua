-- New numbers for a column of a CSV file, written as that column writes its others: 1,250 or
-- 1.250,5 or 12.50%. A number is never rounded to fit.
local csv = require "sandbox.native.csv"
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.sheet"
local text = require "sandbox.base.text"

local notation = {}

---@class book.Notation
---@field point string? the decimal mark
---@field group string? what stands between thousands
---@field percent string? the sign, with any space before it
---@field decimals integer the fewest

---A cell of the column.
---@class book.Field
---@field text string without quotes
---@field value number? what it was read as
---@field new number? what it is to be

---@param field book.Field
---@return book.Notation? nothing if it is not written in plain digits
local function observe(field)
  local digits, percent = field.text:match "^[-+]?([%d.,].-)([ \194\160\226\128\175]*%%?)$"
  local with_point, with_comma = native.readings(field.text)
  if not (digits and field.value) or digits:find "%a" or not (with_point or with_comma) then
    return nil
  end
  local is_comma = with_comma
    and (not with_point or math.abs(with_comma - field.value) < math.abs(with_point - field.value))
  local point = is_comma and "," or "."
  local whole, fraction = digits:match("^(.-)%" .. point .. "(%d*)$")
  local group = (whole or digits):match "^%d%d?%d?(%D+)%d%d%d"
  return {
    point = with_point ~= with_comma and point or nil,
    group = group,
    percent = percent:find "%%" and percent or nil,
    decimals = #(fraction or ""),
  }
end

---What the fields have in common. Decimals count as a habit only if every field has them.
---@param fields book.Field[]
---@return book.Notation
local function habits(fields)
  local found = { decimals = math.huge }
  local is_padded = false
  for _, field in ipairs(fields) do
    local own = observe(field)
    if own then
      found.point, found.group = found.point or own.point, found.group or own.group
      found.percent, found.decimals =
        found.percent or own.percent, math.min(found.decimals, own.decimals)
      is_padded = is_padded or own.decimals > 0 and field.text:find "0%D*$" ~= nil
    end
  end
  found.decimals = is_padded and found.decimals or 0
  return found
end

---Moves the point in the digits themselves, which arithmetic would blur.
---@param number number
---@param places integer
---@return string whole
---@return string fraction
local function split_digits(number, places)
  local whole, fraction, exponent = text.exact(math.abs(number)):match "^(%d*)%.?(%d*)e?(.*)$"
  local digits, point = whole .. fraction, #whole + (tonumber(exponent) or 0) + places
  digits = ("0"):rep(1 - point) .. digits .. ("0"):rep(point - #digits)
  point = math.max(point, 1)
  return digits:sub(1, point):match "^0*(%d+)$", digits:sub(point + 1):match "^(.-)0*$"
end

---@param number number
---@param style book.Notation
---@param is_plain boolean whether to leave no doubt about the decimal mark
---@return string
local function spell(number, style, is_plain)
  local whole, fraction = split_digits(number, style.percent and 2 or 0)
  fraction = fraction .. ("0"):rep(style.decimals - #fraction)
  if is_plain and (#fraction == 0 or #fraction == 3) then fraction = fraction .. "0" end
  if style.group then
    local group = style.group:reverse()
    whole = whole:reverse():gsub("%d%d%d", function(three) return three .. group end)
    whole = whole:reverse():match "%d.*"
  end
  local point = fraction ~= "" and style.point or ""
  return (number < 0 and "-" or "") .. whole .. point .. fraction .. (style.percent or "")
end

---Whether the column, with these texts in place of the old ones, reads as it should.
---@param fields book.Field[]
---@param texts table<book.Field, string>
---@param delimiter string
---@return boolean
local function reads_back(fields, texts, delimiter)
  local numbers = lists.filter(fields, function(field) return field.new or observe(field) end)
  local lines = lists.map(
    numbers,
    function(field) return '"' .. (texts[field] or field.text) .. '"' end
  )
  local sheet <close> = csv.split(table.concat(lines, "\n"), delimiter)
  local values = sheet:column(1, "numbers")
  return values ~= nil
    and not lists.find(numbers, function(field, row)
      local wanted = field.new or field.value --[[@as number]]
      return type(values[row]) ~= "number" or math.abs(values[row] - wanted) > math.abs(wanted) / 10
    end)
end

---@param fields book.Field[] a column's, of which some are to change
---@param delimiter string
---@param usual_point string the decimal mark to use if the column shows none
---@return table<book.Field, string> texts
function notation.respell(fields, delimiter, usual_point)
  local column = habits(fields)
  column.point = column.point or usual_point
  local function spell_all(is_plain)
    local texts = {}
    for _, field in ipairs(fields) do
      local own = field.new and (observe(field) or column)
      local style = own and lists.merge(column, { percent = own.percent or false })
      texts[field] = style and spell(field.new, style, is_plain)
    end
    return texts
  end
  local texts = spell_all(false)
  return reads_back(fields, texts, delimiter) and texts or spell_all(true)
end

return notation

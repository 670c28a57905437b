-- Numbers as spreadsheets write them in different countries.
--
-- A cell is read twice, once with a point and once with a comma as the decimal mark. Most cells
-- allow one reading, or two that agree. For the rest (1,250 and 1.250) the other cells of the
-- column decide, then the file's delimiter, and otherwise nobody does.

local numbers = {}

local ASCII = {
  ["\u{2212}"] = "-", -- the typographic minus
  ["\u{A0}"] = " ", -- spaces that stand between thousands
  ["\u{202F}"] = " ",
  ["\u{2009}"] = " ",
  ["\u{3000}"] = " ",
  ["\u{2019}"] = "'",
}
for character in ("0123456789+-.,%"):gmatch "." do
  local full_width = utf8.char(character:byte() + 0xFEE0)
  ASCII[full_width] = character
end

---@param whole string digits, perhaps with separators between thousands
---@return string? digits
local function ungroup(whole)
  if not whole:find "%D" then return whole end
  local groups = whole:match "^[1-9]%d?%d?(%D.*)$"
  return groups and groups:gsub("%D%d%d%d", "") == "" and whole:gsub("%D", "") or nil
end

---@param text string
---@param mark string the decimal mark
---@param separator string the mark between thousands
---@return number?
local function read_with(text, mark, separator)
  local sign, whole, rest = text:match("^([+-]?)([%d '" .. separator .. "]*)(.*)$")
  local fraction, suffix = rest:match("^[" .. mark .. "](%d*)(.*)$")
  fraction, suffix = fraction or "", suffix or rest
  local exponent = suffix == "%" and "e-2" or suffix:match "^[eE][+-]?%d+$"
  local digits = ungroup(whole)
  if not digits or (suffix ~= "" and not exponent) then return nil end
  local value = tonumber(sign .. digits .. "." .. fraction .. (exponent or ""))
  if not value or value - value ~= 0 then return nil end
  return math.abs(value) < 2 ^ 53 and math.tointeger(value) or value
end

---@param cell string
---@return number? with_point its value if a point is the decimal mark
---@return number? with_comma
local function readings(cell)
  local text = cell:gsub("[\xC2-\xF4][\x80-\xBF]*", ASCII):match "^%s*([%d+.,-].*)"
  if not text or #text > 64 then return nil, nil end
  text = text:match("^(.-)%s*$"):gsub(" %%$", "%%")
  return read_with(text, ".", ","), read_with(text, ",", ".")
end

---Whether a cell is a number in any country.
---@param cell string
---@return boolean
function numbers.is_number(cell)
  local with_point, with_comma = readings(cell)
  return (with_point or with_comma) ~= nil
end

---@class NumberHabits what a column shows of how it was written
---@field point? boolean a cell that only reads with a decimal point
---@field comma? boolean
---@field bare? boolean a whole number without any mark

---@param cells (string|number)[]
---@return table<string, number> known the value of each text that has only one
---@return table<string, number[]> doubtful both values of the others
---@return NumberHabits
local function survey(cells)
  local seen, known, doubtful, habits = {}, {}, {}, {}
  for _, cell in ipairs(cells) do
    if type(cell) == "number" then
      habits[math.type(cell) == "float" and "point" or "bare"] = true
    elseif not seen[cell] then
      seen[cell] = true
      local with_point, with_comma = readings(cell)
      if with_point and with_comma and with_point ~= with_comma then
        doubtful[cell] = { with_point, with_comma }
      else
        known[cell] = with_point or with_comma
        habits.point = habits.point or (with_point and not with_comma)
        habits.comma = habits.comma or (with_comma and not with_point)
      end
    end
  end
  return known, doubtful, habits
end

---@param cell string
---@param values number[] with a decimal point, and with a decimal comma
---@param habits NumberHabits
---@param delimiter string
---@return number?
local function resolve(cell, values, habits, delimiter)
  if habits.point and habits.comma then
    return nil
  elseif habits.comma then
    return values[2]
  elseif habits.point or delimiter == "," then
    return values[1]
  end
  -- Semicolons suggest a decimal comma. So does 1.300 beside 12, which is not written 12.000.
  local suspect = delimiter == ";" or not cell:find "%." or (habits.bare and cell:find "0$")
  return not suspect and values[1] or nil
end

---Turns the cells of a column that are numbers into numbers, in place, and leaves other text.
---@param cells (string|number)[]
---@param delimiter string the file's
---@return integer? row the first whose number is in doubt
---@return string? complaint
function numbers.read_column(cells, delimiter)
  local known, doubtful, habits = survey(cells)
  for row, cell in ipairs(cells) do
    local values = doubtful[cell]
    local value = values and resolve(cell --[[@as string]], values, habits, delimiter)
    if values and not value then
      local large, small = table.unpack(values)
      if math.abs(large) < math.abs(small) then
        large, small = small, large
      end
      local complaint = '"%s" may mean %s or %s; save the column without thousands separators, '
        .. "or with two or four decimals"
      return row, complaint:format(cell, large, small)
    end
    cells[row] = value or known[cell] or cell
  end
end

return numbers

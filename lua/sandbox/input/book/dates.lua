-- A date is a number of days that its cell's format shows as a date.
local dates = {}

-- The formats that every program knows by number, with those of Chinese, Japanese and Thai.
local BUILT_IN = { { 14, 22 }, { 27, 36 }, { 45, 47 }, { 50, 58 }, { 71, 81 } }

local DAYS_FROM_1900_TO_1904 = 1462

---@param id integer
---@param code string? such as "yyyy-mm-dd", if the workbook spells the format out
---@return boolean
function dates.is_format(id, code)
  if code then
    local bare = code:lower():gsub('"[^"]*"', ""):gsub("[\\_*].", ""):gsub("%[([hms]+)%]", "%1")
    return bare:gsub("%[[^%]]*%]", ""):find "[ymdhs]" ~= nil
  end
  for _, span in ipairs(BUILT_IN) do
    if id >= span[1] and id <= span[2] then return true end
  end
  return false
end

---The usual civil-from-days method. Excel takes 1900 for a leap year, so its first days are off.
---@param days integer
---@return string
local function spell_day(days)
  local from_march = days + (days <= 60 and 693900 or 693899)
  local era, day_of_era = from_march // 146097, from_march % 146097
  local year = (day_of_era - day_of_era // 1460 + day_of_era // 36524 - day_of_era // 146096) // 365
  local day_of_year = day_of_era - (365 * year + year // 4 - year // 100)
  local month = (5 * day_of_year + 2) // 153
  local day = day_of_year - (153 * month + 2) // 5 + 1
  return ("%04d-%02d-%02d"):format(era * 400 + year + month // 10, (month + 2) % 12 + 1, day)
end

---@param days number|string a date cell's value
---@param counts_from_1904 boolean?
---@return string text such as "2024-03-01", "2024-03-01 18:30:00" or "00:01:30"
function dates.spell(days, counts_from_1904)
  if type(days) == "string" or days < 0 or days > 3e6 then return tostring(days) end
  local seconds = math.floor(days * 86400 + 0.5)
  local time = ("%02d:%02d:%02d"):format(seconds // 3600 % 24, seconds // 60 % 60, seconds % 60)
  if seconds < 86400 then return time end
  local day = spell_day(seconds // 86400 + (counts_from_1904 and DAYS_FROM_1900_TO_1904 or 0))
  return seconds % 86400 == 0 and day or day .. " " .. time
end

return dates

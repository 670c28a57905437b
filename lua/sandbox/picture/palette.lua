-- Colours, as 0xRRGGBB. The series begin with six of Okabe and Ito's, for colour-blind readers.
local palette = {}

palette.paper = 0xffffff
palette.ink = 0x1f2933
palette.soft_ink = 0x55606b
palette.axis = 0x9aa3ad
palette.grid = 0xe8ebee

palette.series = { 0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x1f2933, 0x8c6d31 }

palette.roles = {
  main = 0x0072b2,
  good = 0x009e73,
  bad = 0xd55e00,
  warning = 0xe69f00,
  cool = 0x7b52ab,
  ink = palette.ink,
  muted = palette.axis,
}

local RISING = { 0xf4f4f2, 0xa9cfe5, 0x4393c3, 0x0b4a8b }
local FALLING = { 0xf4f4f2, 0xf8bf94, 0xe0712c, 0x8f2a08 }
local SEQUENTIAL = { 0xf7f9d4, 0xbfe4b6, 0x5cbfc0, 0x2585bb, 0x1c3480 }

---@param from integer
---@param to integer
---@param share number 0 gives `from`, 1 gives `to`
---@return integer
function palette.mix(from, to, share)
  local mixed = 0
  for shift = 0, 16, 8 do
    local a, b = from >> shift & 0xff, to >> shift & 0xff
    mixed = mixed | math.floor(a + (b - a) * share + 0.5) << shift
  end
  return mixed
end

---@param stops integer[]
---@param share number
---@return integer
local function along(stops, share)
  local place = share * (#stops - 1)
  local stop = math.min(math.floor(place), #stops - 2)
  return palette.mix(stops[stop + 1], stops[stop + 2], place - stop)
end

---@param level number from 0 (light) to 1 (dark)
---@return integer
function palette.sequential(level) return along(SEQUENTIAL, level) end

---@param level number from -1 (orange) through 0 (near white) to 1 (blue)
---@return integer
function palette.diverging(level) return along(level < 0 and FALLING or RISING, math.abs(level)) end

---@param colour integer
---@return boolean
function palette.is_dark(colour)
  return 0.299 * (colour >> 16) + 0.587 * (colour >> 8 & 0xff) + 0.114 * (colour & 0xff) < 135
end

---The colour that a role, a series number or "#rrggbb" stands for, if any.
---@param choice any
---@return integer?
function palette.find(choice)
  if math.type(choice) == "integer" then
    return palette.series[(choice - 1) % #palette.series + 1]
  end
  local hex = type(choice) == "string" and choice:match "^#(%x%x%x%x%x%x)$"
  return hex and tonumber(hex, 16) or palette.roles[choice]
end

return palette

-- How findings name times, places and hazards.
local Study = require "sandbox.kernels.dodge.study"
local kit = require "sandbox.kit"

local lists = kit.lists

local words = {}

---@class dodge.Finding: Finding
---@field time number
---@field x number?
---@field y number?
---@field hazard integer? its place in the file's list
---@field pattern string?
---@field width number? of a tight gap
---@field clearance number? likewise

---To the hundredth, without needless zeros.
---@param value number
---@return string
function words.number(value)
  local digits = ("%.2f"):format(value):gsub("%.?0+$", "")
  return digits == "-0" and "0" or digits
end

---@param seconds number
---@return string
function words.time(seconds) return words.number(seconds) .. " s" end

---@param ticks integer
---@return string
function words.duration(ticks) return words.time(ticks / Study.TICKS_PER_SECOND) end

---@param seconds number
---@return integer
function words.ticks(seconds) return math.floor(seconds * Study.TICKS_PER_SECOND + 0.5) end

---Such as "wall twist, hazards[12]".
---@param hazard dodge.Hazard
---@return string
function words.hazard(hazard)
  local place = ("hazards[%d]"):format(hazard.index)
  if not hazard.pattern then return place end
  return ("%s%s, %s"):format(hazard.pattern, hazard.stage and " " .. hazard.stage or "", place)
end

---Completes a finding with its time and place. The complaint is "frustrating" unless it has one.
---@param finding table
---@param event { tick: integer, x: number, y: number }
---@param hazard dodge.Hazard?
---@return dodge.Finding
function words.locate(finding, event, hazard)
  local where = ("%s at (%s, %s)"):format(
    words.duration(event.tick),
    words.number(event.x),
    words.number(event.y)
  )
  return lists.merge({
    complaint = "frustrating",
    where = hazard and ("%s, %s"):format(where, words.hazard(hazard)) or where,
    time = Study.seconds(event.tick),
    x = event.x,
    y = event.y,
    hazard = hazard and hazard.index,
    pattern = hazard and hazard.pattern,
  }, finding)
end

return words

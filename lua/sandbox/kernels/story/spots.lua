-- How a picture names a gate or a condition: by its knot and stitch, its line, and its text.
local kit = require "sandbox.kit"

local lists, text = kit.lists, kit.text

local spots = {}

local LONGEST_QUOTE, LONGEST_LABEL, WIDEST_PAGE = 28, 84, 2000

---Gives the spot of a gate, by its site or its knob's name.
---@param parts story.Parts
---@return fun(name: string): story.Spot
function spots.of_gates(parts)
  local named = {}
  for _, gate in ipairs(parts.describe_gate and parts.gates or {}) do
    named[gate.name] = gate
  end
  return function(name)
    if not named[name] then return { where = name } end
    return parts.describe_gate(named[name])
  end
end

---@param spot story.Spot
---@param room? integer for all of it, which the quote gives way to
---@param is_file_known? boolean
---@return string
function spots.spell(spot, room, is_file_known)
  local line = spot.line
    and (" (%s%d)"):format(is_file_known and "line " or spot.file .. ":", spot.line)
  local place = spot.where .. (line or "")
  local left = math.min(LONGEST_QUOTE, (room or math.maxinteger) - text.width(place) - 3)
  if not spot.text or left < 8 then return place end
  return ('%s "%s"'):format(place, text.clip(text.one_line(spot.text), left))
end

---The axis that names some spots, and a page on which it fits. It names a file that they share.
---@param label string
---@param all story.Spot[]
---@param tests? string[] to follow each
---@return table axis
---@return integer width
function spots.axis(label, all, tests)
  local file = #lists.group(all, function(spot) return spot.file or false end) == 1 and all[1].file
  local names = lists.map(all, function(spot, index)
    local test = tests and "  " .. text.clip(tests[index], LONGEST_QUOTE) or ""
    return spots.spell(spot, LONGEST_LABEL - text.width(test), file and true) .. test
  end)
  local width = 23 * text.width(lists.best(names, text.width) or "")
  return { label = file and label .. ", in " .. file or label, names = names },
    math.max(800, math.min(WIDEST_PAGE, width))
end

return spots

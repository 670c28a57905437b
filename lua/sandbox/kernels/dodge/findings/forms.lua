-- A form is one showing of a pattern: its hazards of one stage, up to a moment when all have gone.
local kit = require "sandbox.kit"

local lists = kit.lists

local forms = {}

---@class dodge.Form
---@field pattern string?
---@field stage string?
---@field hazards dodge.Hazard[] in the order in which they start
---@field ends number

---@param hazards dodge.Hazard[]
---@param duration number
---@return dodge.Form[] forms in the order in which they start; one for each hazard with no pattern
function forms.of(hazards, duration)
  local in_order = lists.filter(hazards, function(hazard) return hazard.at < duration end)
  table.sort(in_order, function(a, b) return a.at < b.at end)
  local all, latest = {}, {}
  for _, hazard in ipairs(in_order) do
    local key = hazard.pattern and ("%s %s"):format(hazard.stage, hazard.pattern) or hazard
    local form = latest[key]
    if not form or hazard.at > form.ends then
      form = { pattern = hazard.pattern, stage = hazard.stage, hazards = {}, ends = 0 }
      latest[key], all[#all + 1] = form, form
    end
    form.hazards[#form.hazards + 1] = hazard
    form.ends = math.max(form.ends, hazard.at + (hazard.count - 1) * hazard.every + hazard.lasts)
  end
  return all
end

---@param all dodge.Form[]
---@return table<integer, dodge.Form> forms by each hazard's place in the file
function forms.by_hazard(all)
  local by_hazard = {}
  for _, form in ipairs(all) do
    for _, hazard in ipairs(form.hazards) do
      by_hazard[hazard.index] = form
    end
  end
  return by_hazard
end

---Means over a form's hazards, so that moving a wall's gap or a bullet changes nothing.
---@param form dodge.Form
---@return { count: integer, speed: number, size: number, x: number, y: number }
local function traits(form)
  local count, speed, area, x, y = 0, 0, 0, 0, 0
  for _, hazard in ipairs(form.hazards) do
    local dx, dy = hazard.velocityX, hazard.velocityY
    speed = speed + hazard.count * math.sqrt(dx * dx + dy * dy)
    if dx == 0 and dy == 0 and hazard.count > 1 then
      dx, dy = hazard.shiftX, hazard.shiftY -- a still pattern runs the way that it repeats
    end
    local length = math.max(math.sqrt(dx * dx + dy * dy), 1e-9)
    x, y = x + hazard.count * dx / length, y + hazard.count * dy / length
    area = area + hazard.count * (math.pi * hazard.radius ^ 2 + hazard.width * hazard.height)
    count = count + hazard.count
  end
  local size = math.sqrt(area / count)
  return { count = count, speed = speed / count, size = size, x = x / count, y = y / count }
end

local NOTICED_SHARE, NOTICED_TURN = 0.05, 0.1 -- the turn is about 6 degrees

---@param before dodge.Form
---@param after dodge.Form
---@return string[] changes of "speed", "direction", "count" and "size"
function forms.changes(before, after)
  local a, b = traits(before), traits(after)
  local function differs(name) return math.abs(b[name] - a[name]) > NOTICED_SHARE * a[name] end
  local changed = {
    speed = differs "speed",
    direction = (b.x - a.x) ^ 2 + (b.y - a.y) ^ 2 > NOTICED_TURN ^ 2
      and (a.speed > 0) == (b.speed > 0), -- setting off is one change, not two
    count = a.count ~= b.count,
    size = differs "size",
  }
  local names = { "speed", "direction", "count", "size" }
  return lists.filter(names, function(name) return changed[name] end)
end

return forms

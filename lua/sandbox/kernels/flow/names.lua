-- What a level is called. Files and options use its label, which is L4 for the fourth row of a
-- table that names no levels. Messages and pictures use its own number, if it has one: level 9.
local kit = require "sandbox.kit"

local lists, null, text = kit.lists, kit.null, kit.text

local names = {}

---The headings of a column that tells levels apart, most likely first.
names.HEADINGS = {}
for heading in
  ([[level,stage,lv,lvl,level id,level_id,level no,level no.,level number,level_number,
stage id,stage_id,stage no,stage number,no,no.,number,№,关卡,关卡号,关卡编号,关卡id,关数,等级,编号,序号,
關卡,レベル,ステージ,레벨,스테이지,уровень,nivel,niveau]]):gmatch "[^,\n]+"
do
  table.insert(names.HEADINGS, heading)
end

---Names under another heading, such as 关卡: one of the first two columns, if it gives each level a
---text of its own.
---@param frame Frame
---@param taken table<string, any> the headings that mean something else
---@return string[]?
local function find_texts(frame, taken)
  for position, heading in ipairs(frame:names()) do
    local labels = position <= 2 and not taken[heading] and frame:raw(heading):labels()
    if labels and #labels == #frame then
      return lists.map(
        frame:column(heading),
        function(name) return kit.controls.shown(tostring(name)) end
      )
    end
  end
end

---Each level's id, or else its name, or else "L" and its row; nothing if no level has either.
---@param frame Frame
---@param origin input.Origin
---@param taken table<string, any>
---@return string[]?
function names.read_labels(frame, origin, taken)
  local ids = origin.headings.id and frame:column "id" or {}
  local texts = origin.headings.name and frame:column "name"
    or #ids == 0 and find_texts(frame, taken)
    or {}
  local labels, has_any = {}, false
  for index = 1, math.max(#ids, #texts) do
    local label = ids[index] ~= null and ids[index] or texts[index] ~= null and texts[index]
    has_any = has_any or label
    labels[index] = label or ("L" .. index)
  end
  return has_any and labels or nil
end

---The levels' own numbers, unless those only count the rows. One with none has its label.
---@param frame Frame
---@return string[]?
function names.read_numbers(frame)
  local present = {}
  for _, heading in ipairs(frame:names()) do
    present[kit.input.fold(heading)] = not frame:raw(heading):labels() and heading or nil
  end
  local heading = lists.find(names.HEADINGS, function(one) return present[kit.input.fold(one)] end)
  local numbers = heading and frame:column(present[kit.input.fold(heading)]) or {}
  if not lists.find(numbers, function(number, row) return number ~= row and number ~= null end) then
    return nil
  end
  local texts = lists.map(
    numbers,
    function(number, row) return number == null and "L" .. row or text.exact(number) end
  )
  return #lists.distinct(texts) == #texts and texts or nil
end

---@param curve Levels
---@param index integer
---@return string
function names.label(curve, index) return curve.labels and curve.labels[index] or "L" .. index end

---@param curve Levels
---@param index integer
---@return string
function names.shown(curve, index)
  local label, number = names.label(curve, index), curve.numbers and curve.numbers[index]
  return number and number ~= label and "level " .. number or label
end

---A `where` of findings as a message says it: "L3 to L4" is "level 7 to level 9".
---@param curve Levels
---@return (fun(where: string): string)?
function names.translator(curve)
  local function shown(row) return names.shown(curve, math.tointeger(tonumber(row)) or 1) end
  return curve.numbers
    and function(where)
      local levels, rest = where:match "^([^(]*)(.*)$"
      return levels:gsub("L(%d+)", shown) .. rest
    end
end

return names

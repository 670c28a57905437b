-- Calls that the calculator cannot take as they are written, mostly since they are about where
-- ranges lie. Every cell that a formula may read must be known before it runs.
local address = require "sandbox.input.book.address"
local lists = require "sandbox.base.lists"

---Each is given a call whose arguments are resolved. It changes it, or gives a tree in its place.
---@type table<string, fun(call: formula.Tree, at: formula.Context): formula.Tree?>
local calls = {}

local function constant(value) return { type = "value", value = value } end
local function failed(name) return { type = "error", value = name } end

---@param at formula.Context
---@param cause string
---@param reads_anywhere boolean?
---@return formula.Tree
local function refuse(at, cause, reads_anywhere)
  at.cause, at.reads_anywhere = at.cause or cause, at.reads_anywhere or reads_anywhere
  return failed "#VALUE!"
end

---@return formula.Area
local function area(sheet, top, left, bottom, right)
  return {
    type = "area",
    sheet = sheet,
    top = math.min(top, bottom),
    left = math.min(left, right),
    bottom = math.max(top, bottom),
    right = math.max(left, right),
  }
end

---ROW, COLUMN, ROWS and COLUMNS ask where a range is, so they do not depend on what it holds.
local function position(call, at)
  local range = call[1] or area(at.sheet, at.row, at.column, at.row, at.column)
  if range.type ~= "area" then
    refuse(at, call.name .. " is given no plain range")
    return nil
  end
  local is_down = call.name:find "^ROW"
  local first, last = is_down and range.top or range.left, is_down and range.bottom or range.right
  if call.name:find "S$" then return constant(last - first + 1) end
  if first == last then return constant(first) end
  return { type = "sequence", first = first, last = last, is_down = is_down ~= nil }
end
calls.ROW, calls.COLUMN, calls.ROWS, calls.COLUMNS = position, position, position, position

---The range to add up takes its size from the range that is tested.
local function resize(call)
  local tested, added = call[1], call[3]
  if not (added and tested.type == "area" and added.type == "area") then return end
  local bottom, right =
    added.top + tested.bottom - tested.top, added.left + tested.right - tested.left
  call[3] = area(added.sheet, added.top, added.left, bottom, right)
end
calls.SUMIF, calls.AVERAGEIF = resize, resize

function calls.IF(call)
  for side = 2, 3 do
    if call[side] and call[side].type == "omitted" then call[side] = constant(0) end
  end
  if #call == 2 then call[3] = constant(false) end
end

function calls.XLOOKUP(call)
  if call[4] and call[4].type == "omitted" then call[4] = failed "#N/A" end
end

function calls.TEXT(call, at)
  local format = call[2] and call[2].type == "value" and tostring(call[2].value) or ""
  local whole, fraction = format:match "^([#0,]*[#0])(%.?0*#*)%%?$"
  if not whole or fraction == "." or #format > 15 or whole:find "^," then
    refuse(at, 'we know TEXT only with a fixed format of digits, such as "#,##0.0" or "0%"')
  end
end

-- The argument from which each of these picks a part.
local PICKS_FROM = { INDEX = 1, XLOOKUP = 3, OFFSET = 1, [":"] = 1 }

---@param tree formula.Tree
---@return formula.Area? range that holds whatever part the tree may pick
local function bounds(tree)
  local within = tree.type == "call" and tree[PICKS_FROM[tree.name]]
  return within and bounds(within) or tree.type == "area" and tree or nil --[[@as formula.Area?]]
end

calls[":"] = function(call, at)
  local a, b = bounds(call[1]), bounds(call[2])
  if not (a and b and a.sheet == b.sheet) then
    return lists.find(call, function(side) return side.type == "error" end)
      or refuse(at, "we cannot tell where one of its ranges ends", true)
  end
  local top, left = math.min(a.top, b.top), math.min(a.left, b.left)
  local both = area(a.sheet, top, left, math.max(a.bottom, b.bottom), math.max(a.right, b.right))
  if a == call[1] and b == call[2] then return both end
  table.insert(call, 1, both)
end

---The value of a tree that reads no cell and only adds, subtracts or joins, such as "A"&ROW()-1.
---@param tree formula.Tree
---@return integer|string|nil
local function fixed_value(tree)
  if tree.type == "value" then
    return type(tree.value) == "string" and tree.value
      or math.type(tree.value) and math.tointeger(tree.value)
      or nil
  end
  local a = tree.type == "call" and #tree == 2 and fixed_value(tree[1])
  local b = a and fixed_value(tree[2])
  if b and tree.name == "CONCATENATE" then return a .. b end
  if not (b and math.type(a) and math.type(b)) then return nil end
  return tree.name == "+" and a + b or tree.name == "-" and a - b or nil
end

function calls.INDIRECT(call, at)
  local written = #call == 1 and fixed_value(call[1])
  local name, rest = address.split(type(written) == "string" and written or "")
  local workbook, range = at.resolver.workbook, address.range(rest)
  local tab = not name and at.sheet or workbook:find(name or "")
  if not (range and tab) then
    return refuse(at, "we cannot tell which cells INDIRECT reads", true)
  end
  return area(workbook:open_tab(tab), range.top, range.left, range.bottom, range.right)
end

---The rows, or the columns, that an OFFSET may reach.
---@param start integer
---@param shift formula.Tree
---@param size formula.Tree
---@param limit integer
---@return integer first
---@return integer last
---@return boolean is_fixed
local function reach(start, shift, size, limit)
  local by, count = math.tointeger(fixed_value(shift)), math.tointeger(fixed_value(size))
  if not by or by < 1 - start or by > limit - start then return 1, limit, false end
  local is_fixed = count ~= nil and count >= 1 and count <= limit - start - by + 1
  return start + by, is_fixed and start + by + count - 1 or limit, is_fixed
end

---Its range becomes all that it may reach, and that range's old corner two more arguments.
function calls.OFFSET(call, at)
  local from = call[1]
  if #call < 3 or #call > 5 or from.type ~= "area" then
    return from and from.type == "error" and from
      or refuse(at, "OFFSET is given no plain range", true)
  end
  for index, otherwise in ipairs { 0, 0, from.bottom - from.top + 1, from.right - from.left + 1 } do
    local given = call[index + 1]
    call[index + 1] = given and given.type ~= "omitted" and given or constant(otherwise)
  end
  local top, bottom, has_fixed_rows = reach(from.top, call[2], call[4], address.ROWS)
  local left, right, has_fixed_columns = reach(from.left, call[3], call[5], address.COLUMNS)
  call[1] = area(from.sheet, top, left, bottom, right)
  if has_fixed_rows and has_fixed_columns then return call[1] end
  call[6], call[7] = constant(from.top), constant(from.left)
end

return { calls = calls, area = area, failed = failed, refuse = refuse }

-- A formula as it stands in one cell: references, names and table columns become areas of sheets.
local address = require "sandbox.input.book.address"
local encoding = require "sandbox.native.encoding"
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.formula"
local parse = require "sandbox.input.book.formula.parse"

local MOST_PARTS = 100000 -- names that use other names twice could multiply without end
local DEEPEST_NAME = 32

-- What these read cannot be told from their arguments.
local READS_ANYWHERE = { INDIRECT = true, OFFSET = true, ANCHORARRAY = true }

---@class formula.Area: book.Range, formula.Tree
---@field sheet book.Sheet

---What is known of one cell's formula.
---@class formula.Reading
---@field tree formula.Tree
---@field areas formula.Area[] all that it reads
---@field cause string? why we cannot compute it
---@field reads_anywhere boolean? whether it may read other cells too
---@field draws boolean? whether it has a random function
---@field is_array boolean

---@class formula.Context: formula.Reading
---@field resolver formula.Resolver
---@field sheet book.Sheet
---@field row integer
---@field column integer
---@field top integer the cell that the text was written for
---@field left integer
---@field parts integer
---@field depth integer

---@class formula.Resolver
---@field workbook book.Workbook
---@field trees table<string, formula.Tree|false> by text
---@field tabs table<string, book.Tab|false> by name as written
---@field names table<string, string> formulas, by sheet and folded name
---@field lists book.ListObject[]?
local Resolver = {}
Resolver.__index = Resolver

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

---@param self formula.Resolver
---@param text string?
---@return formula.Tree|false
local function parsed(self, text)
  if text and self.trees[text] == nil then self.trees[text] = parse(text) or false end
  return self.trees[text] or false
end

---@param self formula.Resolver
---@param name string
---@return book.Sheet?
local function sheet_named(self, name)
  if self.tabs[name] == nil then self.tabs[name] = self.workbook:find(name) or false end
  return self.tabs[name] and self.workbook:open_tab(self.tabs[name]) or nil
end

---@type table<string, fun(tree: formula.Tree, at: formula.Context): formula.Tree>
local by_type = {}

---@param tree formula.Tree
---@param at formula.Context
---@return formula.Tree
local function resolve(tree, at)
  at.parts = at.parts + 1
  if at.parts > MOST_PARTS then return refuse(at, "its names make it too long", true) end
  return by_type[tree.type] and by_type[tree.type](tree, at) or tree
end

function by_type.reference(tree, at)
  local sheet = tree.sheet and sheet_named(at.resolver, tree.sheet) or not tree.sheet and at.sheet
  if not sheet then
    return tree.sheet:find ":" and refuse(at, "it reads a span of sheets", true) or failed "#REF!"
  end
  local corners, fixed = tree.corners, tree.fixed
  local down, across = at.row - at.top - 1, at.column - at.left - 1
  return area(
    sheet,
    fixed[1] and corners[1] or (corners[1] + down) % address.ROWS + 1,
    fixed[2] and corners[2] or (corners[2] + across) % address.COLUMNS + 1,
    fixed[3] and corners[3] or (corners[3] + down) % address.ROWS + 1,
    fixed[4] and corners[4] or (corners[4] + across) % address.COLUMNS + 1
  )
end

---@param at formula.Context
---@param name string? nothing for the table that the cell is in
---@return book.ListObject?
local function list_named(at, name)
  local resolver = at.resolver
  resolver.lists = resolver.lists or resolver.workbook:list_objects()
  return lists.find(resolver.lists, function(list)
    if name then return encoding.fold(list.name) == encoding.fold(name) end
    local is_inside = at.row >= list.top and at.row <= list.bottom
    return list.sheet == at.sheet.name
      and is_inside
      and at.column >= list.left
      and at.column <= list.right
  end)
end

function by_type.columns(tree, at)
  local list, rows = list_named(at, tree.name), tree.rows
  if not list then return failed "#REF!" end
  local top, bottom = list.top + list.header_rows, list.bottom - list.total_rows
  if rows["#this row"] then
    if at.row < top or at.row > bottom then return failed "#VALUE!" end
    top, bottom = at.row, at.row
  elseif next(rows) then
    local has_data = rows["#all"] or rows["#data"]
    top, bottom =
      (rows["#all"] or rows["#headers"]) and list.top or has_data and top or bottom + 1,
      (rows["#all"] or rows["#totals"]) and list.bottom or has_data and bottom or top - 1
  end
  local folded, ends = lists.map(list.headings, encoding.fold), { 1, #list.headings }
  for side, heading in ipairs { tree.headings[1], tree.headings[#tree.headings] } do
    ends[side] = lists.index_of(folded, encoding.fold(heading))
  end
  if not (ends[1] and ends[2]) or top > bottom then return failed "#REF!" end
  return area(
    sheet_named(at.resolver, list.sheet),
    top,
    list.left + ends[1] - 1,
    bottom,
    list.left + ends[2] - 1
  )
end

-- A relative reference in a name is written as seen from A1.
function by_type.name(tree, at)
  local names, folded = at.resolver.names, encoding.fold(tree.name)
  local text = names[encoding.fold(tree.sheet or at.sheet.name) .. "!" .. folded]
    or names["!" .. folded]
  if not text then
    local whole = { name = tree.name, rows = {}, headings = {} }
    return list_named(at, tree.name) and by_type.columns(whole, at) or failed "#NAME?"
  end
  local meaning = parsed(at.resolver, text)
  if not meaning or at.depth == DEEPEST_NAME then
    return refuse(at, ("we cannot read the name %s"):format(tree.name), true)
  end
  local top, left = at.top, at.left
  at.top, at.left, at.depth = 1, 1, at.depth + 1
  local resolved = resolve(meaning, at)
  at.top, at.left, at.depth = top, left, at.depth - 1
  return resolved
end

function by_type.unsupported(tree, at)
  refuse(at, tree.cause)
  return by_type.call(lists.merge(tree, { name = "SUM" }), at)
end

-- Calls that need more than their arguments resolved. Each may give another tree in their place.
---@type table<string, fun(call: formula.Tree, at: formula.Context): formula.Tree?>
local special = {}

---ROW, COLUMN, ROWS and COLUMNS ask where a range is, so they do not depend on what it holds.
local function position(call, at)
  local range = call[1] or area(at.sheet, at.row, at.column, at.row, at.column)
  if range.type ~= "area" then return refuse(at, call.name .. " is given no plain range", true) end
  local is_down = call.name:find "^ROW"
  local first, last = is_down and range.top or range.left, is_down and range.bottom or range.right
  if call.name:find "S$" then return { type = "value", value = last - first + 1 } end
  return { type = "sequence", first = first, last = last, is_down = is_down ~= nil }
end
special.ROW, special.COLUMN, special.ROWS, special.COLUMNS = position, position, position, position

---The range to add up takes its size from the range that is tested.
local function resize(call)
  local tested, added = call[1], call[3]
  if not (added and tested.type == "area" and added.type == "area") then return end
  local bottom, right =
    added.top + tested.bottom - tested.top, added.left + tested.right - tested.left
  call[3] = area(added.sheet, added.top, added.left, bottom, right)
end
special.SUMIF, special.AVERAGEIF = resize, resize

function special.IF(call)
  for side = 2, 3 do
    if call[side] and call[side].type == "omitted" then
      call[side] = { type = "value", value = 0 }
    end
  end
  if #call == 2 then call[3] = { type = "value", value = false } end
end

function special.XLOOKUP(call)
  if call[4] and call[4].type == "omitted" then call[4] = failed "#N/A" end
end

---@param tree formula.Tree
---@return formula.Area? range that holds whatever part the tree may pick
local function bounds(tree)
  local within = tree.type == "call" and tree[({ INDEX = 1, XLOOKUP = 3, [":"] = 1 })[tree.name]]
  return within and bounds(within) or tree.type == "area" and tree or nil
end

special[":"] = function(call, at)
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

function by_type.call(tree, at)
  local name = tree.name --[[@as string]]
  local call = { type = "call", name = name, is_enclosed = tree.is_enclosed }
  local known = native.functions[name]
  if not (known or special[name] or native.operators[name] or name == "SINGLE") then
    refuse(at, ("we do not know the function %s"):format(name), READS_ANYWHERE[name])
  end
  at.draws = at.draws or known and known.gives == "chance"
  for index, argument in ipairs(tree) do
    call[index] = resolve(argument, at)
  end
  return special[name] and special[name](call, at) or call
end

---@param tree formula.Tree
---@param areas formula.Area[]
local function collect(tree, areas)
  if tree.type == "area" then areas[#areas + 1] = tree end
  for _, part in ipairs(tree) do
    collect(part, areas)
  end
end

---@param workbook book.Workbook
---@return formula.Resolver
function Resolver.new(workbook)
  local names = {}
  for _, one in ipairs(workbook.names) do
    names[encoding.fold(one.sheet or "") .. "!" .. encoding.fold(one.name)] = one.formula
  end
  local trees = setmetatable({}, { __mode = "v" })
  return setmetatable({ workbook = workbook, trees = trees, tabs = {}, names = names }, Resolver)
end

---@param sheet book.Sheet
---@param row integer
---@param column integer
---@param stored? book.StoredFormula the cell's own by default
---@return formula.Reading
function Resolver:read(sheet, row, column, stored)
  stored = stored or sheet.cells:formula(row, column) --[[@as book.StoredFormula]]
  local at = {
    resolver = self,
    sheet = sheet,
    row = row,
    column = column,
    top = stored.top,
    left = stored.left,
    parts = 0,
    depth = 0,
    areas = {},
    is_array = stored.kind == "array",
  } --[[@as formula.Context]]
  if stored.kind ~= "plain" then
    at.row, at.column = stored.top, stored.left
  end
  if stored.kind == "data_table" then
    refuse(at, "it is part of a what-if data table", true)
  elseif stored.top ~= stored.bottom or stored.left ~= stored.right then
    refuse(at, "it is an array formula that fills several cells")
  end
  local tree = parsed(self, stored.text)
  at.tree = tree and resolve(tree, at) or refuse(at, "we cannot read its formula", true)
  collect(at.tree, at.areas)
  return at
end

return Resolver

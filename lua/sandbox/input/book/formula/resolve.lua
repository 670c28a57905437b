-- A formula as it stands in one cell: references, names and table columns become areas of sheets.
local address = require "sandbox.input.book.address"
local encoding = require "sandbox.native.encoding"
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.formula"
local parse = require "sandbox.input.book.formula.parse"
local rewrite = require "sandbox.input.book.formula.rewrite"

local MOST_PARTS = 100000 -- names that use other names twice could multiply without end
local DEEPEST_NAME = 32

local area, failed, refuse = rewrite.area, rewrite.failed, rewrite.refuse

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
---@field trees table<string, formula.Tree|false> of defined names, by text
---@field patterns table<integer, formula.Pattern> by sheet and column
---@field names table<string, string> formulas, by sheet and folded name
---@field lists book.ListObject[]?
local Resolver = {}
Resolver.__index = Resolver

---@param self formula.Resolver
---@param text string?
---@return formula.Tree|false
local function parsed(self, text)
  if text and self.trees[text] == nil then self.trees[text] = parse(text) or false end
  return self.trees[text] or false
end

---A parsed formula, and the cell that it was written for.
---@class formula.Pattern: book.StoredFormula
---@field tree formula.Tree?
---@field rows { first: integer, last: integer, number: integer }[]

---@param pattern formula.Pattern
---@param stored book.StoredFormula
---@return boolean is_copy whether copying the pattern up or down gives that formula
local function gives(pattern, stored)
  local text, from, pieces = pattern.text or "", 1, {}
  if pattern.id == stored.id or pattern.left ~= stored.left then return pattern.id == stored.id end
  for index, row in ipairs(pattern.rows) do
    local number = row.number + stored.top - pattern.top
    if number < 1 or number > address.ROWS then return false end
    pieces[index], from = text:sub(from, row.first - 1) .. number, row.last + 1
  end
  return table.concat(pieces) .. text:sub(from) == stored.text
end

---Most formulas are copies of the last one that was read in their column, and need no parsing.
---@param self formula.Resolver
---@param sheet book.Sheet
---@param stored book.StoredFormula
---@return formula.Pattern
local function pattern_of(self, sheet, stored)
  local column = sheet.position << 15 | stored.left
  if not (self.patterns[column] and gives(self.patterns[column], stored)) then
    local pattern = stored --[[@as formula.Pattern]]
    pattern.tree, pattern.rows = parse(stored.text)
    self.patterns[column] = pattern
  end
  return self.patterns[column]
end

---@param self formula.Resolver
---@param name string
---@return book.Sheet?
local function sheet_named(self, name)
  local tab = self.workbook:find(name)
  return tab and self.workbook:open_tab(tab)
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

---SUM(First:Last!A1) has an argument for each sheet of the span.
---@param tree formula.Tree
---@param at formula.Context
---@return formula.Tree[]
local function over_sheets(tree, at)
  local workbook, found = at.resolver.workbook, {}
  local first, last = (tree.type == "reference" and tree.sheet or ""):match "^(.*):(.*)$"
  first, last = first and workbook:find(first), last and workbook:find(last)
  if not (first and last) then return { tree } end
  for position = first.position, last.position do
    found[#found + 1] = lists.merge(tree, { sheet = workbook.tabs[position].name })
  end
  return found
end

function by_type.call(tree, at)
  local name = tree.name --[[@as string]]
  local call = { type = "call", name = name, is_enclosed = tree.is_enclosed }
  local known = native.functions[name]
  if not (known or rewrite.calls[name] or native.operators[name] or name == "SINGLE") then
    refuse(at, ("we do not know the function %s"):format(name), name == "ANCHORARRAY")
  end
  at.draws = at.draws or known and known.gives == "chance"
  for _, argument in ipairs(tree) do
    if argument.sheet and known and known.signature == "*r" then
      for _, one in ipairs(over_sheets(argument, at)) do
        call[#call + 1] = resolve(one, at)
      end
    else
      call[#call + 1] = resolve(argument, at)
    end
  end
  return rewrite.calls[name] and rewrite.calls[name](call, at) or call
end

---@param tree formula.Tree
---@param areas formula.Area[]
local function collect(tree, areas)
  if tree.type == "area" then
    areas[#areas + 1] = tree --[[@as formula.Area]]
  end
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
  return setmetatable({ workbook = workbook, trees = {}, patterns = {}, names = names }, Resolver)
end

---@param sheet book.Sheet
---@param row integer
---@param column integer
---@param stored? book.StoredFormula the cell's own by default
---@return formula.Reading
function Resolver:read(sheet, row, column, stored)
  stored = stored or sheet.cells:formula(row, column) --[[@as book.StoredFormula]]
  local pattern = pattern_of(self, sheet, stored)
  ---@type any
  local at = {
    resolver = self,
    sheet = sheet,
    row = row,
    column = column,
    top = pattern.top,
    left = stored.left,
    parts = 0,
    depth = 0,
    areas = {},
    is_array = stored.kind == "array",
  }
  if stored.kind ~= "plain" then
    at.row, at.column = stored.top, stored.left
  end
  if stored.kind == "data_table" then
    refuse(at, "it is part of a what-if data table", true)
  elseif stored.top ~= stored.bottom or stored.left ~= stored.right then
    refuse(at, "it is an array formula that fills several cells")
  end
  at.tree = pattern.tree and resolve(pattern.tree, at)
    or refuse(at, "we cannot read its formula", true)
  collect(at.tree, at.areas)
  return at
end

return Resolver

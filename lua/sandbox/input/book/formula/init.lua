-- A workbook's formulas, compiled once and run in C. Only what the inputs or chance feed is
-- computed; the rest keeps its saved value.
--
-- The saved values are the test: a formula that gives another value is faulty, like one that we
-- cannot compute, and so is all that it feeds. Whoever needs a faulty cell is refused.
local Graph = require "sandbox.input.book.formula.graph"
local Image = require "sandbox.input.book.formula.image"
local address = require "sandbox.input.book.address"
local emit = require "sandbox.input.book.formula.emit"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.formula"
local text = require "sandbox.base.text"

local MOST_PLACES = 50000000
local PRECISION = 1e-12
local NO_NODE = 0xFFFFFFFF

---@class formula.Program
---@field workbook book.Workbook
---@field inputs formula.Node[]
---@field outputs formula.Node[]
---@field kernel Kernel
---@field package words table<string|boolean, integer> their places
local Program = {}
Program.__index = Program

---Calls `visit` with each cell that a node stands for and that holds something.
---@param node formula.Node
---@param visit fun(sheet: book.Sheet, row: integer, column: integer, value: any, kind: book.Kind)
local function each_cell(node, visit)
  local part, sheet = node.part, node.sheet
  if not part then
    return visit(sheet, node.row, node.column, sheet.cells:get(node.row, node.column))
  end
  for row, column, value, kind in sheet.cells:each(part.top, part.left, part.bottom, part.right) do
    visit(sheet, row, column, value, kind)
  end
end

---Gives each sheet a block that reaches its last needed cell, and puts the saved values in it.
---@param image formula.Builder
---@param graph formula.Graph
---@param name string the file's
local function lay_out(image, graph, name)
  local sheets, rows, columns = {}, {}, {}
  local function reach(sheet, row, column, _, kind)
    if not rows[sheet] then
      sheets[#sheets + 1], rows[sheet], columns[sheet] = sheet, 0, 0
    end
    if kind and row > rows[sheet] then rows[sheet] = row end
    if kind and column > columns[sheet] then columns[sheet] = column end
  end
  for _, input in ipairs(graph.inputs) do
    reach(input.sheet, input.row, input.column, nil, "number")
  end
  for _, node in ipairs(graph.order) do
    each_cell(node, reach)
  end
  for _, sheet in ipairs(sheets) do
    image.sheets[sheet] = image:block(rows[sheet], columns[sheet])
    if image.value_count > MOST_PLACES then
      local corner = address.cell(rows[sheet], columns[sheet], sheet.name)
      fail.input(
        name,
        "formulas reach as far as %s, past the limit of %s; move them closer to A1",
        corner,
        text.count(MOST_PLACES, "cell")
      )
    end
  end
  local function copy(sheet, row, column, value, kind)
    if kind == "error" then value = Image.error(value) end
    if kind then image.constants[image:at(image.sheets[sheet], row, column)] = value end
  end
  for _, node in ipairs(graph.order) do
    each_cell(node, copy)
    if not node.part then node.place = image:at(image.sheets[node.sheet], node.row, node.column) end
  end
end

---@param node formula.Node
---@return formula.Fault?
local function inherited_fault(node)
  for _, source in ipairs(node.sources) do
    if source.is_live and source.fault then return source.fault end
  end
end

---The nodes to compute, by how many steps lead up to each. Neighbours then do not wait for each
---other, and the processor works on several at once.
---@param graph formula.Graph
---@return formula.Node[]
local function by_depth(graph)
  local depths, layers, nodes = {}, {}, {}
  for _, node in ipairs(graph.order) do
    if node.is_live and not node.input then
      local depth = 1
      for _, source in ipairs(node.sources) do
        depth = math.max(depth, (depths[source] or 0) + 1)
      end
      depths[node], layers[depth] = depth, layers[depth] or {}
      table.insert(layers[depth], node)
    end
  end
  for _, layer in ipairs(layers) do
    lists.append(nodes, layer)
  end
  return nodes
end

---The inputs, chance, and then each node that is computed.
---@param graph formula.Graph
---@return formula.Node[]
local function live_nodes(graph)
  local chance = { dependents = lists.filter(graph.order, function(node) return node.draws end) }
  local nodes = lists.join(graph.inputs, { chance }, by_depth(graph))
  for index, node in ipairs(nodes) do
    node.index = index - 1
  end
  return nodes
end

---@param image formula.Builder
---@param graph formula.Graph
local function write_nodes(image, graph)
  local nodes, dependents = {}, {}
  for _, node in ipairs(live_nodes(graph)) do
    nodes[#nodes + 1], nodes[#nodes + 2], nodes[#nodes + 3] =
      image:length(), #dependents, node.place or 0
    node.fault = node.fault or node.sources and inherited_fault(node)
    if node.is_formula and not node.fault then
      local cause = emit(image, node, graph.resolver:read(node.sheet, node.row, node.column))
      node.fault = cause and { cell = node, cause = cause }
    end
    for _, dependent in ipairs(node.dependents or {}) do
      if (dependent.index or 0) > node.index then dependents[#dependents + 1] = dependent.index end
    end
  end
  lists.append(nodes, { image:length(), #dependents, 0 })
  image.nodes, image.dependents, image.input_count = nodes, dependents, #graph.inputs
  image.output_places = lists.pluck(graph.outputs, "place")
  image.output_nodes = lists.map(graph.outputs, function(node) return node.index or NO_NODE end)
end

---Where a difference of two numbers leaves almost nothing, its last digits are those of the two.
---@param self formula.Program
---@param node formula.Node
---@param ours number
---@param saved number
---@return boolean
local function numbers_agree(self, node, ours, saved)
  local gap = math.abs(ours - saved + 0.0)
  if gap <= PRECISION * math.abs(saved) then return true end
  return lists.find(node.sources, function(source)
    local value = source.place and self:value(source)
    return gap <= PRECISION / 100 * math.abs(math.type(value) and value or 1)
  end) ~= nil
end

---@param self formula.Program
---@param node formula.Node
---@return formula.Fault?
local function mismatch(self, node)
  local saved, kind = node.sheet.cells:get(node.row, node.column)
  if kind == "unsaved" or node.is_random then return nil end
  local ours, is_error = self:value(node)
  if type(ours) == "boolean" and math.type(saved) then ours = ours and 1 or 0 end
  -- Programs differ in which error they name, but each makes a metric undefined.
  if ours == saved or is_error and kind == "error" then return nil end
  if math.type(ours) and math.type(saved) and numbers_agree(self, node, ours, saved) then
    return nil
  end
  local cause = ("its saved value is %s, but we compute %s"):format(
    text.describe(saved),
    text.describe(ours)
  )
  return { cell = node, cause = cause, is_mismatch = true }
end

---@param workbook book.Workbook
---@param wishes formula.Wishes no input may hold a formula
---@return formula.Program
function Program.compile(workbook, wishes)
  local graph, image = Graph.trace(workbook, wishes), Image.new()
  for _, node in ipairs(graph.order) do
    if not node.is_live then node.fault = nil end
  end
  lay_out(image, graph, workbook.name)
  write_nodes(image, graph)
  local words = {}
  for _, word in ipairs(wishes.words or {}) do
    words[word] = image:constant(word)
  end
  local self = setmetatable({
    workbook = workbook,
    inputs = graph.inputs,
    outputs = graph.outputs,
    words = words,
    kernel = native.calculator(image),
  }, Program)
  for _, node in ipairs(graph.order) do
    if node.is_live and not node.fault then
      node.fault = inherited_fault(node) or node.is_formula and mismatch(self, node) or nil
    end
  end
  return self
end

---@param input formula.Node
---@param value number|string|boolean a number, or one of the wishes' `words`
function Program:set(input, value)
  local place = self.words[value]
  local number = not place and value or nil --[[@as number?]]
  native.set(self.kernel, input.input, number, place)
end

---Draws every random number again.
---@param seed integer
function Program:roll(seed) native.roll(self.kernel, seed) end

---@param node formula.Node
---@return any value
---@return boolean is_error then the value is the error's name
function Program:value(node) return native.get(self.kernel, node.place) end

---@param cell book.Cell
---@return string place such as "game.xlsx: units!C7"
function Program:place(cell)
  return ("%s: %s"):format(self.workbook.name, address.cell(cell.row, cell.column, cell.sheet.name))
end

---Refuses a cell that cannot be computed.
---@param node formula.Node
function Program:check(node)
  local fault = node.fault
  if not fault then return end
  local remedy = fault.is_mismatch
      and "recalculate and save the workbook, or else write the formula another way"
    or "write it another way, or paste its value over it"
  if fault.is_mismatch and self.workbook.rounds_as_shown then
    remedy = 'turn off "Set precision as displayed", and save the workbook'
  end
  local needed = fault.cell ~= node
    and (", which %s needs"):format(address.cell(node.row, node.column, node.sheet.name))
  fail.input(
    self:place(fault.cell),
    "cannot compute this formula%s: %s; %s",
    needed or "",
    fault.cause,
    remedy
  )
end

---Calls `visit` with each input that feeds a node. Passes over the nodes in `seen`, and adds to it.
---@param node formula.Node
---@param seen table<formula.Node, true>
---@param visit fun(input: formula.Node)
function Program.each_source(node, seen, visit)
  local waiting = { node }
  while #waiting > 0 do
    local next_node = table.remove(waiting)
    if next_node.is_fed and not seen[next_node] then
      seen[next_node] = true
      if next_node.input then visit(next_node) end
      lists.append(waiting, next_node.sources)
    end
  end
end

---Every cell of a workbook that has a formula.
---@param workbook book.Workbook
---@return book.Cell[]
function Program.formula_cells(workbook)
  local found = {}
  for _, tab in ipairs(workbook.tabs) do
    local sheet = workbook:open_tab(tab)
    for row, column, _, _, is_formula in sheet.cells:each() do
      if is_formula then found[#found + 1] = { sheet = sheet, row = row, column = column } end
    end
  end
  return found
end

return Program

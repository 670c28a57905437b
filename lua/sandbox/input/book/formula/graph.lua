-- What some cells depend on, and which of those cells a change of the inputs reaches.
-- Nothing here recurses, since a chain of formulas may be as long as a sheet.
local Resolver = require "sandbox.input.book.formula.resolve"
local lists = require "sandbox.base.lists"

local STRETCH = 16 -- rows
local NONE = {}

---@class book.Cell
---@field sheet book.Sheet
---@field row integer
---@field column integer

---Why a cell cannot be computed.
---@class formula.Fault
---@field cell book.Cell where the trouble starts
---@field cause string
---@field is_mismatch boolean? whether it is that our value differs from the saved one

---A cell, or a range of several.
---@class formula.Node: book.Cell
---@field part formula.Area? for a range, its cells that its first source does not cover
---@field is_formula boolean?
---@field sources formula.Node[]? those that it reads; a range lists only formulas and inputs
---@field dependents formula.Node[]?
---@field input integer? its place among the inputs, from 0
---@field draws boolean? whether it has a random function
---@field reads_anywhere boolean?
---@field is_fed boolean? whether an input or chance feeds it
---@field is_random boolean? whether chance does
---@field is_live boolean? whether the program computes it, or takes it as an input
---@field fault formula.Fault?
---@field is_open boolean? while its sources are being traced
---@field index integer? among the program's nodes
---@field place integer? among the program's values

---@class formula.Graph
---@field resolver formula.Resolver
---@field inputs formula.Node[]
---@field outputs formula.Node[]
---@field order formula.Node[] every node, after its sources
---@field package cells table<book.Sheet, table<integer, formula.Node>>
---@field package ranges table<string, formula.Node>
---@field package empty_inputs formula.Node[]
---@field package takes_all boolean whether every typed number is an input
local Graph = {}

---@param graph formula.Graph
---@param sheet book.Sheet
---@return table<integer, formula.Node>
local function nodes_on(graph, sheet)
  graph.cells[sheet] = graph.cells[sheet] or {}
  return graph.cells[sheet]
end

---@param graph formula.Graph
---@param sheet book.Sheet
---@param row integer
---@param column integer
---@return formula.Node
local function cell_node(graph, sheet, row, column)
  local known, key = nodes_on(graph, sheet), row << 15 | column
  if not known[key] then
    local _, kind, is_formula = sheet.cells:get(row, column)
    known[key] = { sheet = sheet, row = row, column = column, is_formula = is_formula }
    if graph.takes_all and kind == "number" and not is_formula then
      table.insert(graph.inputs, known[key])
    end
  end
  return known[key]
end

---@param graph formula.Graph
---@param area formula.Area
---@return formula.Node
local function area_node(graph, area)
  if area.top == area.bottom and area.left == area.right then
    return cell_node(graph, area.sheet, area.top, area.left)
  end
  local key = ("%d %d %d %d %d"):format(
    area.sheet.position,
    area.top,
    area.left,
    area.bottom,
    area.right
  )
  graph.ranges[key] = graph.ranges[key] or { sheet = area.sheet, part = area }
  return graph.ranges[key]
end

---A long range is a shorter one from the same top, and a few rows more. So the ranges of a running
---total share their work, and a column of them takes time in proportion to its length.
---@param graph formula.Graph
---@param node formula.Node
---@return formula.Node[]
local function range_sources(graph, node)
  local area = node.part --[[@as formula.Area]]
  local sources = {}
  local sheet, top = area.sheet, area.top
  local bottom = math.min(area.bottom, sheet.last_row)
  local shorter = top + (bottom - top) // STRETCH * STRETCH - 1
  if shorter >= top then
    sources[1] = area_node(graph, lists.merge(area, { bottom = shorter }))
    top = shorter + 1
  end
  node.part = lists.merge(area, { top = top, bottom = bottom })
  local known = nodes_on(graph, sheet)
  for row, column, _, kind, is_formula in sheet.cells:each(top, area.left, bottom, area.right) do
    if is_formula or known[row << 15 | column] or graph.takes_all and kind == "number" then
      sources[#sources + 1] = cell_node(graph, sheet, row, column)
    end
  end
  for _, input in ipairs(graph.empty_inputs) do
    local is_inside = input.sheet == sheet and input.row >= top and input.row <= bottom
    if is_inside and input.column >= area.left and input.column <= area.right then
      sources[#sources + 1] = input
    end
  end
  return sources
end

---@param graph formula.Graph
---@param node formula.Node
---@return formula.Node[]
local function formula_sources(graph, node)
  local reading, sources = graph.resolver:read(node.sheet, node.row, node.column), {}
  node.draws, node.reads_anywhere = reading.draws or nil, reading.reads_anywhere
  node.fault = reading.cause and { cell = node, cause = reading.cause }
  for index, area in ipairs(reading.areas) do
    sources[index] = area_node(graph, area)
  end
  return sources
end

---Marks the node at which a circle closes.
---@param path formula.Node[]
---@param node formula.Node
local function close_circle(path, node)
  local last = #path
  while not path[last].row do
    last = last - 1
  end
  node.fault = { cell = path[last], cause = "it depends on itself" }
end

---Adds a node to the order, after all that it depends on.
---@param graph formula.Graph
---@param root formula.Node
local function trace(graph, root)
  local path, done = {}, {}
  local function enter(node)
    local find = node.part and range_sources or node.is_formula and formula_sources
    node.sources, node.is_open = find and find(graph, node) or NONE, true
    path[#path + 1], done[#path + 1] = node, 0
  end
  if not root.sources then enter(root) end
  while #path > 0 do
    local node = path[#path]
    done[#path] = done[#path] + 1
    local source = node.sources[done[#path]]
    if not source then
      graph.order[#graph.order + 1], node.is_open, path[#path] = node, nil, nil
    else
      source.dependents = source.dependents or {}
      table.insert(source.dependents, node)
      if source.is_open then close_circle(path, source) end
      if not source.sources then enter(source) end
    end
  end
end

---Sets a flag on some nodes and on all that they feed.
---@param graph formula.Graph
---@param flag string
---@param is_start fun(node: formula.Node): any
local function spread(graph, flag, is_start)
  local waiting = lists.filter(graph.order, is_start)
  while #waiting > 0 do
    local node = table.remove(waiting)
    if not node[flag] then
      node[flag] = true
      lists.append(waiting, node.dependents or NONE)
    end
  end
end

---@class formula.Wishes
---@field inputs? book.Cell[] by default, every typed number that feeds an output
---@field outputs book.Cell[]
---@field words? (string|boolean)[] what else than numbers an input may be set to
---@field keeps_chance? boolean whether what only chance feeds should keep its saved value
---@field computes_all? boolean whether even what nothing feeds should be computed

---@param graph formula.Graph
---@param wishes formula.Wishes
local function find_live(graph, wishes)
  spread(graph, "is_fed", function(node)
    local is_wished = node.draws and not wishes.keeps_chance
      or node.is_formula and wishes.computes_all
    return node.input or node.reads_anywhere or is_wished
  end)
  spread(graph, "is_random", function(node) return node.draws and node.is_fed end)
  for _, node in ipairs(graph.order) do
    local is_unsaved = node.is_formula
      and select(2, node.sheet.cells:get(node.row, node.column)) == "unsaved"
    node.is_live = node.is_fed or is_unsaved or node.part ~= nil
  end
end

---@param workbook book.Workbook
---@param wishes formula.Wishes
---@return formula.Graph
function Graph.trace(workbook, wishes)
  local graph = { resolver = Resolver.new(workbook), inputs = {}, outputs = {}, order = {} }
  graph.cells, graph.ranges, graph.takes_all = {}, {}, not wishes.inputs
  for index, cell in ipairs(wishes.inputs or {}) do
    graph.inputs[index] = cell_node(graph, cell.sheet, cell.row, cell.column)
    trace(graph, graph.inputs[index])
  end
  graph.empty_inputs = lists.filter(
    graph.inputs,
    function(node) return node.sheet.cells:get(node.row, node.column) == nil end
  )
  for index, cell in ipairs(wishes.outputs) do
    graph.outputs[index] = cell_node(graph, cell.sheet, cell.row, cell.column)
    trace(graph, graph.outputs[index])
  end
  if graph.takes_all then
    table.sort(graph.inputs, function(a, b)
      if a.sheet ~= b.sheet then return a.sheet.position < b.sheet.position end
      return a.row << 15 | a.column < b.row << 15 | b.column
    end)
  end
  for index, node in ipairs(graph.inputs) do
    node.input = index - 1
  end
  find_live(graph, wishes)
  return graph
end

return Graph

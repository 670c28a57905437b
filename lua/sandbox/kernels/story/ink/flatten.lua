-- Lays compiled ink out as one array of instructions: see src/kernel/story/ink/program.h.
local Builder = require "sandbox.kernels.story.ink.builder"
local Tree = require "sandbox.kernels.story.ink.tree"
local bound_counts = require "sandbox.kernels.story.ink.counts"
local gates = require "sandbox.kernels.story.ink.gates"
local items = require "sandbox.kernels.story.ink.items"
local kit = require "sandbox.kit"
local wording = require "sandbox.kernels.story.ink.wording"

local fail, lists = kit.fail, kit.lists

local COUNTS_ANYTHING, COUNTS_START_ONLY = 3, 4
local PASSAGE_ENDS = { nop = true, str = true, ["/str"] = true, done = true, ["end"] = true }

---@class ink.Flattening
---@field externals table<string, function>
---@field start string? a knot, or "knot.stitch"
---@field follows_text boolean? whether to mark each passage, and so to pass over no wording

---Text that a play reads in one go.
---@class ink.Passage
---@field node ink.Node
---@field text string
---@field mark integer
---@field is_first boolean? whether every play that starts its container reads it

---@class ink.Node
---@field address integer?
---@field addresses integer[]? of each item, and of its end
---@field is_aside boolean?
---@field is_in_label boolean?

---@class ink.Knot
---@field is_cut_off boolean?

---@class ink.Instruction
---@field is_aside boolean?

---@class ink.Cursor
---@field passage ink.Passage? the one that more text would add to
---@field has_branched boolean?

---@param at ink.Cursor
---@param words string
---@return integer? mark
local function mark_text(at, words)
  local builder = at.builder
  local is_choice_text = at.is_in_label or at.node.path:find "%.s$"
  local is_read = not is_choice_text and at.node.path ~= Tree.DECLARATIONS
  if not (builder.options.follows_text and is_read) then return nil end
  if at.passage then
    at.passage.text = #at.passage.text < 200 and at.passage.text .. words or at.passage.text
  elseif words:find "%S" then
    at.passage = { node = at.node, text = words, mark = builder:mark() }
    at.passage.is_first = not at.has_branched
    table.insert(builder.passages, at.passage)
    return at.passage.mark
  end
end

---@param builder ink.Builder
---@param node ink.Node
---@param outer ink.Cursor?
---@return ink.Cursor
local function open_cursor(builder, node, outer)
  local at = { builder = builder, node = node, position = 1, labels = {}, choices = {} }
  at.texts, at.mark_text = wording.choice_texts(node), mark_text
  at.is_evaluating, at.is_in_label = outer and outer.is_evaluating, node.is_in_label
  for _, span in ipairs(node.strings) do
    at.labels[span.first], at.labels[span.last] = span.choice and true, span.choice and true
  end
  return at
end

---@param item any
---@return boolean
local function ends_passage(item)
  if type(item) ~= "table" then return PASSAGE_ENDS[item] end
  return (item[1] or item["->"] or item["->t->"]) ~= nil
end

---Emits a container's items. Those of its containers that only a divert reaches go to `waiting`.
---@param builder ink.Builder
---@param node ink.Node
---@param waiting ink.Node[]
---@param outer ink.Cursor?
local function lay_out(builder, node, waiting, outer)
  local code, at = builder.program.code, open_cursor(builder, node, outer)
  local is_whole = node.is_aside or builder.options.follows_text
  local asides, skip, skip_end = is_whole and {} or wording.asides(node, builder.wording), nil, 0
  node.address, node.addresses = #code, {}
  if node.flags & COUNTS_ANYTHING ~= 0 or node == node.knot.node then
    builder:emit(node, "enter", node.id)
  end
  while at.position <= #node.items do
    local position, child, covered, first = at.position, node.children[at.position], 1, #code
    if asides[position] then
      skip, skip_end = builder:emit(node, "skip"), asides[position]
    end
    at.is_aside = node.is_aside or position <= skip_end
    if ends_passage(node.items[position]) then
      at.passage, at.has_branched = nil, true
    end
    if child then
      child.is_aside, child.is_in_label = at.is_aside, at.is_in_label
      lay_out(builder, child, waiting, at)
    else
      covered = items.emit(at)
      if #code > first then code[#code].is_aside = at.is_aside end
    end
    for inner = position, position + covered - 1 do
      node.addresses[inner] = first
    end
    if skip and position <= skip_end then skip.a = #code end
    at.position = position + covered
  end
  node.addresses[#node.items + 1] = #code
  if outer then outer.is_evaluating = at.is_evaluating end
  for _, inner in ipairs(node.apart) do
    inner.is_aside, inner.is_in_label = node.is_aside, node.is_in_label
    if inner.knot == node.knot then waiting[#waiting + 1] = inner end
  end
end

---Depth first, which is close to the order in which the writer wrote it.
---@param builder ink.Builder
---@param node ink.Node
local function lay_out_apart(builder, node)
  local waiting = {}
  lay_out(builder, node, waiting)
  builder:emit(node, "run out", node.knot.dead_end)
  for _, inner in ipairs(waiting) do
    lay_out_apart(builder, inner)
  end
end

---Laying out a knot queues those that it mentions; any that are left over are cut off.
---@param builder ink.Builder
local function lay_out_knots(builder)
  local done = 0
  local function work_off(is_cut_off)
    while done < #builder.knots do
      done = done + 1
      builder.knots[done].is_cut_off = is_cut_off
      lay_out_apart(builder, builder.knots[done].node)
    end
  end
  builder:queue(builder.tree.root.knot)
  work_off(false)
  for _, knot in ipairs(builder.tree.knots) do
    builder:queue(knot)
    work_off(true)
  end
end

---@param tree ink.Tree
---@return ink.Node[]
local function knots_and_stitches(tree)
  local knots = lists.pluck(table.move(tree.knots, 2, #tree.knots, 1, {}), "node")
  local all = lists.join(knots)
  for _, knot in ipairs(knots) do
    lists.append(all, knot.apart)
  end
  return all
end

---@param builder ink.Builder
---@return integer place
local function find_start(builder)
  local tree, name = builder.tree, builder.options.start
  if not name then return builder:place(tree.root) end
  local nodes = knots_and_stitches(tree)
  local names = lists.pluck(nodes, "path")
  local node = nodes[lists.index_of(names, name) or fail.unknown("knot", name, names)]
  if type(node.items[1]) == "table" and node.items[1]["temp="] then
    fail.call("start: %s takes arguments; start from a knot that diverts to it", name)
  end
  return builder:place(node)
end

---@param builder ink.Builder
local function resolve_places(builder)
  for _, place in ipairs(builder.program.places) do
    local node, position = place.node, place.position
    local subject, around = node, node
    if position then subject = node.children[position] end
    if place.is_outside then around = node.parent end
    place.address = place.is_outside and node.address or node.addresses[position or 1]
    place.container, place.subject = around and around.id, subject and subject.id
    place.is_at_start = (place.is_outside and (node.position or 0) or position or 1) == 1
    place.name = builder:constant("string", (subject or node).path)
    place.node = nil
  end
end

---A variable that only feeds itself, as in `~ coins++`, is not thereby alive.
---@param program ink.Program
local function note_self_updates(program)
  local code = program.code
  for index = 4, #code do
    local get, push, change, set = table.unpack(code, index - 3, index)
    local is_same = get.op == "get global" and set.op == "set global" and get.a == set.a
    local amount = is_same and push.op == "push" and program.constants[push.a + 1].type
    local adds = (amount == "int" or amount == "float") and (change.op == "+" or change.op == "-")
    if adds and program.globals[get.a + 1].variable then
      get.b, set.b = 1, 1
    end
  end
end

---@param builder ink.Builder
---@param node ink.Node
---@return table
local function describe_container(builder, node)
  local stitch = node.knot.node.parent and node.path:match "^[^.]+%.[^.%d][^.]*"
  return {
    parent = node.parent and node.parent.id,
    last_inside = node.last_inside,
    visits = node.visits,
    age = node.age,
    mark = node == node.knot.node and node.knot.mark or nil,
    fault = node.knot.fault,
    name = builder:constant("string", stitch or node.knot.name),
    is_first = node.position == 1,
    counts_start_only = node.flags & COUNTS_START_ONLY ~= 0,
  }
end

---@param builder ink.Builder
local function add_declarations(builder)
  local program = builder.program
  local variables = lists.filter(builder.globals, function(global) return global.variable end)
  program.globals = builder.globals
  program.variables = lists.map(variables, function(global) return { global = global.id } end)
  program.items = lists.map(
    builder.lists.items,
    function(item) return lists.merge(item, { name = builder:constant("string", item.name) }) end
  )
  program.origin_count, program.temp_count = builder.lists.count, #program.temps
  program.gate_count = #builder.gates
end

---@class ink.Builder
---@field wording table? what `wording.asides` needs

---@param document table
---@param name string the file's
---@param options ink.Flattening
---@return ink.Builder finished
return function(document, name, options)
  local builder = Builder.new(document, name, options)
  local tree, program = builder.tree, builder.program
  for _, node in ipairs(tree.nodes) do
    program.is_seeded = program.is_seeded or lists.index_of(node.items, "srnd") ~= nil
  end
  wording.survey(tree)
  builder.wording = { tree = tree, is_seeded = program.is_seeded }
  function builder.wording.is_gate(node, position) return gates.find(builder, node, position) end

  local declared = tree.root.named[Tree.DECLARATIONS]
  program.declarations = declared and builder:place(declared)
  program.start = find_start(builder)
  lay_out_knots(builder)
  resolve_places(builder)
  add_declarations(builder)
  note_self_updates(program)
  bound_counts(builder)
  gates.note_negations(builder)
  program.containers = lists.map(
    tree.nodes,
    function(it) return describe_container(builder, it) end
  )
  return builder
end

-- Lays compiled ink out as one array of instructions: see src/kernel/story/ink/program.h.
local Builder = require "sandbox.kernels.story.ink.builder"
local Tree = require "sandbox.kernels.story.ink.tree"
local blocks = require "sandbox.kernels.story.ink.blocks"
local bound_counts = require "sandbox.kernels.story.ink.counts"
local endings = require "sandbox.kernels.story.ink.endings"
local game = require "sandbox.kernels.story.ink.game"
local gates = require "sandbox.kernels.story.ink.gates"
local items = require "sandbox.kernels.story.ink.items"
local kit = require "sandbox.kit"
local links = require "sandbox.kernels.story.ink.links"
local values = require "sandbox.kernels.story.ink.values"
local wording = require "sandbox.kernels.story.ink.wording"

local lists = kit.lists

local COUNTS_ANYTHING, COUNTS_START_ONLY = 3, 4
local PASSAGE_ENDS = { nop = true, str = true, ["/str"] = true, done = true, ["end"] = true }

---Text that a play reads in one go.
---@class ink.Passage
---@field node ink.Node
---@field text string
---@field position integer
---@field mark integer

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

---@param at ink.Cursor
---@param words string
---@return integer? mark
local function mark_text(at, words)
  local builder = at.builder
  local is_choice_text = at.is_in_label or at.node.path:find "%.s$"
  local is_read = not (is_choice_text or at.is_in_tag or at.strings_open > 0)
  if not (builder.options.follows and is_read) or at.node.path == Tree.DECLARATIONS then
    return nil
  end
  if at.passage then
    at.passage.text = #at.passage.text < 200 and at.passage.text .. words or at.passage.text
  elseif words:find "%S" then
    at.passage = { node = at.node, position = at.position, text = words, mark = builder:mark() }
    table.insert(builder.blocks[#builder.blocks].passages, at.passage)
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
  at.strings_open, at.is_in_tag = outer and outer.strings_open or 0, outer and outer.is_in_tag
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

---@param builder ink.Builder
---@param node ink.Node
local function mark_branch(builder, node)
  local condition = builder.condition_of[node]
  if condition and not condition.taken then builder:emit(node, "mark", condition.open) end
end

---Emits a container's items. Those of its containers that only a divert reaches go to `waiting`.
---@param builder ink.Builder
---@param node ink.Node
---@param waiting ink.Node[]
---@param outer ink.Cursor?
local function lay_out(builder, node, waiting, outer)
  local code, at = builder.program.code, open_cursor(builder, node, outer)
  local is_whole = node.is_aside or builder.options.follows == "text"
  local asides, skip, skip_end = is_whole and {} or wording.asides(node, builder.wording), nil, 0
  node.address, node.addresses = #code, {}
  if node.flags & COUNTS_ANYTHING ~= 0 or node == node.knot.node then
    builder:emit(node, "enter", node.id)
  end
  while at.position <= #node.items do
    local position, child, covered, first = at.position, node.children[at.position], 1, #code
    builder.position, at.is_aside = position, node.is_aside or position <= skip_end
    blocks.emit(at)
    if position == 1 then mark_branch(builder, node) end
    if asides[position] then
      skip, skip_end = builder:emit(node, "skip"), asides[position]
    end
    at.is_aside = node.is_aside or position <= skip_end
    if ends_passage(node.items[position]) then at.passage = nil end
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
  local spot = not blocks.leaves_at(node, #node.items)
      and not node.knot.is_function
      and builder:mark()
    or nil
  builder:emit(node, "run out", node.knot.dead_end, spot)
  if spot then
    table.insert(builder.dead_ends, { node = node, mark = spot, metric = "deadEnd." .. node.path })
  end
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
  for _, section in ipairs(lists.join({ builder.opening }, builder.entries)) do
    builder:queue(section.knot)
  end
  work_off(false)
  for _, knot in ipairs(builder.tree.knots) do
    builder:queue(knot)
    work_off(true)
  end
end

---@param builder ink.Builder
local function resolve_places(builder)
  for _, place in ipairs(lists.filter(builder.program.places, function(it) return it.node end)) do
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
  local section = node.section
  return {
    parent = node.parent and node.parent.id,
    last_inside = node.last_inside,
    visits = node.visits,
    age = node.age,
    mark = node == node.knot.node and node.knot.mark or nil,
    error = section.error,
    hang = section.hang,
    ending = node == section.node and section.ending or 0,
    name = builder:constant("string", section.name),
    is_first = node.position == 1,
    counts_start_only = node.flags & COUNTS_START_ONLY ~= 0,
  }
end

---@param builder ink.Builder
local function add_declarations(builder)
  local program = builder.program
  local variables = lists.filter(builder.globals, function(global) return global.variable end)
  program.globals = builder.globals
  program.variables = lists.map(variables, function(global)
    local knob = not global.inputs and global.knob or nil
    return { global = global.id, knob = knob }
  end)
  program.items = lists.map(
    builder.lists.items,
    function(item) return lists.merge(item, { name = builder:constant("string", item.name) }) end
  )
  program.origin_count, program.temp_count = builder.lists.count, #program.temps
  program.knob_count, program.is_csharp = #program.knobs, builder.options.runtime == "csharp"
end

---@class ink.Builder
---@field wording table? what `wording.asides` needs

---Learns what laying the story out depends on.
---@param builder ink.Builder
local function survey(builder)
  local tree, program, options = builder.tree, builder.program, builder.options
  for _, node in ipairs(tree.nodes) do
    program.is_seeded = program.is_seeded or lists.index_of(node.items, "srnd") ~= nil
  end
  wording.survey(tree)
  links.survey(tree)
  builder.strings, builder.entries = values.strings(tree), game.entries(tree, options)
  builder.opening, builder.wording =
    game.opening(builder), { tree = tree, is_seeded = program.is_seeded }
  function builder.wording.is_plot(node, position)
    return gates.find(builder, node, position)
      or options.endings == "tag" and endings.tag_at(node, position)
  end
end

---@param builder ink.Builder
local function number_marks(builder)
  endings.number(builder)
  for _, knot in ipairs(builder.tree.knots) do
    knot.mark, knot.dead_end = builder:mark(), builder:mark()
  end
  for _, section in ipairs(builder.tree.sections) do
    section.error, section.hang = builder:mark(), builder:mark()
  end
end

---@param document table
---@param name string the file's
---@param options ink.Flattening
---@return ink.Builder finished
return function(document, name, options)
  local builder = Builder.new(document, name, options)
  local tree, program = builder.tree, builder.program
  survey(builder)
  number_marks(builder)
  game.add_number_knobs(builder)
  local declared = tree.root.named[Tree.DECLARATIONS]
  program.declarations = declared and builder:place(declared)
  lay_out_knots(builder)
  game.emit(builder)
  resolve_places(builder)
  add_declarations(builder)
  note_self_updates(program)
  bound_counts(builder)
  gates.note_negations(builder)
  if options.follows then blocks.link(builder) end
  program.containers = lists.map(
    tree.nodes,
    function(it) return describe_container(builder, it) end
  )
  return builder
end

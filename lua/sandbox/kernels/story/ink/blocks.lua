-- Blocks: stretches of a story that a play runs through from the start, each with a mark. Findings
-- use them to trace what no play sees back to the place where plays turn away.
local Tree = require "sandbox.kernels.story.ink.tree"

local blocks = {}

local LEAVES = { done = true, ["end"] = true, ["~ret"] = true, ["->->"] = true }
local STOPS =
  { jump = true, done = true, ["end"] = true, ["~ret"] = true, ["->->"] = true, ["run out"] = true }
local DIVERTS = { jump = true, ["jump if"] = true, call = true, tunnel = true }

---@class ink.Block
---@field node ink.Node
---@field position integer
---@field mark integer
---@field is_aside boolean? whether counting passes over it
---@field passages ink.Passage[]
---@field writes ink.Global[]
---@field next ink.Block[] where a play may go from it
---@field from ink.Block[]
---@field last_test ink.Condition? the last that a play must fail in order to run on to its end

---Whether no play goes on to the item after this one.
---@param node ink.Node
---@param position integer
---@return boolean
function blocks.leaves_at(node, position)
  local item = node.items[position]
  if type(item) ~= "table" then return LEAVES[item] or false end
  return item["->"] ~= nil and not item.c and node.items[position - 1] ~= "thread"
end

---@param node ink.Node
---@param position integer
---@return boolean
local function starts_at(node, position)
  if position == 1 then return not node.position or node.name ~= nil end
  local before, child = node.items[position - 1], node.children[position - 1]
  if before == "nop" or blocks.leaves_at(node, position - 1) then return true end
  if child then return not child.named.b end -- it may have diverted, or be a place to come back to
  return type(before) == "table" and before["->t->"] ~= nil
end

---Emits a block's mark, if one starts at the cursor.
---@param at ink.Cursor
function blocks.emit(at)
  local builder, node = at.builder, at.node
  if
    not builder.options.follows
    or node.path == Tree.DECLARATIONS
    or not starts_at(node, at.position)
  then
    return
  end
  local block =
    { node = node, position = at.position, mark = builder:mark(), is_aside = at.is_aside }
  block.passages, block.writes, block.next, block.from = {}, {}, {}, {}
  builder:emit(node, "mark", block.mark).block = block
  table.insert(builder.blocks, block)
end

---@param program ink.Program
---@param instruction ink.Instruction
---@return integer? place
local function place_of(program, instruction)
  local op, a = instruction.op, instruction.a
  if op == "choice" then return program.choices[a + 1].place end
  if op == "push" and program.constants[a + 1].type == "target" then
    return program.constants[a + 1].value
  end
  return DIVERTS[op] and a or nil
end

---@param from ink.Block?
---@param to ink.Block?
local function link(from, to)
  if not (from and to) then return end
  table.insert(from.next, to)
  table.insert(to.from, from)
end

---The block that starts at a place, if one does.
---@param program ink.Program
---@param place integer
---@return ink.Block?
local function block_at(program, place)
  local first = program.places[place + 1].address + 1
  while program.code[first].op == "enter" do
    first = first + 1
  end
  return program.code[first].block
end

---@param built ink.Builder
---@param block ink.Block
---@param instruction ink.Instruction one of its own
local function note(built, block, instruction)
  local place, op = place_of(built.program, instruction), instruction.op
  if place then link(block, block_at(built.program, place)) end
  if op == "set global" or op == "refer global" then
    table.insert(block.writes, built.globals[instruction.a + 1])
  end
  if op == "jump if" then
    block.last_test = built.condition_of[built.tree.nodes[instruction.container + 1].named.b]
  end
end

---Links the blocks as their instructions do.
---@param built ink.Builder
function blocks.link(built)
  local current, runs_on = nil, false
  for _, instruction in ipairs(built.program.code) do
    if runs_on then link(current, instruction.block) end
    current = instruction.block or instruction.op ~= "run out" and current or nil
    if current then note(built, current, instruction) end
    if instruction.op ~= "enter" then
      runs_on = not STOPS[instruction.op] or instruction.is_thread == true
    end
  end
end

return blocks

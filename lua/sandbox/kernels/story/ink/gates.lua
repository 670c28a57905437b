-- Gates: inequalities between a global number and a constant.
local declarations = require "sandbox.kernels.story.ink.declarations"
local find_consumer = require "sandbox.kernels.story.ink.consumer"
local kit = require "sandbox.kit"
local wording = require "sandbox.kernels.story.ink.wording"

local text = kit.text

local gates = {}

local MIRRORED = { [">="] = "<=", [">"] = "<", ["<="] = ">=", ["<"] = ">" }
local LOGIC = { ["!"] = true, ["&&"] = true, ["||"] = true }
local HAS_CONDITION = 1
local LONGEST_TEXT = 40

---@class ink.Gate: story.Gate
---@field threshold number
---@field is_real boolean
---@field node ink.Node
---@field position integer of its first item
---@field index integer of its last instruction
---@field held integer? the mark of its comparison holding, where blocks are marked
---@field failed integer? and of its failing

---A gate as it stands among a container's items.
---@class ink.Comparison
---@field global ink.Global
---@field op string with the variable on the left
---@field threshold number

---The gate whose three items start at `position`, if they are one.
---@param builder ink.Builder
---@param node ink.Node
---@param position integer
---@return ink.Comparison?
function gates.find(builder, node, position)
  local left, right, op = table.unpack(node.items, position, position + 2)
  if not MIRRORED[op] then return nil end
  if declarations.number(left) then
    left, right, op = right, left, MIRRORED[op]
  end
  local global = type(left) == "table" and builder.global_named[left["VAR?"]]
  local threshold = declarations.number(right)
  if not (global and threshold and type(global.start) == "number") then return nil end
  return { global = global, op = op, threshold = threshold }
end

---The position after the evaluation that holds the item at `position`.
---@param node ink.Node
---@param position integer
---@return integer
local function after_evaluation(node, position)
  local depth = 1
  while depth > 0 and position < #node.items do
    position = position + 1
    local item = node.items[position]
    depth = depth + (item == "ev" and 1 or item == "/ev" and -1 or 0)
  end
  return position + 1
end

---The position of the choice whose condition holds the item at `position`, if there is one.
---@param node ink.Node
---@param position integer
---@return integer?
function gates.guarded_choice(node, position)
  position = after_evaluation(node, position)
  local choice = node.items[position]
  local flags = type(choice) == "table" and choice["*"] and math.tointeger(choice.flg) or 0
  return flags & HAS_CONDITION ~= 0 and position or nil
end

---The first words of the branch that a condition leads to.
---@param node ink.Node
---@param position integer
---@return string?
local function guarded_text(node, position)
  position = after_evaluation(node, position)
  local branch = node.named.b or node.children[position] and node.children[position].named.b
  return branch and wording.opening(branch)
end

---@param builder ink.Builder
---@param node ink.Node
---@param choice ink.Choice?
---@return table marks the gate's site, name and marks
local function identify(builder, node, choice)
  if not choice then
    local site = builder:site(node.path)
    return { site = site, name = site, visited = builder:mark(), open = builder:mark() }
  end
  local name = choice.has_gate and builder:site(choice.site) or choice.site
  choice.visited, choice.has_gate = choice.visited or builder:mark(), true
  local gate = { site = choice.site, name = name }
  gate.visited, gate.open, gate.taken = choice.visited, choice.open, choice.mark
  return gate
end

---@param builder ink.Builder
---@param gate ink.Gate
local function mark_both_results(builder, gate)
  gate.held, gate.failed = builder:mark(), builder:mark()
  for _, mark in ipairs { gate.held, gate.failed } do
    builder:emit(gate.node, "gate", gate.visited, mark)
    builder:emit(gate.node, "!")
  end
end

---Emits a gate with a knob in place of its constant.
---@param at ink.Cursor
---@param comparison ink.Comparison
---@param choice ink.Choice? the one that it guards
function gates.emit(at, comparison, choice)
  local builder, node = at.builder, at.node
  local gate, global = identify(builder, node, choice), comparison.global
  local words = choice and choice.text or not choice and guarded_text(node, at.position)
  gate.text = words and words ~= "" and text.clip(words, LONGEST_TEXT) or nil
  gate.variable, gate.op, gate.threshold = global.variable + 1, comparison.op, comparison.threshold
  gate.is_real = global.is_real or gate.threshold % 1 ~= 0 or math.abs(gate.threshold) > 1 << 53
  local knob = {
    name = "gate." .. gate.name,
    type = gate.is_real and "real" or "integer",
    value = gate.threshold,
  }
  builder:emit(node, "get global", global.id, 0)
  gate.knob = builder:add("knobs", knob)
  builder:emit(node, "knob", gate.knob)
  builder:emit_operator(node, gate.op)
  gate.node, gate.position = node, at.position
  builder:emit(node, "gate", gate.visited, not choice and gate.open or nil)
  if builder.options.follows then mark_both_results(builder, gate) end
  gate.index = #builder.program.code
  table.insert(builder.gates, gate)
  table.insert(builder.loose_gates, gate)
end

---Whether the truth value that an instruction leaves passes through an odd number of `not`s.
---@param program ink.Program
---@param index integer
---@return boolean
local function is_negated(program, index)
  local at = find_consumer(program, index)
  local op = at and program.code[at].op
  if not (at and LOGIC[op]) then return false end
  return (op == "!") ~= is_negated(program, at)
end

---Sets each gate's `is_negated`, once the places have their addresses.
---@param builder ink.Builder
function gates.note_negations(builder)
  for _, gate in ipairs(builder.gates) do
    gate.is_negated = is_negated(builder.program, gate.index)
  end
end

---@param index ink.Index
---@param gate ink.Gate
---@return story.Spot
function gates.describe(index, gate)
  local line = index.lines:find(gate.node, gate.position + 1) or {}
  return { where = gate.node.section.name, file = line.file, line = line.number, text = gate.text }
end

return gates

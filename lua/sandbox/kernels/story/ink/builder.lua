-- A flattened story in the making: it hands out the numbers that stand for names and paths.
local Tree = require "sandbox.kernels.story.ink.tree"
local declarations = require "sandbox.kernels.story.ink.declarations"
local kit = require "sandbox.kit"
local opcodes = require("sandbox.native.ink").opcodes

local lists = kit.lists

local PROGRAM_TABLES = "code constants places choices counters ages shuffles temps externals knobs"
local OWN_TABLES = "ids sites knots choices gates loose_gates conditions condition_of "
  .. "passages blocks dead_ends arithmetic is_external is_missing shared_picks"
local COUNTS_VISITS, COUNTS_TURNS = 1, 2

---@class ink.Instruction
---@field op string
---@field opcode integer
---@field a integer?
---@field b integer?
---@field container integer
---@field position integer? of the item that it came from
---@field block ink.Block? the one that it starts
---@field is_thread boolean? whether it is the divert of a thread, which comes back

---The tables of src/kernel/story/ink/program.h. Lists count from 1, and the numbers in them from 0.
---@class ink.Program
---@field code ink.Instruction[]
---@field constants { type: string, value: any }[]
---@field externals function[]
---@field [string] any

---@class ink.Knot
---@field mark integer? of entering it
---@field dead_end integer? the mark of running out of content in it
---@field is_queued boolean?

---@class ink.Section
---@field error integer? the mark of doing what ink forbids in it
---@field hang integer? the mark of meeting a limit in it

---A spot where a play might run out of content.
---@class ink.DeadEnd
---@field node ink.Node at its end
---@field mark integer
---@field metric string

---@class ink.Node
---@field visits integer? its counters, once something reads them
---@field age integer?

---@class ink.Builder
---@field tree ink.Tree
---@field options ink.Flattening
---@field program ink.Program
---@field lists ink.Lists
---@field globals ink.Global[]
---@field global_named table<string, ink.Global>
---@field outcomes story.Outcome[]
---@field outcome_named table<string, integer> their marks
---@field opening ink.Section? where the story begins by itself
---@field entries ink.Section[] where the game starts it
---@field strings table<string, string[]> those that the story has for each variable
---@field shared_picks table<string, integer> the first constant of each run of lists
---@field position integer? of the item that is being emitted
---@field knots ink.Knot[] in the order in which the story first mentions them
---@field choices story.Choice[]
---@field gates ink.Gate[]
---@field loose_gates ink.Gate[] those that no condition has taken yet
---@field conditions ink.Condition[]
---@field condition_of table<ink.Node, ink.Condition> by the choice or branch that it guards
---@field passages ink.Passage[]
---@field blocks ink.Block[]
---@field dead_ends ink.DeadEnd[]
---@field arithmetic ink.Instruction[] those that mark where the runtimes differ
---@field sites table<string, integer> the names that are taken, and how often each was asked for
---@field is_external table<string, true> the EXTERNAL functions that the story calls
---@field is_missing table<string, true> those that need a result, and have nothing to give one
---@field private ids table<string, table<any, integer>>
local Builder = {}
Builder.__index = Builder

---Appends to one of the program's tables.
---@param name string
---@param record any
---@return integer id
function Builder:add(name, record)
  table.insert(self.program[name], record)
  return #self.program[name] - 1
end

---Appends, unless the key has been seen.
---@param name string
---@param key any
---@param record any
---@return integer id
function Builder:intern(name, key, record)
  self.ids[name] = self.ids[name] or {}
  self.ids[name][key] = self.ids[name][key] or self:add(name, record)
  return self.ids[name][key]
end

---@return integer
function Builder:mark()
  self.program.mark_count = self.program.mark_count + 1
  return self.program.mark_count - 1
end

---@param document table
---@param name string the file's
---@param options ink.Flattening
---@return ink.Builder
function Builder.new(document, name, options)
  local builder = setmetatable({ options = options, program = {} }, Builder)
  for field in OWN_TABLES:gmatch "%S+" do
    rawset(builder, field, {})
  end
  for field in PROGRAM_TABLES:gmatch "%S+" do
    builder.program[field] = {}
  end
  builder.tree = Tree.read(document.root, name)
  builder.lists = declarations.lists(document.listDefs, name)
  builder.globals, builder.global_named = declarations.globals(builder.tree, builder.lists)
  return builder
end

---@param node ink.Node
---@param op string
---@param a integer?
---@param b integer?
---@return ink.Instruction
function Builder:emit(node, op, a, b)
  local instruction = { op = op, opcode = opcodes[op], a = a, b = b, container = node.id }
  instruction.position = self.position
  self:add("code", instruction)
  return instruction
end

---Until the designer says which runtime the game has, findings look for results that depend on it.
---@param node ink.Node
---@param op string
function Builder:emit_operator(node, op)
  local instruction = self:emit(node, op)
  if self.options.follows and not self.options.runtime then
    instruction.b = self:mark()
    table.insert(self.arithmetic, instruction)
  end
end

---@param kind "void"|"bool"|"int"|"float"|"string"|"target"
---@param value number|string
---@return integer constant
function Builder:constant(kind, value)
  local key = kind .. (kind == "float" and ("%a"):format(value) or value)
  return self:intern("constants", key, { type = kind, value = value })
end

---@param items ink.Item[]
---@param origins integer[] what it remembers if it is empty
---@return integer constant
function Builder:list(items, origins)
  local ids = lists.pluck(items, "id")
  origins = #items > 0 and lists.pluck(items, "origin") or origins
  local key = ("list%s/%s"):format(table.concat(ids, " "), table.concat(origins, " "))
  return self:intern("constants", key, { type = "list", items = ids, origins = origins })
end

---@param name string
---@return integer
function Builder:temp(name) return self:intern("temps", name, name) end

---Has a knot laid out, unless it is already.
---@param knot ink.Knot
function Builder:queue(knot)
  if not knot.is_queued then table.insert(self.knots, knot) end
  knot.is_queued = true
end

---ink treats a target held in a variable as standing just outside its container, so that a divert
---by it always counts as a visit, even from within.
---@param node ink.Node
---@param position integer?
---@param is_held boolean?
---@return integer place
function Builder:place(node, position, is_held)
  self:queue(node.knot)
  local is_outside = not position and (is_held or #node.items == 0)
  local key = ("%d %s %s"):format(node.id, position, is_outside or false)
  return self:intern("places", key, { node = node, position = position, is_outside = is_outside })
end

---@return integer counter
function Builder:counter() return self:add("counters", { cap = 0, period = 1 }) end

---@param start integer 1 if it has happened when the story starts
---@return integer counter
function Builder:age(start)
  local counter = self:counter()
  self:add("ages", { counter = counter, start = start })
  return counter
end

---The counter of a container's visits, or of the turns since the last. ink keeps only those that
---its compiler flagged: another stays at 0.
---@param node ink.Node
---@param kind "visits"|"age"
---@return integer counter
function Builder:count(node, kind)
  if node.flags & (kind == "age" and COUNTS_TURNS or COUNTS_VISITS) == 0 then
    return self:intern("counters", "never", { cap = 0, period = 1 })
  end
  node[kind] = node[kind] or (kind == "age" and self:age(0) or self:counter())
  return node[kind]
end

---A name for a choice or a gate: the path, with a number if that is taken.
---@param path string
---@return string
function Builder:site(path)
  local site, count = path, self.sites[path] or 1
  while self.sites[site] do
    count = count + 1
    site = path .. "." .. count
  end
  self.sites[site], self.sites[path] = 1, count
  return site
end

return Builder

-- Turns each kind of item in a container into instructions.
local conditions = require "sandbox.kernels.story.ink.conditions"
local declarations = require "sandbox.kernels.story.ink.declarations"
local endings = require "sandbox.kernels.story.ink.endings"
local externals = require "sandbox.kernels.story.ink.externals"
local gates = require "sandbox.kernels.story.ink.gates"
local kit = require "sandbox.kit"
local opcodes = require("sandbox.native.ink").opcodes

local lists, text = kit.lists, kit.text

local items = {}

local HAS_CONDITION, IS_ONCE_ONLY, ALL_CHOICE_FLAGS = 1, 16, 31
local MOST_ARGUMENTS, MOST_LINES = 200, 10000

---@class ink.Choice: story.Choice
---@field visited integer? the mark of its condition being evaluated
---@field has_gate boolean?

---Where the flattening stands in a container.
---@class ink.Cursor
---@field builder ink.Builder
---@field node ink.Node
---@field position integer
---@field is_evaluating boolean? whether a string is a value here, and not text
---@field is_aside boolean? whether counting passes over this
---@field is_in_label boolean? whether this is the text of a choice
---@field is_in_tag boolean?
---@field strings_open integer
---@field labels table<integer, true> the "str" and "/str" around the text of choices
---@field texts table<integer, string> what the choices say
---@field choices table<integer, ink.Choice>
---@field mark_text fun(at: ink.Cursor, words: string): integer?

---@param at ink.Cursor
local function refuse(at, format, ...) at.builder.tree:refuse(at.node, at.position, format, ...) end

---@param at ink.Cursor
local function emit(at, op, a, b) at.builder:emit(at.node, op, a, b) end

---@param at ink.Cursor
---@param path any
---@param is_held boolean?
---@return integer place
local function place_of(at, path, is_held)
  local node, position = at.builder.tree:find(path, at.node)
  if not node then refuse(at, "the path %s leads nowhere", text.describe(path)) end
  return at.builder:place(node --[[@as ink.Node]], position, is_held)
end

---@param at ink.Cursor
---@param path any
---@return ink.Node
local function subject_of(at, path)
  return at.builder.tree:subject(path, at.node)
    or refuse(at, "the path %s names no container", text.describe(path)) --[[@as ink.Node]]
end

---@param at ink.Cursor
---@param name any
---@param verb "get"|"set"|"refer"
local function emit_variable(at, name, verb)
  local builder = at.builder
  if type(name) ~= "string" then refuse(at, "expected a name, got %s", text.describe(name)) end
  local global, item = builder.global_named[name], builder.lists.item_named[name]
  if global then return emit(at, verb .. " global", global.id, 0) end
  if item and verb == "get" then return emit(at, "push", builder:list({ item }, {})) end
  emit(at, verb .. " temp", builder:temp(name))
end

---@param at ink.Cursor
---@param words string
local function emit_text(at, words)
  local builder = at.builder
  if not at.is_evaluating then
    return emit(at, "text", builder:constant("string", words), at:mark_text(words))
  end
  local origin = builder.lists.origins[words] -- as in Colours(2)
  emit(at, "push", origin and builder:list({}, { origin }) or builder:constant("string", words))
end

---@param at ink.Cursor
---@param constant integer
local function emit_value(at, constant)
  emit(at, "push", constant)
  if not at.is_evaluating then emit(at, "out") end
end

---@param at ink.Cursor
---@param op "jump"|"call"|"tunnel"
---@param path any
local function emit_divert(at, op, path)
  local item = at.node.items[at.position]
  if item.c and (item.var or op ~= "jump") then
    refuse(at, "this divert cannot have a condition")
  end
  if item.var then emit_variable(at, path, "get") end
  if op == "jump" then conditions.emit_branch(at) end
  local divert =
    at.builder:emit(at.node, item.c and "jump if" or op, not item.var and place_of(at, path) or nil)
  divert.is_thread = at.node.items[at.position - 1] == "thread"
end

---The choice at a position, which its gates may ask for before it is reached.
---@param at ink.Cursor
---@param position integer
---@return ink.Choice
local function choice_at(at, position)
  local builder = at.builder
  if not at.choices[position] then
    at.choices[position] = {
      site = builder:site(subject_of(at, at.node.items[position]["*"]).path),
      place = at.node.knot.name,
      text = at.texts[position],
      mark = builder:mark(),
      open = builder:mark(),
    }
    table.insert(builder.choices, at.choices[position])
  end
  return at.choices[position]
end

---Objects, by the key that says what they are. One that covers more items returns how many.
---@type table<string, fun(at: ink.Cursor, value: any, item: table): integer?>
local OBJECTS = {
  ["->"] = function(at, path) emit_divert(at, "jump", path) end,
  ["f()"] = function(at, path) emit_divert(at, "call", path) end,
  ["->t->"] = function(at, path) emit_divert(at, "tunnel", path) end,
  ["VAR?"] = function(at, name) emit_variable(at, name, "get") end,
  ["VAR="] = function(at, name) emit_variable(at, name, "set") end,
  ["^var"] = function(at, name) emit_variable(at, name, "refer") end,
  ["CNT?"] = function(at, path)
    emit(at, "counter", at.builder:count(subject_of(at, path), "visits"), 0)
  end,
}

OBJECTS["temp="] = function(at, name, item)
  if item.re or type(name) ~= "string" then return emit_variable(at, name, "set") end
  emit(at, "new temp", at.builder:temp(name))
end

OBJECTS["^->"] = function(at, path)
  local use = at.node.items[at.position + 1]
  if use == "readc" or use == "turns" then
    local counter = at.builder:count(subject_of(at, path), use == "turns" and "age" or "visits")
    emit(at, "counter", counter, use == "turns" and 1 or 0)
    return 2
  end
  emit_value(at, at.builder:constant("target", place_of(at, path, true)))
end

OBJECTS["*"] = function(at, path, item)
  local builder, flags = at.builder, item.flg or 0
  if math.type(flags) ~= "integer" or flags & ~ALL_CHOICE_FLAGS ~= 0 then
    refuse(at, "flg: expected 0 to %d, got %s", ALL_CHOICE_FLAGS, text.describe(flags))
  end
  local choice = choice_at(at, at.position)
  local once = flags & IS_ONCE_ONLY ~= 0 and builder:count(subject_of(at, path), "visits") or nil
  local record = { place = place_of(at, path), flags = flags, once = once }
  record.open, record.taken = choice.open, choice.mark
  if flags & HAS_CONDITION ~= 0 then conditions.emit_choice(at, choice, subject_of(at, path)) end
  emit(at, "choice", builder:add("choices", record))
end

OBJECTS["x()"] = function(at, name, item)
  local count = item.exArgs or 0
  local is_count = math.type(count) == "integer" and count >= 0 and count <= MOST_ARGUMENTS
  if type(name) ~= "string" or not is_count then
    refuse(at, "expected an EXTERNAL function's name and its number of arguments")
  end
  externals.emit(at, name, count)
end

OBJECTS["#"] = function(at, tag) -- as version 20 writes a tag
  emit(at, "#")
  emit(at, "text", at.builder:constant("string", type(tag) == "string" and tag or ""))
  emit(at, "/#")
end

function OBJECTS.list(at, members, item)
  local known = at.builder.lists
  local function look_up(names, among)
    if type(names) ~= "table" then refuse(at, "expected a list, got %s", text.describe(names)) end
    return lists.map(
      names,
      function(name) return among[name] or refuse(at, "no LIST has %s", text.describe(name)) end
    )
  end
  local own = look_up(type(members) == "table" and lists.keys(members) or members, known.item_named)
  emit_value(at, at.builder:list(own, look_up(item.origins or {}, known.origins)))
end

local OBJECT_KEYS = lists.keys(OBJECTS)

---@param at ink.Cursor
---@param op "str"|"/str"
local function emit_string_end(at, op)
  emit(at, op, at.labels[at.position] and 1 or 0)
  at.is_evaluating, at.strings_open = op == "/str", at.strings_open + (op == "str" and 1 or -1)
  if at.labels[at.position] then at.is_in_label = op == "str" end
end

---@param at ink.Cursor
---@param op "done"|"end"
local function emit_ending(at, op) emit(at, op, at.node.section.outcome or at.node.knot.outcome) end

---@param at ink.Cursor
---@param op "#"|"/#"
local function emit_tag_end(at, op)
  emit(at, op)
  at.is_in_tag = op == "#"
end

---@param at ink.Cursor
---@param op string
local function emit_operator(at, op) at.builder:emit_operator(at.node, op) end

---@type table<string, fun(at: ink.Cursor, command: string)>
local COMMANDS = {
  ev = function(at) at.is_evaluating = true end,
  ["/ev"] = function(at) at.is_evaluating = false end,
  nop = function() end,
  str = emit_string_end,
  ["/str"] = emit_string_end,
  ["#"] = emit_tag_end,
  ["/#"] = emit_tag_end,
  done = emit_ending,
  ["end"] = emit_ending,
  ["\n"] = emit_text,
  void = function(at) emit(at, "push", at.builder:constant("void", 0)) end,
  visit = function(at) emit(at, "counter", at.builder:count(at.node, "visits"), 1) end,
}

---One whose size is in range has been taken with that size, by `items.emit`.
function COMMANDS.seq(at)
  refuse(at, "expected a shuffle of at most %s lines", text.count(MOST_LINES))
end

function COMMANDS.turn(at)
  local program = at.builder.program
  program.turn = program.turn or at.builder:age(1)
  emit(at, "counter", program.turn, 1)
end

---The parent resumes after the divert that follows, which is two instructions if by a variable.
function COMMANDS.thread(at)
  local divert = at.node.items[at.position + 1]
  if type(divert) ~= "table" or not divert["->"] then refuse(at, "a thread needs a divert") end
  emit(at, "thread", #at.builder.program.code + (divert.var and 3 or 2))
end

for command in ("~ret ->-> <> out pop du readc turns choiceCnt rnd lrnd srnd"):gmatch "%S+" do
  COMMANDS[command] = emit
end
for op, opcode in pairs(opcodes) do
  if opcode >= opcodes.listInt then COMMANDS[op] = emit_operator end
end

---@param at ink.Cursor
---@param size integer
local function emit_shuffle(at, size)
  local builder, salt = at.builder, 0
  for _, code in utf8.codes(at.node.path, true) do
    salt = salt + code
  end
  local shuffle = { size = size, dealt = #builder.program.counters, salt = salt }
  for _ = 0, size // 32 do
    builder:add("counters", { period = 1 })
  end
  emit(at, "seq", builder:add("shuffles", shuffle))
end

---@param at ink.Cursor
---@param item any
---@return integer? covered
local function emit_single(at, item)
  local number, kind = declarations.number(item)
  if number and kind then return emit_value(at, at.builder:constant(kind, number)) end
  if type(item) == "boolean" then
    return emit_value(at, at.builder:constant("bool", item and 1 or 0))
  end
  if COMMANDS[item] then return COMMANDS[item](at, item) end
  if type(item) == "string" and item:find "^%^" then return emit_text(at, item:sub(2)) end
  for _, key in ipairs(type(item) == "table" and OBJECT_KEYS or {}) do
    if item[key] ~= nil then return OBJECTS[key](at, item[key], item) end
  end
  refuse(at, "expected ink's text, value or command, got %s", text.describe(item))
end

---Emits the item at the cursor, which is no container, with any that form one instruction with it.
---@param at ink.Cursor
---@return integer covered how many items that was
function items.emit(at)
  local node, item = at.node, at.node.items[at.position]
  if at.builder.options.endings == "tag" then endings.emit_tag(at) end
  if item == "out" or item == "pop" or item == "\n" then at.builder.loose_gates = {} end
  local comparison = gates.find(at.builder, node, at.position)
  if comparison then
    local guarded = gates.guarded_choice(node, at.position)
    gates.emit(at, comparison, guarded and choice_at(at, guarded))
    return 3
  end
  local is_size = math.type(item) == "integer" and item >= 1 and item <= MOST_LINES
  if is_size and node.items[at.position + 1] == "seq" then
    emit_shuffle(at, item)
    return 2
  end
  return emit_single(at, item) or 1
end

return items

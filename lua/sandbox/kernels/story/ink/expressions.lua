-- Reads compiled ink's expressions back: how the writer would spell each, and what it depends on.
local declarations = require "sandbox.kernels.story.ink.declarations"
local kit = require "sandbox.kit"
local links = require "sandbox.kernels.story.ink.links"

local lists, text = kit.lists, kit.text

local RANK_OF_NOT, TIGHTEST = 3, 9
local RANKS = { ["||"] = 1, ["&&"] = 2, ["+"] = 5, ["-"] = 5, ["*"] = 6, ["/"] = 6, ["%"] = 6 }
for op in ("== != < > <= >= ? !? L^"):gmatch "%S+" do
  RANKS[op] = 4
end
local SPELLINGS = { ["||"] = "or", ["&&"] = "and", ["L^"] = "^", ["!"] = "not ", _ = "-" }
local CALLS = {
  turns = { "TURNS_SINCE", 1 },
  readc = { "READ_COUNT", 1 },
  turn = { "TURNS", 0 },
  choiceCnt = { "CHOICE_COUNT", 0 },
  rnd = { "RANDOM", 2 },
  srnd = { "SEED_RANDOM", 1 },
  lrnd = { "LIST_RANDOM", 1 },
  listInt = { "LIST_ITEM", 2 },
  range = { "LIST_RANGE", 3 },
  POW = { "POW", 2 },
  MIN = { "MIN", 2 },
  MAX = { "MAX", 2 },
}
local UNARY = "FLOOR CEILING INT FLOAT LIST_MIN LIST_MAX LIST_ALL LIST_INVERT LIST_COUNT LIST_VALUE"
for name in UNARY:gmatch "%S+" do
  CALLS[name] = { name, 1 }
end

---What a value can depend on: a global, a container's visits, a function's result (its knot), or by
---name a temporary or an EXTERNAL function.
---@alias ink.Cause ink.Global|ink.Node|ink.Knot|string

---@class ink.Term
---@field text string
---@field rank integer how tightly it binds
---@field reads ink.Cause[]
---@field reference ink.Cause? the variable, if it is passed by `ref`

---@class ink.Expressions
---@field terms table<ink.Node, table<integer, ink.Term>> the test of each condition, and the result
---of each operator, by its position
---@field writes { target: ink.Cause, reads: ink.Cause[], node: ink.Node }[] assignments, and
---arguments on their way into parameters
---@field calls { callee: ink.Node, node: ink.Node }[]

---@class ink.Reader
---@field built ink.Builder
---@field lines ink.Lines
---@field found ink.Expressions
---@field node ink.Node
---@field position integer
---@field stack ink.Term[]
local Reader = {}
Reader.__index = Reader

---@param words string
---@param parts? ink.Term[]
---@param own? ink.Cause
---@return ink.Term
function Reader:push(words, parts, own)
  local reads = lists.join({ own }, table.unpack(lists.pluck(parts or {}, "reads")))
  local term = { text = words, rank = TIGHTEST, reads = lists.distinct(reads) }
  self.stack[#self.stack + 1], self.found.terms[self.node][self.position] = term, term
  return term
end

---@return ink.Term
function Reader:pop()
  return table.remove(self.stack) or { text = "…", rank = TIGHTEST, reads = {} }
end

---@param count integer
---@return ink.Term[]
function Reader:pop_many(count)
  local terms = {}
  for _ = 1, count do
    table.insert(terms, 1, self:pop())
  end
  return terms
end

---@param name string
---@param arguments ink.Term[]
---@param own? ink.Cause
function Reader:push_call(name, arguments, own)
  local spelt = ("%s(%s)"):format(name, table.concat(lists.pluck(arguments, "text"), ", "))
  self:push(text.clip(spelt, 200), name ~= "LIST_ALL" and arguments or nil, own)
end

---@param op string
function Reader:apply(op)
  local rank, terms = RANKS[op] or TIGHTEST - 1, self:pop_many(RANKS[op] and 2 or 1)
  local words = lists.map(terms, function(term, index)
    local is_loose = term.rank < rank or term.rank == rank and index == 2
    return is_loose and "(" .. term.text .. ")" or term.text
  end)
  local spelt = SPELLINGS[op] or op
  spelt = words[2] and table.concat(words, " " .. spelt .. " ") or spelt .. words[1]
  self:push(text.clip(spelt, 200), terms).rank = op == "!" and RANK_OF_NOT or rank
end

---@param name string
---@param node ink.Node?
---@return ink.Cause
function Reader:variable(name, node)
  return self.built.global_named[name] or (node or self.node).section.name .. " " .. name
end

---@param target ink.Cause
---@param reads ink.Cause[]
function Reader:write(target, reads)
  table.insert(self.found.writes, { target = target, reads = reads, node = self.node })
end

---Hands arguments to a knot or a function, which may write any of them into those passed by `ref`.
---@param callee ink.Node
---@return ink.Term[] arguments
function Reader:hand_over(callee)
  local names = links.parameters(callee)
  local arguments = self:pop_many(#names)
  local reads = lists.join({ callee.knot }, table.unpack(lists.pluck(arguments, "reads")))
  for index, argument in ipairs(arguments) do
    self:write(self:variable(names[#names + 1 - index], callee), argument.reads)
    if argument.reference then self:write(argument.reference, reads) end
  end
  return arguments
end

---@param item table
function Reader:read_divert(item)
  local tree, node = self.built.tree, self.node
  if item.c or item["*"] and (item.flg or 0) & 1 == 1 then
    self.found.terms[node][self.position] = self:pop()
  end
  local target = not item.var and tree:subject(item["f()"] or item["->t->"] or item["->"], node)
  local arguments = target and target == target.section.node and self:hand_over(target) or {}
  if target and not item["->"] then
    table.insert(self.found.calls, { callee = target, node = node })
  end
  if item["f()"] then
    self:push_call(target and target.name or item["f()"], arguments, target and target.knot or nil)
  end
end

---Compiled ink forgets a choice's label, but the source has it.
---@param node ink.Node?
---@return string
function Reader:name_of(node)
  if not node or node == node.section.node then return node and node.path or "…" end
  local line = node.name and node.name:find "^c%-%d+$" and self.lines:find(node)
  return line and line.code:match "^[%s*+-]+%(%s*([^%s)]+)" or node.name or "…"
end

---@param item table
function Reader:read_object(item)
  local name, path = item["VAR?"] or item["^var"], item["CNT?"] or item["^->"]
  if name then
    local term = self:push(name, nil, self:variable(name))
    term.reference = item["^var"] and self:variable(name)
  elseif path then
    local subject = self.built.tree:subject(path, self.node)
    self:push((item["^->"] and "-> " or "") .. self:name_of(subject), nil, subject)
  elseif item["VAR="] or item["temp="] then
    self:write(self:variable(item["VAR="] or item["temp="]), self:pop().reads)
  elseif item["x()"] then
    self:push_call(item["x()"], self:pop_many(item.exArgs or 0), "EXTERNAL " .. item["x()"])
  elseif item.list then
    self:push(("(%s)"):format(table.concat(lists.keys(item.list), ", "):gsub("[^%s.]*%.", "")))
  else
    self:read_divert(item)
  end
end

---@param item any
function Reader:read_item(item)
  local number = declarations.number(item)
  if number or type(item) == "boolean" then
    self:push(number and text.number(number, 7) or tostring(item))
  elseif type(item) == "table" then
    self:read_object(item)
  elseif RANKS[item] or SPELLINGS[item] then
    self:apply(item)
  elseif CALLS[item] then
    self:push_call(CALLS[item][1], self:pop_many(CALLS[item][2]))
  elseif item == "du" then
    self.stack[#self.stack + 1] = self.stack[#self.stack]
  elseif item == "pop" or item == "out" then
    self:pop()
  end
end

---A string stands for its fixed words, and depends on all that is worked out inside it.
---@param first integer
---@param height integer of the stack before it
function Reader:close_string(first, height)
  local words, parts = {}, {}
  for position = first + 1, self.position - 1 do
    local item = self.node.items[position]
    words[#words + 1] = type(item) == "string" and item:match "^%^(.*)" or nil
    parts[#parts + 1] = self.found.terms[self.node][position]
  end
  self.stack = lists.first(self.stack, height)
  self:push(('"%s"'):format(table.concat(words)), lists.first(parts, 100))
end

---@param outer table the reader of the container around it, whose last value it may use
---@param node ink.Node
local function read(outer, node)
  local own = { node = node, stack = { outer.stack[#outer.stack] } }
  local reader, strings = setmetatable(lists.merge(outer, own), Reader), {}
  reader.found.terms[node] = {}
  for position, item in ipairs(node.items) do
    reader.position = position
    if node.children[position] then
      read(reader, node.children[position])
    elseif item == "str" then
      strings[#strings + 1] = { position, #reader.stack }
    elseif item == "/str" and strings[1] then
      reader:close_string(table.unpack(table.remove(strings)))
    else
      reader:read_item(item)
    end
  end
end

---@param built ink.Builder
---@param lines ink.Lines
---@return ink.Expressions
return function(built, lines)
  local found = { terms = {}, writes = {}, calls = {} }
  for _, node in ipairs(built.tree.nodes) do
    if not node.position then
      read({ built = built, lines = lines, found = found, stack = {} }, node)
    end
  end
  return found
end

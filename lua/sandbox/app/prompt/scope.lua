-- Keeps top-level `local` variables alive from one entry to the next, as true locals: each entry
-- ends by handing over a closure that holds them, and later entries share that closure's upvalues.
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"

---@class Scope
---@field locals table<string, { holder: function, index: integer }>
local Scope = {}
Scope.__index = Scope

local KEEP = "__keep_locals"
local HEAD = "local %s = ...; return function(...) "
local TAIL = "\n;local _ENV = {}; %s(function() return { %s } end)" -- globals are out of its sight

---@return Scope
function Scope.new() return setmetatable({ locals = {} }, Scope) end

---Every name that the code could be using. Words in its strings and comments do no harm.
---@param code string
---@return string[]
function Scope.names_in(code)
  local names = {}
  for word in code:gmatch "[%a_][%w_]*" do
    if names[word] == nil then names[word] = word ~= "_ENV" and text.is_name(word) end
  end
  return lists.filter(lists.keys(names), function(name) return names[name] end)
end

---@param body function
---@return table<string, integer>
local function upvalues_of(body)
  local indexes = {}
  for index = 1, debug.getinfo(body, "u").nups do
    indexes[debug.getupvalue(body, index)] = index
  end
  indexes._ENV, indexes[KEEP] = nil, nil
  return indexes
end

---Keeps a copy of a value that no closure can share.
---@param name string
---@param value any
function Scope:set(name, value)
  self.locals[name] = { holder = function() return value end, index = 1 }
end

---@param holder fun(): table<string, any> gives every local in sight, by name
function Scope:keep(holder)
  local shared = upvalues_of(holder)
  for name, value in pairs(holder()) do
    if not shared[name] then self:set(name, value) end -- a constant, which was folded away
  end
  for name, index in pairs(shared) do
    self.locals[name] = { holder = holder, index = index }
  end
end

---For a message handler: keeps the locals that a compiled body has as it fails.
---@param body function
function Scope:rescue(body)
  local level = 2
  while (debug.getinfo(level, "f") or { func = body }).func ~= body do
    level = level + 1
  end
  for index = 1, debug.getinfo(level, "f") and 255 or 0 do
    local name, value = debug.getlocal(level, index)
    if name and not name:find "^%(" then self:set(name, value) end
  end
end

---@param code string which compiles
---@param chunk_name string
---@return function
function Scope:compile(code, chunk_name)
  local names = Scope.names_in(code)
  local known = lists.filter(names, function(name) return self.locals[name] end)
  local fields = lists.map(names, function(name) return name .. " = " .. name end)
  local head = HEAD:format(table.concat(lists.join({ KEEP }, known), ", "))
  local tail = TAIL:format(KEEP, table.concat(fields, ", "))
  -- Nothing may follow a final `return`.
  local factory = load(head .. code .. tail .. " end", chunk_name, "t")
    or assert(load(head .. code .. "\nend", chunk_name, "t"))

  local body = factory(function(holder) self:keep(holder) end)
  for name, index in pairs(upvalues_of(body)) do
    debug.upvaluejoin(body, index, self.locals[name].holder, self.locals[name].index)
  end
  return body
end

---A local's value, or else a global's.
---@param name string
---@return any
function Scope:get(name)
  local found = self.locals[name]
  if not found then return _G[name] end
  return (select(2, debug.getupvalue(found.holder, found.index)))
end

return Scope

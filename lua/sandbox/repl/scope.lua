-- Keeps top-level `local` variables alive from one entry to the next, as true locals: each entry
-- ends by handing over a closure that holds them, and later entries share that closure's upvalues.
local lists = require "sandbox.lists"

---@class Scope
---@field locals table<string, { holder: function, index: integer }>
local Scope = {}
Scope.__index = Scope

local KEEP = "__keep_locals"

---@return Scope
function Scope.new() return setmetatable({ locals = {} }, Scope) end

---Every name that the code could be using. Words in its strings and comments do no harm.
---@param code string
---@return string[]
function Scope.names_in(code)
  local names = {}
  for word in code:gmatch "[%a_][%w_]*" do
    if names[word] == nil then names[word] = word ~= "_ENV" and load("local " .. word) ~= nil end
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

---@param code string which compiles
---@param chunk_name string
---@return function
function Scope:compile(code, chunk_name)
  -- A constant would be folded away, leaving nothing to keep.
  code = code:gsub("(local%s+[%w_]+)%s*<const>", "%1")
  local names = Scope.names_in(code)
  local known = lists.filter(names, function(name) return self.locals[name] end)
  local head = ("local %s = ...; return function(...) "):format(
    table.concat(lists.join({ KEEP }, known), ", ")
  )
  local tail = ("\n;%s(function() return { %s } end)"):format(KEEP, table.concat(names, ", "))
  -- Nothing may follow a final `return`.
  local factory = load(head .. code .. tail .. " end", chunk_name, "t")
    or assert(load(head .. code .. "\nend", chunk_name, "t"))

  local body = factory(function(holder)
    for name, index in pairs(upvalues_of(holder)) do
      self.locals[name] = { holder = holder, index = index }
    end
  end)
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

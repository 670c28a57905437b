-- What a value offers, found by looking at the value itself.
local docs = require "sandbox.app.help.docs"
local lists = require "sandbox.base.lists"

local members = {}

---@param value table
---@return table
local function metatable_of(value)
  local meta = getmetatable(value)
  return type(meta) == "table" and meta or {}
end

---@param into table<string, any>
---@param source any a table, whose own `__index` tables count too
local function collect(into, source)
  while type(source) == "table" do
    for name, member in next, source do
      local doc = type(member) == "function" and docs.of_function(member)
      local is_public = type(name) == "string"
        and not name:find "^_."
        and not (doc and doc.is_internal)
      if is_public and into[name] == nil then into[name] = member end
    end
    source = metatable_of(source).__index
  end
end

---What can follow a colon.
---@param value any
---@return table<string, function>
function members.methods(value)
  local found, meta = {}, metatable_of(value)
  if meta.__name == "model" then collect(found, value.definition.methods) end
  collect(found, meta.__methods or (type(value) == "table" and value or meta.__index))
  for name, member in pairs(found) do
    if type(member) ~= "function" then found[name] = nil end
  end
  return found
end

---The names that can follow a dot.
---@param value any
---@return string[]
function members.fields(value)
  if type(value) ~= "table" then return {} end
  local found, meta = {}, metatable_of(value)
  if meta.__names then return meta.__names() end
  if meta.__name == "model" then return { "knobs", "name" } end
  collect(found, value)
  return lists.filter(lists.keys(found), function(name) return not (meta.__methods or {})[name] end)
end

return members

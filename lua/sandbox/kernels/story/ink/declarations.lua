-- What a story declares: its LISTs and its global variables.
local Tree = require "sandbox.kernels.story.ink.tree"
local kit = require "sandbox.kit"

local Cursor, fail, input, lists, schema = kit.Cursor, kit.fail, kit.input, kit.lists, kit.schema
local text = kit.text

local declarations = {}

local MOST_ITEMS = 20000
local LISTS = schema.map(schema.map(schema.integer { min = -(1 << 31), max = (1 << 31) - 1 }))

---@class ink.Item
---@field id integer from 0, in the order of src/kernel/story/ink/program.h
---@field origin integer
---@field list string
---@field name string
---@field value integer

---@class ink.Lists
---@field items ink.Item[]
---@field item_named table<string, ink.Item> by "list.item" and by "item"
---@field origins table<string, integer> each LIST's number
---@field count integer

---@param definitions any the document's `listDefs`
---@param name string the file's
---@return ink.Lists
function declarations.lists(definitions, name)
  local place = input.place(name, "listDefs")
  local read = { items = {}, item_named = {}, origins = {}, count = 0 }
  for list, values in pairs(LISTS:check(definitions or {}, Cursor.new(place))) do
    for own, value in pairs(values) do
      local item = { origin = read.count, list = list, name = own, value = value }
      table.insert(read.items, item)
      read.item_named[own], read.item_named[list .. "." .. own] = item, item
    end
    read.origins[list], read.count = read.count, read.count + 1
  end
  if #read.items + read.count > MOST_ITEMS then
    fail.input(place, "more than the limit of %s lists and items", text.count(MOST_ITEMS))
  end
  table.sort(
    read.items,
    function(a, b)
      return a.value < b.value or a.value == b.value and a.list:lower() < b.list:lower()
    end
  )
  for position, item in ipairs(read.items) do
    item.id = position - 1
  end
  return read
end

---The number that an item of a container stands for, if it is one.
---@param item any
---@return number? number
---@return "int"|"float"|nil type
function declarations.number(item)
  local number = type(item) == "table" and item.float or item
  if type(number) ~= "number" or number - number ~= 0 then return nil end
  return number, math.type(item) == "integer" and "int" or "float"
end

---@class ink.Global
---@field id integer from 0
---@field name string
---@field kind "number"|"boolean"|"text"|"list"|nil what it starts as, if a game could set it
---@field start number|boolean|string|nil unless it is a list
---@field items string[]? those that a list starts with
---@field origins string[]? the LISTs that an empty list remembers
---@field is_real boolean?
---@field variable integer? its number, from 0, among those that start as a number or a truth value

---@param global ink.Global
---@param items any[]
---@param last integer the position of the last item of its starting value
---@param known ink.Lists
local function read_start(global, items, last, known)
  local item = items[last]
  local number, kind = declarations.number(item)
  if number or type(item) == "boolean" then
    global.kind, global.start = number and "number" or "boolean", number or item
    global.is_real = kind == "float" or kind == "int" and math.abs(number or 0) > 1 << 53
  elseif item == "/str" and items[last - 1] == "str" then
    global.kind, global.start = "text", ""
  elseif item == "/str" and items[last - 2] == "str" and type(items[last - 1]) == "string" then
    global.kind, global.start = "text", items[last - 1]:sub(2)
  elseif
    type(item) == "table" and (type(item.list) == "table" or known.item_named[item["VAR?"]])
  then
    global.kind, global.items = "list", item.list and lists.keys(item.list) or { item["VAR?"] }
    global.origins = type(item.origins) == "table" and item.origins or {}
  end
end

---@param tree ink.Tree
---@param known ink.Lists
---@return ink.Global[] globals
---@return table<string, ink.Global> by_name
function declarations.globals(tree, known)
  local globals, by_name, node, count = {}, {}, tree.root.named[Tree.DECLARATIONS], 0
  for position, item in ipairs(node and node.items or {}) do
    local name = type(item) == "table" and item["VAR="]
    if type(name) == "string" and not by_name[name] then
      local global = { id = #globals, name = name }
      read_start(global, node.items, position - 1, known)
      if global.kind == "number" or global.kind == "boolean" then
        global.variable, count = count, count + 1
      end
      globals[#globals + 1], by_name[name] = global, global
    end
  end
  return globals, by_name
end

return declarations

-- The values that a game may hand to a story, as constants, and the names by which knobs know them.
local kit = require "sandbox.kit"

local fail, lists, text = kit.fail, kit.lists, kit.text

local values = {}

local EMPTY, MOST_SINGLE_ITEMS = "()", 1000
local WANTED =
  { number = "a number", boolean = "true or false", text = "text", list = "items of a LIST" }

---The string that is written from an item on, if it is a fixed one.
---@param items any[]
---@param first integer
---@return string?
local function string_at(items, first)
  local opening, words, closing = table.unpack(items, first, first + 2)
  if opening ~= "str" then return nil end
  if words == "/str" then return "" end
  return closing == "/str" and type(words) == "string" and words:match "^%^(.*)" or nil
end

---The variable that the string at `position` is compared with or put into.
---@param node ink.Node
---@param position integer
---@return string?
local function variable_beside(node, position)
  local items = node.items
  local before, after = items[position - 1], position + (items[position + 1] == "/str" and 2 or 3)
  if items[1] == "du" and position == 3 and node.position then -- a case of a switch
    local first = node.position
    while node.parent.children[first] do
      first = first - 1
    end
    before = node.parent.items[first - 1]
  end
  local use = items[items[after] == "/ev" and after + 1 or after]
  if type(before) == "table" and before["VAR?"] then return before["VAR?"] end
  return type(use) == "table" and (use["VAR="] or use["VAR?"]) or nil
end

---The strings that the story compares each variable with, or puts into it.
---@param tree ink.Tree
---@return table<string, string[]> by the variable's name
function values.strings(tree)
  local known = {}
  for _, node in ipairs(tree.nodes) do
    for position, item in ipairs(node.items) do
      local words = item == "str" and string_at(node.items, position)
      local name = words and variable_beside(node, position)
      if name then
        known[name] = known[name] or {}
        table.insert(known[name], words)
      end
    end
  end
  return known
end

---A list's value is known by its items, as in "knife, note".
---@param known ink.Lists
---@param items ink.Item[]
---@return string
local function spell_items(known, items)
  table.sort(items, function(a, b) return a.id < b.id end)
  local names = lists.map(
    items,
    function(item)
      return known.item_named[item.name] == item and item.name or item.list .. "." .. item.name
    end
  )
  return names[1] and table.concat(names, ", ") or EMPTY
end

---@param known ink.Lists
---@param spelt string
---@param place string for an error
---@return ink.Item[]
local function read_items(known, spelt, place)
  local items = {}
  for name in spelt:gmatch "[^%s,+()]+" do
    items[#items + 1] = known.item_named[name]
      or fail.call(
        "%s: %s",
        place,
        fail.describe_unknown("item", name, lists.pluck(known.items, "name"))
      )
  end
  return lists.distinct(items)
end

---@param builder ink.Builder
---@param global ink.Global
---@return any
function values.start_of(builder, global)
  if global.kind ~= "list" then return global.start end
  return spell_items(
    builder.lists,
    read_items(builder.lists, table.concat(global.items, " "), global.name)
  )
end

---What a variable that holds text or a list may be set to at the start. A list may hold no item, or
---one of the LISTs that it starts from.
---@param builder ink.Builder
---@param global ink.Global
---@return string[]
function values.known(builder, global)
  if global.kind == "text" then
    return lists.distinct(lists.join({ global.start }, builder.strings[global.name] or {}))
  end
  if global.kind ~= "list" then return {} end
  local known, is_origin = builder.lists, {}
  for _, name in ipairs(global.origins) do
    is_origin[name] = true
  end
  for _, name in ipairs(global.items) do
    is_origin[(known.item_named[name] or {}).list or name] = true
  end
  local items = lists.filter(
    known.items,
    function(it) return is_origin[it.list] or not next(is_origin) end
  )
  local singles = lists.map(
    lists.first(items, MOST_SINGLE_ITEMS),
    function(it) return spell_items(known, { it }) end
  )
  return lists.distinct(lists.join({ EMPTY }, singles, { values.start_of(builder, global) }))
end

---Text that the story never mentions is fair, since a game has more states than a story tests for.
---But one that is close to a string which is left out is a typo.
---@param place string
---@param given string[]
---@param known string[]
local function refuse_typos(place, given, known)
  local left_out = lists.filter(known, function(it) return not lists.index_of(given, it) end)
  for _, value in ipairs(given) do
    if not lists.index_of(known, value) and text.nearest(value, left_out) then
      fail.call("%s: %s", place, fail.describe_unknown("value", value, left_out))
    end
  end
end

---The values that the option `inputs` gives a variable, by the names that its knob has for them.
---@param builder ink.Builder
---@param global ink.Global
---@param given any[]
---@return any[]
function values.check_input(builder, global, given)
  local place, kind = "inputs." .. global.name, global.kind
  if not kind then
    fail.call("%s: only a number, true or false, text or a list can be set", place)
  end
  local checked = lists.map(given, function(value)
    if kind == "text" and type(value) ~= "table" then return tostring(value) end
    if kind == "list" and type(value) == "table" then
      value = table.concat(lists.map(value, tostring), " ")
    end
    if kind == "list" and type(value) == "string" then
      return spell_items(builder.lists, read_items(builder.lists, value, place))
    end
    local is_old_flag = kind == "number" and type(value) == "boolean" -- before ink 1.0, true was 1
    if is_old_flag then return value and 1 or 0 end
    if type(value) ~= kind then fail.expected(place, WANTED[kind], value) end
    return value
  end)
  if kind == "text" then refuse_typos(place, checked, values.known(builder, global)) end
  return checked
end

---@param builder ink.Builder
---@param value any
---@param global ink.Global?
---@return table constant
local function as_constant(builder, value, global)
  if global and global.kind == "list" then
    local items = read_items(builder.lists, value, global.name)
    return {
      type = "list",
      items = lists.pluck(items, "id"),
      origins = lists.pluck(items, "origin"),
    }
  end
  if type(value) == "boolean" then return { type = "bool", value = value and 1 or 0 } end
  if type(value) == "string" then return { type = "string", value = value } end
  local is_float = math.type(value) == "float" or global and global.is_real
  return { type = is_float and "float" or "int", value = value }
end

---Emits the instructions that push one of some values: the one that a knob holds, or one by chance.
---@param builder ink.Builder
---@param node ink.Node
---@param all any[]
---@param global ink.Global? the variable that they are for
---@param knob integer?
function values.emit_pick(builder, node, all, global, knob)
  local constants = builder.program.constants
  local key = table.concat(lists.map(all, tostring), "\0")
  local first = global and global.kind == "list" and builder.shared_picks[key]
  if not first then
    first = #constants
    lists.append(
      constants,
      lists.map(all, function(it) return as_constant(builder, it, global) end)
    )
    if global and global.kind == "list" then builder.shared_picks[key] = first end
  end
  builder:emit(node, knob and "knob" or "push", knob or builder:constant("int", #all))
  builder:emit(node, "pick", first, #all - 1)
end

return values

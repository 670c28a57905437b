-- The containers of compiled ink, checked and linked, and the paths that lead among them.
local kit = require "sandbox.kit"

local fail, lists, null, text = kit.fail, kit.lists, kit.null, kit.text

local DEEPEST = 500

---A stitch, or a knot up to its first stitch.
---@class ink.Section
---@field name string "knot" or "knot.stitch"
---@field node ink.Node
---@field knot ink.Knot
---@field has_end boolean?
---@field has_done boolean?

---A knot, a function, or all that stands outside them.
---@class ink.Knot: ink.Section
---@field has_end_inside boolean? in itself or in a stitch
---@field has_done_inside boolean?

---A container. Its items count from 1 here, and from 0 in paths.
---@class ink.Node
---@field id integer from 0, before all that it holds
---@field last_inside integer
---@field parent ink.Node?
---@field position integer? among its parent's items; none if it is reached only by name
---@field name string?
---@field path string
---@field knot ink.Knot
---@field section ink.Section
---@field flags integer
---@field items any[]
---@field children table<integer, ink.Node> the items that are containers
---@field named table<string, ink.Node>
---@field apart ink.Node[] those that are reached only by name

---@class ink.Tree
---@field name string the file's
---@field root ink.Node
---@field nodes ink.Node[]
---@field knots ink.Knot[] the top level first
---@field sections ink.Section[] likewise
local Tree = { TOP_LEVEL = "(top level)", DECLARATIONS = "global decl" }
Tree.__index = Tree

---@param node ink.Node
---@param position integer?
---@param format string
---@param ... any
function Tree:refuse(node, position, format, ...)
  local path = (node.parent and node.path or "root") .. (position and "." .. position - 1 or "")
  fail.input(self.name .. ": " .. text.clip(path, 120), format, ...)
end

---Orders c-2 before c-10.
---@param names string[]
---@return string[]
local function in_natural_order(names)
  table.sort(names, function(a, b)
    local stem, other = a:match "^%D*", b:match "^%D*"
    if stem ~= other then return stem < other end
    return #a < #b or #a == #b and a < b
  end)
  return names
end

---@param value any
---@return boolean
local function is_array(value) return type(value) == "table" and value[1] ~= nil end

---@param tree ink.Tree
---@param node ink.Node
---@param array any
---@return table closing what its last element holds
local function read_closing(tree, node, array)
  if not is_array(array) then
    tree:refuse(node, nil, "expected a container, got %s", text.describe(array))
  end
  local closing = array[#array] == null and {} or array[#array]
  if type(closing) ~= "table" or is_array(closing) then
    tree:refuse(node, #array, "expected null or an object to close the container")
  end
  node.flags = closing["#f"] or 0
  if math.type(node.flags) ~= "integer" or node.flags < 0 then
    tree:refuse(node, nil, "#f: expected a whole number, got %s", text.describe(node.flags))
  end
  return closing
end

---@param array any
---@return string?
local function own_name(array)
  local closing = is_array(array) and array[#array]
  return type(closing) == "table" and type(closing["#n"]) == "string" and closing["#n"] or nil
end

---@param tree ink.Tree
---@param parent ink.Node?
---@param name string?
---@param position integer?
---@return ink.Node
local function add_node(tree, parent, name, position)
  local node = { id = #tree.nodes, parent = parent, position = position, name = name, path = "" }
  node.items, node.children, node.named, node.apart = {}, {}, {}, {}
  tree.nodes[#tree.nodes + 1] = node
  if parent then
    node.path = (parent.parent and parent.path .. "." or "") .. (name or position - 1)
    node.knot, node.section = parent.knot, parent.section
    if name then parent.named[name] = node end
  end
  if not parent or (not parent.parent and not position and name ~= Tree.DECLARATIONS) then
    local knot = { name = name or Tree.TOP_LEVEL, node = node }
    knot.knot = knot
    node.knot, node.section = knot, knot
    table.insert(tree.knots, knot)
  elseif
    not position
    and parent.parent
    and parent == parent.knot.node
    and not node.path:find "[.][cg]%-%d+$"
  then
    node.section = { name = node.path, node = node, knot = node.knot }
  end
  if node.section.node == node then tree.sections[#tree.sections + 1] = node.section end
  return node
end

---@param tree ink.Tree
---@param node ink.Node
---@param array any
---@param depth integer
---@return ink.Node
local function fill(tree, node, array, depth)
  if depth > DEEPEST then tree:refuse(node, nil, "containers are nested over %d deep", DEEPEST) end
  local closing, is_played = read_closing(tree, node, array), node.path ~= Tree.DECLARATIONS
  for position = 1, #array - 1 do
    local item = array[position]
    node.items[position] = item
    if is_array(item) then
      node.children[position] =
        fill(tree, add_node(tree, node, own_name(item), position), item, depth + 1)
    elseif is_played and (item == "end" or item == "done") then
      node.section["has_" .. item], node.knot["has_" .. item .. "_inside"] = true, true
    end
  end
  local function is_name(key) return type(key) == "string" and key ~= "#f" and key ~= "#n" end
  for _, name in ipairs(in_natural_order(lists.filter(lists.keys(closing), is_name))) do
    node.apart[#node.apart + 1] = fill(tree, add_node(tree, node, name), closing[name], depth + 1)
  end
  node.last_inside = #tree.nodes - 1
  return node
end

---@param root any the document's
---@param name string the file's
---@return ink.Tree
function Tree.read(root, name)
  local tree = setmetatable({ name = name, nodes = {}, knots = {}, sections = {} }, Tree)
  tree.root = fill(tree, add_node(tree), root, 1)
  return tree
end

---Where a path leads: to a container by name, or to a position in one, which may be its end.
---@param path any
---@param from ink.Node the container of the item that holds the path
---@return ink.Node? node
---@return integer? position
function Tree:find(path, from)
  if type(path) ~= "string" or path == "" then return nil end
  local relative = path:match "^%.%^(.*)"
  local node, position = relative and from or self.root, nil
  for part in (relative or path):gmatch "[^.]+" do
    if position then node = node.children[position] end
    local index = part:find "^%d+$" and math.tointeger(tonumber(part))
    if not node or (index and index > #node.items) then return nil end
    position = index and index + 1 or nil
    if not index then node = part == "^" and node.parent or node.named[part] end
  end
  return node, position
end

---The container that a path names, if it names one.
---@param path any
---@param from ink.Node
---@return ink.Node?
function Tree:subject(path, from)
  local node, position = self:find(path, from)
  if node and position then return node.children[position] end
  return node
end

return Tree

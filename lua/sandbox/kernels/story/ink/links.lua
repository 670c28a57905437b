-- How a story's knots are used: which are functions, and which the game must be starting itself.
local kit = require "sandbox.kit"

local fail, lists = kit.fail, kit.lists

local links = {}

local KEYWORDS = { entries = { "auto" }, endings = { "stitch", "tag" } } -- a flag may mean these

---@class ink.Knot
---@field is_function boolean?
---@field is_tunnel boolean?
---@field is_linked boolean? whether something outside it diverts to it
---@field leads_on boolean? whether it offers a choice or diverts to another knot

---@param tree ink.Tree
---@param node ink.Node
---@param item table
local function note_object(tree, node, item)
  local called = tree:subject(item["f()"] or item["x()"], node)
  if called then called.knot.is_function = true end
  local target = not item.var and tree:find(item["->"] or item["->t->"] or item["^->"], node)
  local is_link = target and target.knot ~= node.knot
  if target and is_link then target.knot.is_linked = true end
  if item["*"] or is_link and not item["^->"] then node.knot.leads_on = true end
end

---@param tree ink.Tree
function links.survey(tree)
  for _, node in ipairs(tree.nodes) do
    for position, item in ipairs(node.items) do
      if item == "~ret" then node.knot.is_function = true end
      if item == "->->" then node.knot.is_tunnel = true end
      local is_count = node.items[position + 1] == "readc" or node.items[position + 1] == "turns"
      if type(item) == "table" and not is_count then note_object(tree, node, item) end
    end
  end
  -- A function that is never called, and returns nothing, shows only by having no way out.
  for _, knot in ipairs(tree.knots) do
    local has_way_out = knot.leads_on
      or knot.has_end_inside
      or knot.has_done_inside
      or knot.is_tunnel
    if not (has_way_out or knot.is_linked or knot.node.apart[1]) then knot.is_function = true end
  end
  tree.root.knot.is_function = nil
end

---@param node ink.Node
---@return string[] names the last first
function links.parameters(node)
  local names = {}
  for _, item in ipairs(node.items) do
    if type(item) ~= "table" or not item["temp="] then break end
    names[#names + 1] = item["temp="]
  end
  return names
end

---The knots that nothing diverts to, and that a game could start.
---@param tree ink.Tree
---@return ink.Section[]
function links.unlinked(tree)
  return lists.filter(tree.knots, function(knot)
    local is_used = knot.is_linked or knot.is_function or knot.is_tunnel or knot == tree.root.knot
    return not is_used and #links.parameters(knot.node) == 0
  end)
end

---The knot, or "knot.stitch", that an option names.
---@param tree ink.Tree
---@param option string
---@param name any
---@return ink.Section
function links.section(tree, option, name)
  local sections = table.move(tree.sections, 2, #tree.sections, 1, {})
  local names = lists.pluck(sections, "name")
  local meant = lists.join(names, KEYWORDS[option])
  return sections[lists.index_of(names, name)]
    or fail.call("%s: %s", option, fail.describe_unknown("knot", name, meant)) --[[@as ink.Section]]
end

---Likewise, for one that a play is to start from.
---@param tree ink.Tree
---@param option string
---@param name any
---@return ink.Section
function links.entry(tree, option, name)
  local section = links.section(tree, option, name)
  if #links.parameters(section.node) > 0 then
    fail.call("%s: %s takes arguments; start from a knot that diverts to it", option, name)
  end
  return section
end

return links

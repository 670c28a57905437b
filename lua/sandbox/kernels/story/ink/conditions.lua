-- Conditions: the tests before choices and branches, whatever they test.
local kit = require "sandbox.kit"
local wording = require "sandbox.kernels.story.ink.wording"

local lists = kit.lists

local conditions = {}

local LEAVES = { ["end"] = true, done = true, ["->->"] = true }

---@class ink.Condition
---@field site string
---@field kind "choice"|"divert"|"text"
---@field node ink.Node
---@field position integer of its choice point, or of the divert to its branch
---@field target ink.Node what it guards
---@field is_else boolean?
---@field visited integer a mark
---@field open integer a mark
---@field taken integer? a choice's mark
---@field text string? the words that it guards, or where it leads
---@field gates ink.Gate[]

---@param node ink.Node
---@return string
local function name_of(node) return node == node.section.node and node.path or node.name or "…" end

---What a branch does besides printing. Its last item only leads back to where the branches meet.
---@param tree ink.Tree
---@param node ink.Node
---@param last integer
---@return "choice"|"divert"|nil kind
---@return string? divert as the writer spells it
local function act_of(tree, node, last)
  for position = 1, last do
    local item, child = node.items[position], node.children[position]
    if LEAVES[item] then return "divert", item == "->->" and item or "-> " .. item:upper() end
    local path = type(item) == "table" and (item["->"] or item["->t->"])
    local target = path and not item.var and tree:find(path, node)
    if type(item) == "table" and item["*"] or child and child.named.s then return "choice" end
    if path then return "divert", "-> " .. (target and name_of(target) or path) end
    if child and not child.named.b and child.items[2] ~= "visit" then
      local kind, divert = act_of(tree, child, #child.items)
      if kind then return kind, divert end
    end
  end
end

---@param at ink.Cursor
---@param condition table
local function add(at, condition)
  condition.node, condition.position, condition.gates = at.node, at.position, at.builder.loose_gates
  at.builder.condition_of[condition.target], at.builder.loose_gates = condition, {}
  table.insert(at.builder.conditions, condition)
  at.builder:emit(at.node, "mark", condition.visited)
end

---Notes the conditional choice at the cursor, and marks that a play has come to it.
---@param at ink.Cursor
---@param choice ink.Choice
---@param target ink.Node
function conditions.emit_choice(at, choice, target)
  choice.visited = choice.visited or at.builder:mark()
  local condition = { site = choice.site, kind = "choice", target = target, text = choice.text }
  condition.visited, condition.open, condition.taken = choice.visited, choice.open, choice.mark
  add(at, condition)
end

---Likewise for a divert, if it leads to a branch of a condition. Counting has no use for those that
---guard only text.
---@param at ink.Cursor
function conditions.emit_branch(at)
  local builder, item, branch = at.builder, at.node.items[at.position], at.node.named.b
  if
    not branch
    or branch.section.node == branch
    or builder.tree:subject(item["->"], at.node) ~= branch
  then
    return
  end
  if builder.condition_of[branch] or at.position ~= #at.node.items then return end
  local kind, divert = act_of(builder.tree, branch, #branch.items - 1)
  if not kind and not builder.options.follows then
    builder.loose_gates = {}
    return
  end
  local condition =
    { site = branch.path .. ".if", kind = kind or "text", target = branch, is_else = not item.c }
  condition.text, condition.visited, condition.open =
    divert or wording.opening(branch), builder:mark(), builder:mark()
  add(at, condition)
end

---The conditions of the branches before this one in the same braces.
---@param built ink.Builder
---@param condition ink.Condition
---@return ink.Condition[]
function conditions.before(built, condition)
  local earlier, node = {}, condition.node
  for position = (not condition.taken and node.position or 1) - 1, 1, -1 do
    local sibling = node.parent.children[position]
    if not (sibling and sibling.named.b) then break end
    table.insert(earlier, 1, built.condition_of[sibling.named.b])
  end
  return earlier
end

---@param index ink.Index
---@param condition ink.Condition
---@return string
function conditions.spell(index, condition)
  local term = index.expressions.terms[condition.node][condition.position]
  return condition.is_else and "else" or term and term.text or "…"
end

---@param index ink.Index
---@return story.ConditionRow[]
function conditions.rows(index)
  local in_plot = lists.filter(index.built.conditions, function(it) return it.kind ~= "text" end)
  return lists.map(in_plot, function(condition)
    local line, site = index.lines:find(condition.node, condition.position), condition.site
    return {
      site = site,
      where = condition.node.section.name,
      file = line and line.file,
      line = line and line.number,
      test = conditions.spell(index, condition),
      text = condition.text ~= "" and condition.text or nil,
      metrics = {
        visited = "visited." .. site,
        open = "open." .. site,
        taken = condition.taken and "taken." .. site,
      },
    }
  end)
end

return conditions

-- What a game may do that the story alone does not show: set a variable that the story never sets,
-- or answer an EXTERNAL function that ran its fallback. Whatever depends on one of these is in
-- doubt, and no finding may call it proved.
local Tree = require "sandbox.kernels.story.ink.tree"
local conditions = require "sandbox.kernels.story.ink.conditions"
local kit = require "sandbox.kit"

local lists, text = kit.lists, kit.text

local MOST_ASSUMPTIONS = 3

---@class ink.Assumption
---@field claim string to follow "if"
---@field flag "inputs"|"externals" the option that lifts it
---@field example string of that option's value
---@field is_for_debugging boolean? then it is an unlikely cause of all that does not test it

---@class ink.Doubt
---@field [integer] ink.Assumption
---@field is_near boolean? whether it is likely to be the cause, and not only able to be
---@field is_direct boolean? whether no other variable is read

---@class ink.Doubts
---@field private index ink.Index
---@field private dependents table<ink.Cause, ink.Cause[]>
---@field private doubt_of table<ink.Cause, ink.Doubt>
---@field private distance table<ink.Cause, integer>
local Doubts = { FAR = 3 }
Doubts.__index = Doubts

---@param causes ink.Cause[]
---@param dependent ink.Cause
function Doubts:link(causes, dependent)
  for _, cause in ipairs(causes) do
    self.dependents[cause] = self.dependents[cause] or {}
    table.insert(self.dependents[cause], dependent)
  end
end

---Puts something in doubt, with all that depends on it.
---@param cause ink.Cause
---@param doubt ink.Doubt
---@param distance integer how many steps the cause lies from what is assumed
function Doubts:spread(cause, doubt, distance)
  local waiting = { { cause, distance } }
  for _, step in ipairs(waiting) do
    local reached, steps = table.unpack(step)
    if steps < (self.distance[reached] or math.huge) then
      self.doubt_of[reached], self.distance[reached] = doubt, steps
      for _, dependent in ipairs(self.dependents[reached] or {}) do
        waiting[#waiting + 1] = { dependent, steps + 1 }
      end
    end
  end
end

---@param node ink.Node
---@param position integer?
---@return ink.Cause[]
function Doubts:reads_at(node, position)
  local term = self.index.expressions.terms[node][position]
  return term and term.reads or {}
end

---The doubts that are nearest to some causes.
---@param causes ink.Cause[]
---@return ink.Doubt?
function Doubts:of(causes)
  local nearest = lists.best(
    causes,
    function(it) return self.distance[it] and -self.distance[it] end
  )
  local distance, all, is_direct = self.distance[nearest], {}, true
  for _, cause in ipairs(causes) do
    is_direct = is_direct
      and (self.distance[cause] == 0 or self.index.expressions.terms[cause] ~= nil)
    if distance and self.distance[cause] == distance then
      lists.append(all, self.doubt_of[cause])
    end
  end
  if not all[1] then return nil end
  local is_likely = lists.find(all, function(it) return not it.is_for_debugging end) ~= nil
  return lists.merge(lists.first(lists.distinct(all), MOST_ASSUMPTIONS), {
    is_near = distance == 0 or is_likely and distance < Doubts.FAR,
    is_direct = is_direct and distance == 0,
  })
end

---The doubt about the value worked out at an item, or else about getting to its container.
---@param node ink.Node
---@param position integer?
---@return ink.Doubt?
function Doubts:at(node, position)
  return self:of(lists.join(self:reads_at(node, position), { node }))
end

---@param tests ink.Condition[]
---@param node ink.Node? one more thing to depend on
---@return ink.Doubt?
function Doubts:about(tests, node)
  local causes = { node }
  for _, test in ipairs(tests) do
    lists.append(causes, lists.join(self:reads_at(test.node, test.position), { test.node }))
  end
  return self:of(causes)
end

---A function's result depends on its arguments, which each call accounts for, and on all else that
---it reads.
---@param node ink.Node
function Doubts:link_result(node)
  for position in ipairs(node.items) do
    local function is_shared(cause) return type(cause) ~= "string" or cause:find "^EXTERNAL " end
    self:link(lists.filter(self:reads_at(node, position), is_shared), node.knot)
  end
end

function Doubts:link_all()
  local built, expressions = self.index.built, self.index.expressions
  for _, node in ipairs(built.tree.nodes) do
    if node ~= node.section.node then self:link({ node.parent }, node) end
    if node.knot.is_function then self:link_result(node) end
  end
  for _, condition in ipairs(built.conditions) do
    for _, test in ipairs(lists.join({ condition }, conditions.before(built, condition))) do
      self:link(self:reads_at(test.node, test.position), condition.target)
    end
  end
  for _, write in ipairs(expressions.writes) do
    self:link(lists.join(write.reads, { write.node }), write.target)
  end
  for _, call in ipairs(expressions.calls) do
    self:link({ call.node }, call.callee)
  end
end

---@param story StoryModel
---@param global ink.Global
---@return ink.Doubt
local function about_variable(story, global)
  local value = story.knobs["start." .. global.name]
  local known = global.kind == "text" and global.options[2] and global.options
    or { "VALUE", "VALUE" }
  local values = global.kind == "boolean" and "false,true"
    or table.concat(lists.first(known, 4), ",")
  local claim = ("%s, which the story never sets, stays %s"):format(
    global.name,
    text.describe(value)
  )
  local assumption = { claim = claim, flag = "inputs", example = global.name .. "=" .. values }
  assumption.is_for_debugging = global.name:lower():find "debug" ~= nil
  return { assumption }
end

---@param name string
---@return ink.Doubt
local function about_fallback(name)
  local claim = ("EXTERNAL %s is like its fallback, which was used"):format(name)
  return { { claim = claim, flag = "externals", example = name .. "=VALUE,VALUE" } }
end

---What did happen in a play is no proof of anything, so only a likely cause is worth a word.
---@param doubt ink.Doubt?
---@return ink.Doubt?
function Doubts.near(doubt) return doubt and doubt.is_near and doubt or nil end

---What only a switch for debugging would open is meant to stay shut.
---@param doubt ink.Doubt?
---@return boolean
function Doubts.is_debugging(doubt)
  if not (doubt and doubt.is_direct) then return false end
  return not lists.find(doubt, function(it) return not it.is_for_debugging end)
end

---@param doubt ink.Doubt
---@return string caveat
---@return string remedy
function Doubts.spell(doubt)
  local options = lists.map(
    lists.group(doubt, function(it) return it.flag end),
    function(alike)
      return ('--%s "%s"'):format(alike[1].flag, table.concat(lists.pluck(alike, "example"), " "))
    end
  )
  return "this holds only if " .. table.concat(lists.pluck(doubt, "claim"), ", and "),
    "give the values that the game has, with " .. table.concat(options, " ")
end

---@param story StoryModel a twin
---@return ink.Doubts
function Doubts.find(story)
  local index, is_written = story.definition.data.index(), {}
  local self, built =
    setmetatable({ index = index, dependents = {}, doubt_of = {}, distance = {} }, Doubts),
    index.built
  self:link_all()
  for _, write in ipairs(index.expressions.writes) do
    local knot = write.node.knot
    local is_for_the_game = knot.is_function and knot.is_cut_off -- which may call it
    if write.node.path ~= Tree.DECLARATIONS and not is_for_the_game then
      is_written[write.target] = true
    end
  end
  for name in pairs(built.is_external) do
    local fallback = not built.options.externals[name] and built.tree.root.named[name]
    if fallback then
      local doubt = about_fallback(name)
      self:spread("EXTERNAL " .. name, doubt, 0)
      self:spread(fallback, doubt, 0)
    end
  end
  for _, global in ipairs(built.globals) do
    if global.kind and not global.inputs and not is_written[global] then
      self:spread(global, about_variable(story, global), 0)
    end
  end
  return self
end

return Doubts

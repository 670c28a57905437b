-- sandbox's own story format as a model: it numbers the marks, and lays out the nodes.
local Compiler = require "sandbox.kernels.story.graph.compile"
local format = require "sandbox.kernels.story.graph.format"
local kit = require "sandbox.kit"
local native = require "sandbox.native.story_graph"

local Column, fail, lists, log, text = kit.Column, kit.fail, kit.lists, kit.log, kit.text

local DIALOGUE, FINALE, NAMED_ENDING, NONE = 0, 1, 2, -1
local FIRST_OUTCOME, STEP_CAP, MANY_NODES = 2, 64, 10000

---@class story.Builder
---@field file story.File
---@field name string the file's
---@field compiler story.Compiler
---@field numbers table<string, integer> each node's, from 0
---@field is_linked table<string, boolean> whether any chain of choices leads to a node
---@field outcomes story.Outcome[]
---@field outcome_marks table<string, integer>
---@field mark_count integer
---@field is_site table<string, true>
---@field places story.Place[]
---@field choices story.Choice[]
---@field conditions table<story.Choice, any[]>
local Builder = {}
Builder.__index = Builder

---@return integer
function Builder:new_mark()
  self.mark_count = self.mark_count + 1
  return self.mark_count - 1
end

---Ids may hold slashes, so two places can spell one site; their figures would be mixed up.
---@param name string
---@param visited integer
---@return story.Site
function Builder:new_site(name, visited)
  if self.is_site[name] then
    fail.input(
      self.name,
      "two choices or endings have the site %s; rename one",
      text.describe(name)
    )
  end
  self.is_site[name] = true
  return { name = name, visited = visited, open = self:new_mark() }
end

---@param outcome story.Outcome
function Builder:add_outcome(outcome)
  self.outcomes[#self.outcomes + 1] = outcome
  self.outcome_marks[outcome.name] = self:new_mark()
end

function Builder:list_outcomes()
  local listed = lists.pluck(self.file.endings, "id")
  self:add_outcome { name = "(no ending)", is_unfinished = true }
  local remedy = "open a way to it, see that no ending before it takes its plays, or cut it"
  for _, name in ipairs(listed) do
    self:add_outcome { name = name, remedy = remedy }
  end
  for _, node in ipairs(self.file.dialogue) do
    local name = node.ending
    if name and #node.choices > 0 then
      log.warn("%s: %s is an ending, so its choices are never offered", self.name, node.id)
    end
    if type(name) == "string" and not self.outcome_marks[name] then
      self:add_outcome { name = name }
      if #listed > 0 then
        local message = "%s: %s: the ending %s is not in endings%s"
        log.warn(message, self.name, node.id, text.describe(name), text.suggest(name, listed))
      end
    end
  end
end

function Builder:follow_links()
  for index, node in ipairs(self.file.dialogue) do
    self.numbers[node.id] = index - 1
  end
  local waiting = { self.file.state.start }
  while #waiting > 0 do
    local node = self.file.dialogue[self.numbers[table.remove(waiting)] + 1]
    local is_new = not self.is_linked[node.id]
    self.is_linked[node.id] = true
    for _, choice in ipairs(is_new and not node.ending and node.choices or {}) do
      waiting[#waiting + 1] = choice["goto"]
    end
  end
end

---@param node story.FileNode
---@return story.Place
function Builder:add_choices(node)
  local place = { name = node.id, mark = self:new_mark(), dead_end = self:new_mark() }
  place.is_cut_off = not self.is_linked[node.id] or nil
  for _, choice in ipairs(node.choices) do
    local site = self:new_site(node.id .. "/" .. choice.id, place.mark)
    site.taken, site.is_unread = self:new_mark(), place.is_cut_off
    self.compiler:add_option(site, choice, self.numbers[choice["goto"]])
    self.choices[#self.choices + 1] = {
      site = site.name,
      id = choice.id,
      place = node.id,
      text = choice.text,
      mark = site.taken,
      open = choice.when and site.open,
    }
    if choice.when then self.conditions[self.choices[#self.choices]] = choice.when end
  end
  return place
end

---Every choice and then every ending, which is the order of the gates.
---@param finale_mark integer
---@return number[] nodes
function Builder:add_nodes(finale_mark)
  local file, firsts, nodes = self.file, {}, {}
  for index, node in ipairs(file.dialogue) do
    firsts[index] = self.compiler:option_count()
    self.places[index] = self:add_choices(node)
  end
  local first_ending = self.compiler:option_count()
  for _, ending in ipairs(file.endings) do
    local site = self:new_site(ending.id, finale_mark)
    site.taken = self.outcome_marks[ending.id]
    self.compiler:add_option(site, ending)
  end
  for index, node in ipairs(file.dialogue) do
    local fields = node.ending == true and { FINALE, first_ending, #file.endings }
      or node.ending and { NAMED_ENDING, 0, 0 }
      or { DIALOGUE, firsts[index], #node.choices }
    local place = self.places[index]
    fields[4], fields[5] = place.mark, place.dead_end
    fields[6] = self.outcome_marks[node.ending or false] or NONE
    lists.append(nodes, fields)
  end
  return nodes
end

---@return userdata
function Builder:build_machine()
  self:list_outcomes()
  self:follow_links()
  local compiler, finale_mark = self.compiler, self:new_mark()
  local nodes = self:add_nodes(finale_mark)
  return native.machine {
    nodes = Column.from(nodes),
    options = Column.from(compiler.options),
    tests = Column.from(compiler.tests),
    effects = Column.from(compiler.effects),
    variable_count = #compiler.variables - #self.file.state.flags,
    cell_count = #compiler.variables,
    start = self.numbers[self.file.state.start],
    finale_mark = finale_mark,
  }
end

---@param file story.File
---@param name string
---@return story.Parts
local function make_parts(file, name)
  local builder = setmetatable({
    file = file,
    name = name,
    compiler = Compiler.new(file.state),
    numbers = {},
    is_linked = {},
    is_site = {},
    outcomes = {},
    outcome_marks = {},
    mark_count = FIRST_OUTCOME,
    places = {},
    choices = {},
    conditions = {},
  }, Builder)
  local machine, conditions = builder:build_machine(), builder.conditions
  return {
    name = "story",
    machine = machine,
    knobs = builder.compiler.knobs,
    step_cap = file.stepCap or STEP_CAP,
    mark_count = builder.mark_count,
    outcomes = builder.outcomes,
    variables = builder.compiler.variables,
    places = builder.places,
    choices = builder.choices,
    gates = builder.compiler.gates,
    methods = require "sandbox.kernels.story.graph.classic",
    conditions = function(story)
      return require "sandbox.kernels.story.graph.conditions"(story, conditions)
    end,
    findings = function(...) return require "sandbox.kernels.story.graph.findings"(...) end,
  }
end

---@param source input.Source
---@param options story.Options
---@return StoryModel
return function(source, options)
  local file = format.read(source, options.start)
  -- Left to itself, Lua would let the dead stages of a large story double the memory.
  local is_large = #file.dialogue > MANY_NODES
  source.data = nil
  if is_large then collectgarbage() end
  local parts = make_parts(file, source.name)
  file.dialogue = nil
  if is_large then collectgarbage() end
  return require "sandbox.kernels.story.model"(parts, options)
end

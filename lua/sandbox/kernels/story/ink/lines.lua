-- Finds the line of the source that each item of compiled ink came from.
--
-- Compiled ink keeps no line numbers. So each knot and stitch is walked in the order in which it
-- was written, beside its lines: a choice is the next line that starts like one, a label is found
-- by name, and text, variables and diverts are looked for from the current line on, as far as the
-- next choice.
local Tree = require "sandbox.kernels.story.ink.tree"
local files = require "sandbox.kernels.story.ink.files"
local kit = require "sandbox.kit"

local lists = kit.lists

local NAME = "([%w_\128-\255]+)"
local CHOICE = "^[%s-]*[*+]"
local FARTHEST = 200 -- lines to look ahead for a word, which a stale source may have lost

---The lines of a knot up to its first stitch, of a stitch, or of the top level.
---@class ink.Stretch
---@field [integer] ink.SourceLine
---@field heading ink.SourceLine?
---@field is_function boolean?

---@param all ink.File[]
---@return table<string, ink.Stretch> by the section's name
local function cut_into_stretches(all)
  local stretches = { [Tree.TOP_LEVEL] = {} }
  local included_first = lists.join(table.move(all, 2, #all, 1, {}), { all[1] })
  for _, file in ipairs(included_first) do
    local stretch, knot = stretches[Tree.TOP_LEVEL], nil
    for _, line in ipairs(files.lines(file)) do
      local signs, rest = line.code:match "^%s*(=+)%s*(.*)"
      local as_function = signs and rest:match("^function%s+" .. NAME)
      local name = signs and (as_function or rest:match("^" .. NAME))
      if name then
        knot = #signs > 1 and name or knot
        stretch = { heading = line, is_function = as_function ~= nil }
        stretches[#signs == 1 and knot and knot .. "." .. name or name] = stretch
      elseif not line.code:find "^%s*VAR%s" and not line.code:find "^%s*LIST%s" then
        stretch[#stretch + 1] = line
      end
    end
  end
  return stretches
end

---@class ink.Walk
---@field tree ink.Tree
---@field stretch ink.Stretch
---@field at integer the current line; 0 is the heading
---@field used table<string, integer> how far along the current line each word has been matched
---@field found table<ink.Node, table<integer, ink.SourceLine>>
local Walk = {}
Walk.__index = Walk

---@param at integer?
function Walk:move_to(at)
  if at and at ~= self.at then
    self.at, self.used = at, {}
  end
end

---@param pattern string
---@param first integer
---@return integer?
function Walk:next_line(pattern, first)
  for at = first, #self.stretch do
    if self.stretch[at].code:find(pattern) then return at end
  end
end

---@param words string
---@param is_name boolean?
function Walk:look_for(words, is_name)
  local pattern = words:gsub("%p", "%%%0")
  if is_name then pattern = "%f[%w_\128-\255]" .. pattern .. "%f[^%w_\128-\255]" end
  for at = math.max(self.at, 1), math.min(#self.stretch, self.at + FARTHEST) do
    if at > self.at and self.stretch[at].code:find(CHOICE) then return end
    local _, last = self.stretch[at].code:find(pattern, at == self.at and self.used[words] or 1)
    if last then
      self:move_to(at)
      self.used[words] = last + 1
      return
    end
  end
end

---@param node ink.Node
---@return integer?
function Walk:line_of_label(node)
  return self:next_line("^[%s*+-]+%(%s*" .. node.name:gsub("%p", "%%%0") .. "%s*%)", 1)
end

---@return integer?
function Walk:next_bare_gather()
  for at = self.at + 1, #self.stretch do
    if self.stretch[at].code:find(CHOICE) then return nil end
    local signs, rest = (self.stretch[at].code:gsub("%->", "~")):match "^%s*(%-[%s-]*)(.*)"
    if signs and not rest:find "^%(" then return at end
  end
end

---@param node ink.Node
---@param item any
function Walk:follow(node, item)
  if type(item) == "string" then
    local words = item:match "^%^%s*(.*%S)"
    if words then self:look_for(words:sub(1, 40)) end
    if item == "end" then self:look_for("END", true) end
  elseif type(item) == "table" then
    local path = item["CNT?"] or item["f()"] or item["->t->"] or item["->"]
    local subject = self.tree:subject(path, node)
    local is_written = subject and (subject == subject.section.node or item["CNT?"])
    local name = item["VAR?"] or item["VAR="] or item["x()"] or is_written and assert(subject).name
    if type(name) ~= "string" then return end
    local is_met = item["VAR="] and self.used[name] -- `x += 1` has only one x
    if not is_met then self:look_for(name:match "[^.]*$", true) end
    if item["VAR="] then self.used[name] = math.maxinteger end -- and that ends the line
  end
end

---Gathers are kept by name, not in the order in which they were written.
---@param waiting ink.Node[] unlabelled ones in their order
function Walk:visit_gathers(waiting)
  local line_of = {}
  local bare = lists.filter(waiting, function(node)
    line_of[node] = self:line_of_label(node)
    return not line_of[node]
  end)
  local labelled = lists.filter(waiting, function(node) return line_of[node] end)
  table.sort(labelled, function(a, b) return line_of[a] < line_of[b] end)
  while bare[1] or labelled[1] do
    local at = bare[1] and self:next_bare_gather()
    local is_bare = not labelled[1] or at and at < line_of[labelled[1]]
    local node = table.remove(is_bare and bare or labelled, 1)
    self:move_to(line_of[node] or node.name:find "^g%-" and at or nil)
    self:visit(node)
  end
end

---A choice's text comes before its choice point: this is where the two begin.
---@param node ink.Node
---@return table<integer, true>
local function starts_of_choices(node)
  local starts, depth, opening = {}, 0, nil
  for position, item in ipairs(node.items) do
    if item == "ev" and depth == 0 then opening = position end
    depth = depth + (item == "ev" and 1 or item == "/ev" and -1 or 0)
    if type(item) == "table" and item["*"] then
      starts[node.items[position - 1] == "/ev" and opening or position] = true
    end
  end
  return starts
end

---@param node ink.Node
function Walk:visit(node)
  local found, starts = {}, starts_of_choices(node)
  self.found[node] = found
  if node.position and node.name then self:move_to(self:line_of_label(node)) end
  found[0] = self.stretch[self.at] or self.stretch.heading
  for position, item in ipairs(node.items) do
    if starts[position] then self:move_to(self:next_line(CHOICE, self.at + 1)) end
    if node.children[position] then self:visit(node.children[position]) end
    self:follow(node, item)
    found[position] = self.stretch[self.at] or self.stretch.heading
    local inner = type(item) == "table" and self.tree:subject(item["*"] or item["->"], node)
    local is_branch = inner and inner.parent == node and (inner.name or ""):find "^[bs]%d*$"
    if inner and (item["*"] or is_branch) and not self.found[inner] then self:visit(inner) end
  end
  local function is_gather(inner) return inner.section == node.section and not self.found[inner] end
  self:visit_gathers(lists.filter(node.apart, is_gather))
end

---@class ink.Lines
---@field private tree ink.Tree
---@field private stretches table<string, ink.Stretch>
---@field private found table<ink.Node, table<integer, ink.SourceLine>>
local Lines = {}
Lines.__index = Lines

---@param tree ink.Tree
---@param all ink.File[] which may be none
---@return ink.Lines
function Lines.new(tree, all)
  return setmetatable({ tree = tree, stretches = cut_into_stretches(all), found = {} }, Lines)
end

---@param section ink.Section
---@return ink.Stretch
function Lines:stretch_of(section) return self.stretches[section.name] or {} end

---@param node ink.Node
---@param position integer? of an item; by default, where the container starts
---@return ink.SourceLine?
function Lines:find(node, position)
  local section = node.section
  if not self.found[section.node] then
    local walk = { tree = self.tree, stretch = self:stretch_of(section), found = self.found }
    walk.at, walk.used = 0, {}
    setmetatable(walk, Walk):visit(section.node)
  end
  return (self.found[node] or {})[position or 0]
end

---The comments that speak of a line: its own, one alone on the line above, and those on the
---headings of its knot and stitch.
---@param section ink.Section
---@param line ink.SourceLine?
---@return string
function Lines:comments_on(section, line)
  local stretch = self:stretch_of(section)
  local above = stretch[(lists.index_of(stretch, line) or 0) - 1]
  local comments = { line and line.comment }
  comments[#comments + 1] = above and not above.code:find "%S" and above.comment or nil
  for _, around in ipairs { stretch, self:stretch_of(section.knot) } do
    comments[#comments + 1] = around.heading and around.heading.comment
  end
  return table.concat(comments, "\n")
end

return Lines

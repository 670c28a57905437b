-- Tells wording from plot. Counting passes over whatever can only change the words on the page,
-- such as {~rain|drizzle}, which would otherwise multiply the states for nothing.
local kit = require "sandbox.kit"

local lists = kit.lists

local wording = {}

local HAS_START_TEXT, HAS_OWN_TEXT = 2, 4

-- The commands that change the story's state or its course.
local ACTS = { thread = true, done = true, ["end"] = true, ["~ret"] = true, ["->->"] = true }
local DRAWS = { rnd = true, lrnd = true, srnd = true }

---@param item any
---@param key string
---@return any
local function field(item, key) return type(item) == "table" and item[key] or nil end

---The items from "str" to "/str".
---@class ink.Span
---@field first integer
---@field last integer
---@field choice integer? the position of the choice whose text it is

---@class ink.Node
---@field strings ink.Span[]?
---@field is_gathered boolean? whether its text may end up in a string that the story can test

---A choice's text is the first strings of the evaluation just before it.
---@param node ink.Node
---@return ink.Span[]
local function find_strings(node)
  local all, open, evaluations, latest = {}, {}, { {} }, {}
  for position, item in ipairs(node.items) do
    if item == "ev" then
      evaluations[#evaluations + 1] = {}
    elseif item == "/ev" and #evaluations > 1 then
      latest = table.remove(evaluations)
    elseif item == "str" then
      all[#all + 1] = { first = position, last = #node.items }
      table.insert(open, all[#all])
      table.insert(evaluations[#evaluations], all[#all])
    elseif item == "/str" and #open > 0 then
      table.remove(open).last = position
    elseif field(item, "*") and node.items[position - 1] == "/ev" then
      local flags = math.type(item.flg) == "integer" and item.flg or 0
      local count = (flags & HAS_START_TEXT) // HAS_START_TEXT
        + (flags & HAS_OWN_TEXT) // HAS_OWN_TEXT
      for index = 1, math.min(count, #latest) do
        latest[index].choice = position
      end
    end
  end
  return all
end

---Notes each container's strings, and which containers and functions feed those the story can test.
---@param tree ink.Tree
function wording.survey(tree)
  local waiting = {}
  local function gather(node, first, last)
    for position = first, last do
      local item = node.items[position]
      local callee = field(item, "f()")
      waiting[#waiting + 1] = node.children[position]
        or callee and (item.var and tree.root or tree:subject(callee, node))
    end
  end
  for _, node in ipairs(tree.nodes) do
    node.strings = find_strings(node)
    local done = 0
    for _, span in ipairs(node.strings) do
      if not span.choice and span.first > done then
        gather(node, span.first, span.last)
        done = span.last
      end
    end
  end
  while #waiting > 0 do
    local node = table.remove(waiting)
    if not node.is_gathered then
      node.is_gathered = true
      gather(node, 1, #node.items)
      lists.append(waiting, node.apart)
    end
  end
end

---The last item of the sequence, condition or printed expression that starts at `first`.
---@param node ink.Node
---@param first integer
---@return integer?
local function end_of_construct(node, first)
  local items, child = node.items, node.children[first]
  if child then return child.items[1] == "ev" and child.items[2] == "visit" and first or nil end
  if items[first] ~= "ev" then return nil end
  local last = first + 1
  while items[last] ~= "/ev" do
    if items[last] == nil or items[last] == "ev" then return nil end
    last = last + 1
  end
  if items[last - 1] == "out" then return last end
  local branches = last
  repeat
    last = last + 1
  until not node.children[last]
  if items[last] == "pop" then last = last + 1 end -- a switch with no `else` drops its value
  return last > branches + 1 and items[last] == "nop" and last or nil
end

---@class ink.Region
---@field tree ink.Tree
---@field node ink.Node
---@field first integer
---@field last integer
---@field is_seeded boolean whether draws change the story's state
---@field is_plot fun(node: ink.Node, position: integer): any whether a gate or ending is there

---Whether a divert goes into a branch of its own construct, or forward to where its branches meet.
---@param region ink.Region
---@param node ink.Node
---@param position integer
---@return boolean
local function stays_inside(region, node, position)
  local target, at = region.tree:find(node.items[position]["->"], node)
  if target and not at then return target.parent == node and not target.position end
  while target and node ~= target and node ~= region.node do
    node, position = assert(node.parent), node.position or 0
  end
  if not at or node ~= target or at <= position or node.items[at] ~= "nop" then return false end
  return node ~= region.node or at <= region.last
end

---@param region ink.Region
---@param node ink.Node
---@param first integer
---@param last integer
---@return boolean
local function is_mere_wording(region, node, first, last)
  for position = first, last do
    local item, child = node.items[position], node.children[position]
    if child then
      if not child.path:find "%.%d+$" then return false end -- a label, which diverts may reach
      if not is_mere_wording(region, child, 1, #child.items) then return false end
      for _, branch in ipairs(child.apart) do
        if branch.apart[1] or not is_mere_wording(region, branch, 1, #branch.items) then
          return false
        end
      end
    elseif type(item) ~= "table" then
      if ACTS[item] or DRAWS[item] and region.is_seeded then return false end
    elseif item["->"] then
      if item.var or not stays_inside(region, node, position) then return false end
    elseif not (item["VAR?"] or item["CNT?"] or item["^->"] or item.list or item.float) then
      return false
    end
    if region.is_plot(node, position) then return false end
  end
  return true
end

---For each stretch of a container that counting may pass over, its last item by its first.
---@param node ink.Node
---@param context { tree: ink.Tree, is_seeded: boolean, is_plot: function }
---@return table<integer, integer>
function wording.asides(node, context)
  local asides, tested, position = {}, {}, 1
  for _, span in ipairs(node.strings) do
    tested[span.first] = not span.choice and span.last or nil
  end
  while not node.is_gathered and position <= #node.items do
    local last = end_of_construct(node, position)
    local region = last and lists.merge(context, { node = node, first = position, last = last })
    asides[position] = region and is_mere_wording(region, node, position, region.last) and last
      or nil
    position = (asides[position] or tested[position] or position) + 1
  end
  return asides
end

---Adds the fixed words among some items, with "…" for whatever varies.
---@param words string[]
---@param node ink.Node
---@param first integer
---@param last integer
local function collect_words(words, node, first, last)
  local depth = 0
  for position = first, last do
    local item = node.items[position]
    if item == "ev" or item == "#" then depth = depth + 1 end
    if item == "/ev" or item == "/#" then depth = depth - 1 end
    local is_varied = item == "/ev" or node.children[position] and node.children[position].items[1]
    if depth == 0 and type(item) == "string" and item:find "^%^" then
      words[#words + 1] = item:sub(2)
    elseif depth == 0 and field(item, "->") == ".^.s" and node.named.s then
      collect_words(words, node.named.s, 1, #node.named.s.items)
    elseif depth == 0 and is_varied and words[#words] ~= "…" then
      words[#words + 1] = "…"
    end
  end
end

---The fixed words of a container's first line.
---@param node ink.Node
---@return string
function wording.opening(node)
  local words, last = {}, 1
  while last < #node.items and node.items[last + 1] ~= "\n" do
    last = last + 1
  end
  collect_words(words, node, 1, math.min(last, #node.items))
  return wording.tidy(table.concat(words))
end

---What each of a container's choices says, as far as that is fixed, by its position.
---@param node ink.Node
---@return table<integer, string>
function wording.choice_texts(node)
  local words, texts = {}, {}
  for _, span in ipairs(node.strings) do
    if span.choice then
      words[span.choice] = words[span.choice] or {}
      collect_words(words[span.choice], node, span.first + 1, span.last - 1)
    end
  end
  for position, pieces in next, words do
    texts[position] = wording.tidy(table.concat(pieces))
  end
  return texts
end

---A line as ink shows it: with no blanks at its ends, and never two in a row.
---@param line string
---@return string
function wording.tidy(line) return (line:gsub("[ \t]+", " "):gsub("^ ", ""):gsub(" $", "")) end

return wording

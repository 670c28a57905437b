-- What counts as an outcome: the knot or stitch where a play stops, a tag, or arriving somewhere.
local Tree = require "sandbox.kernels.story.ink.tree"
local kit = require "sandbox.kit"
local links = require "sandbox.kernels.story.ink.links"

local fail, lists, text = kit.fail, kit.lists, kit.text

local endings = {}

local FIRST_OWN_OUTCOME = 2 -- as in src/kernel/story/machine.h
local MOST_CHOICES_OF_AN_ENDING = 6

---@class ink.Section
---@field outcome integer? the mark of a play that stops in it
---@field ending integer? the mark of a play that arrives in it, if that ends the play

---The NAME of a tag `# ending: NAME` that starts at an item.
---@param node ink.Node
---@param position integer
---@return string?
function endings.tag_at(node, position)
  local item, words, closing = table.unpack(node.items, position, position + 2)
  -- A tag at the end of a branch is closed only after it.
  local is_fixed = closing == "/#" or type(closing) == "table" and closing["->"]
  local tag = type(item) == "table" and item["#"] or item == "#" and is_fixed and words
  return type(tag) == "string" and tag:match "^%^?%s*[Ee][Nn][Dd][Ii][Nn][Gg]%s*:%s*(.*%S)" or nil
end

---@param tree ink.Tree
---@return string[]
function endings.tags(tree)
  local names = {}
  for _, node in ipairs(tree.nodes) do
    for position in ipairs(node.items) do
      names[#names + 1] = endings.tag_at(node, position)
    end
  end
  return lists.distinct(names)
end

---@param builder ink.Builder
---@param name string
---@param is_meant boolean? whether the writer means it as an ending
---@return integer mark
local function add(builder, name, is_meant)
  if not builder.outcome_named[name] then
    builder.outcome_named[name] = FIRST_OWN_OUTCOME + #builder.outcomes
    table.insert(builder.outcomes, { name = name, is_possible_only = not is_meant })
  end
  return builder.outcome_named[name]
end

---@param builder ink.Builder
local function add_chosen(builder)
  local tree, chosen = builder.tree, builder.options.endings
  if type(chosen) == "table" then
    for _, name in ipairs(chosen) do
      links.section(tree, "endings", name).ending = add(builder, name, true)
    end
  elseif chosen == "tag" then
    local names = endings.tags(tree)
    if not names[1] then
      fail.input(tree.name, "endings: it has no tag such as `# ending: good`")
    end
    for _, name in ipairs(names) do
      add(builder, name, true)
    end
  end
end

---Outcomes are the first marks: an error, those that the writer chose, and then each place in which
---a play might stop.
---@param builder ink.Builder
function endings.number(builder)
  local tree, kind = builder.tree, builder.options.endings
  builder.outcomes, builder.outcome_named = { { name = "(error)", is_unfinished = true } }, {}
  add_chosen(builder)
  for _, section in ipairs(kind == "stitch" and tree.sections or tree.knots) do
    local has_end = section.has_end or kind ~= "stitch" and section.has_end_inside
    local has_done = section.has_done or kind ~= "stitch" and section.has_done_inside
    local is_top = section.name == Tree.TOP_LEVEL
    local is_meant = has_end
      and (kind == "knot" or kind == "stitch")
      and not (is_top and builder.entries[1])
    if has_end or has_done or is_top then section.outcome = add(builder, section.name, is_meant) end
  end
  builder.program.mark_count = FIRST_OWN_OUTCOME + #builder.outcomes
end

---A tag in a choice's text counts when the choice is taken, and not when it is offered.
---@param at ink.Cursor
function endings.emit_tag(at)
  local builder, node, item = at.builder, at.node, at.node.items[at.position]
  if at.is_in_label or node.name == "s" then return end
  local name = endings.tag_at(node, at.position)
  local target = type(item) == "table" and builder.tree:subject(item["->"], node)
  if target and target.name == "s" then
    for position in ipairs(target.items) do
      name = endings.tag_at(target, position) or name
    end
  end
  if name then builder:emit(node, "name ending", builder.outcome_named[name]) end
end

---The knots that look like an ending from which the player may start again. Such a knot has few
---choices; in a long talk, "Try again" is only a reply.
---@param built ink.Builder
---@return string[]
local function likely_endings(built)
  local names, counts = {}, {}
  for _, choice in ipairs(built.choices) do
    counts[choice.place] = (counts[choice.place] or 0) + 1
  end
  for _, choice in ipairs(built.choices) do
    local words = (choice.text or ""):lower()
    local restarts = words:find "play again" or words:find "restart" or words:find "start over"
    local is_short = counts[choice.place] <= MOST_CHOICES_OF_AN_ENDING
    names[#names + 1] = is_short and (restarts or words:find "try again") and choice.place or nil
  end
  return lists.distinct(names)
end

---How to name the endings of a story whose plays do not stop.
---@param built ink.Builder
---@return string
function endings.how_to_name(built)
  local likely = lists.first(likely_endings(built), 8)
  return "--endings " .. (likely[1] and table.concat(likely, ",") or "KNOT,KNOT")
end

---@param built ink.Builder
---@param shares table<string, number>
---@return string? knot one that plays end in, with several stitches that end
local function knot_of_many_endings(built, shares)
  local ending = lists.filter(built.tree.sections, function(it) return it.has_end end)
  for _, group in ipairs(lists.group(ending, function(it) return it.knot end)) do
    if #group > 1 and (shares[group[1].knot.name] or 0) >= 0.5 then return group[1].knot.name end
  end
end

---@param built ink.Builder
---@param shares table<string, number>
---@return string? knot one in which all plays end, though it has several `-> END`
---@return integer? count of those
local function knot_of_all_endings(built, shares)
  local knot = lists.find(built.tree.knots, function(it) return shares[it.name] == 1 end)
  if not knot then return nil end
  local count = 0
  for _, node in ipairs(built.tree.nodes) do
    if node.knot == knot and node.path ~= Tree.DECLARATIONS then
      count = count + #lists.filter(node.items, function(item) return item == "end" end)
    end
  end
  if count > 1 then return knot.name, count end
end

---Says so when another kind of outcome would tell more than the knots.
---@param built ink.Builder
---@param shares table<string, number> by outcome
---@return string?
function endings.hint(built, shares)
  if built.options.endings ~= "knot" then return nil end
  local tags, knot = endings.tags(built.tree), knot_of_many_endings(built, shares)
  if tags[1] then
    return ("tags name the endings (%s): --endings tag counts them"):format(
      text.list(tags, 4, "and")
    )
  elseif knot then
    return ("%s ends in several stitches: --endings stitch tells them apart"):format(knot)
  elseif likely_endings(built)[1] then
    return ("the player can start again: %s stops a play there"):format(endings.how_to_name(built))
  end
  local only, count = knot_of_all_endings(built, shares)
  local advice =
    "%s has %d ends: to tell them apart, tag each `# ending: NAME` and give --endings tag"
  return only and advice:format(only, count)
end

return endings

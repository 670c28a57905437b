-- The instructions that stand for the game around a story: it sets variables, and starts knots.
local kit = require "sandbox.kit"
local links = require "sandbox.kernels.story.ink.links"
local values = require "sandbox.kernels.story.ink.values"

local fail, knob, lists = kit.fail, kit.knob, kit.lists

local game = {}

local VISITS, MOST_VISITS, HAS_OWN_TEXT = 10, 1000000, 4
local ANY = "(any)"

---@class ink.Global
---@field inputs any[]? what the game sets it to
---@field knob integer? its `start.VAR`
---@field options any[]? the values that its knob picks from, if it picks

---The knots that the game starts.
---@param tree ink.Tree
---@param options ink.Flattening
---@return ink.Section[]
function game.entries(tree, options)
  local given = options.entries
  if type(given) == "table" then
    return lists.map(
      lists.distinct(given),
      function(name) return links.entry(tree, "entries", name) end
    )
  end
  local is_needed = options.guesses_entries and not options.start and not tree.root.knot.leads_on
  local unlinked = (given or is_needed) and links.unlinked(tree) or {}
  if given and not unlinked[1] then
    fail.input(tree.name, "entries: every knot is diverted to, so name those that the game starts")
  end
  return unlinked
end

---@param builder ink.Builder
local function check_inputs(builder)
  for name, given in pairs(builder.options.inputs) do
    local global = builder.global_named[name]
    if not global then
      fail.call(
        "inputs: %s",
        fail.describe_unknown("variable", name, lists.pluck(builder.globals, "name"))
      )
    end
    global.inputs = values.check_input(builder, global, given)
  end
end

---Gives a knob to each variable that starts as a number or a truth value. These come first.
---@param builder ink.Builder
function game.add_number_knobs(builder)
  check_inputs(builder)
  for _, global in ipairs(builder.globals) do
    if global.variable and not global.inputs then
      local kind = global.kind == "boolean" and "boolean" or global.is_real and "real" or "integer"
      global.knob =
        builder:add("knobs", { name = "start." .. global.name, type = kind, value = global.start })
    end
  end
end

---An input's knob can fix it at one of its values; the last choice leaves it to chance.
---@param builder ink.Builder
---@param global ink.Global
local function add_choice_knob(builder, global)
  global.options = global.inputs or values.known(builder, global)
  if #global.options == 0 then return end
  local choices = lists.join(global.options, { global.inputs and ANY })
  local value = global.inputs and ANY or values.start_of(builder, global)
  local declared =
    { name = "start." .. global.name, type = "choice", choices = choices, value = value }
  declared.on_request = true
  global.knob = builder:add("knobs", declared)
end

---@param builder ink.Builder
---@param globals ink.Global[]
local function emit_settings(builder, globals)
  for _, global in ipairs(globals) do
    values.emit_pick(builder, builder.tree.root, global.options, global, global.knob)
    builder:emit(builder.tree.root, "set global", global.id, 0)
  end
end

---@param builder ink.Builder
---@return integer place the next instruction's
local function place_here(builder)
  return builder:add(
    "places",
    { address = #builder.program.code, name = builder:constant("string", "") }
  )
end

---@param builder ink.Builder
---@param entry ink.Section
local function emit_entry(builder, entry)
  local root, name = builder.tree.root, entry.name
  local choice = { site = builder:site("entry." .. name), place = entry.knot.name, text = name }
  choice.mark, choice.open, choice.is_entry = builder:mark(), builder:mark(), true
  table.insert(builder.choices, choice)
  local record = {
    place = builder:place(entry.node),
    flags = HAS_OWN_TEXT,
    open = choice.open,
    taken = choice.mark,
  }
  builder:emit(root, "push", builder:constant("string", name))
  builder:emit(root, "choice", builder:add("choices", record))
end

---Where the story begins by itself. One whose entries are named does not.
---@param builder ink.Builder
---@return ink.Section?
function game.opening(builder)
  local tree, options = builder.tree, builder.options
  if options.start then return links.entry(tree, "start", options.start) end
  return type(options.entries) ~= "table" and tree.root.section or nil
end

---Emits the start of a play and, if there are entries, the choice among them. The game sets its
---inputs afresh before each visit.
---@param builder ink.Builder
function game.emit(builder)
  local program, root, opening = builder.program, builder.tree.root, builder.opening
  for _, global in ipairs(builder.globals) do
    if not global.knob then add_choice_knob(builder, global) end
  end
  local picked = lists.filter(builder.globals, function(it) return it.options and it.knob end)
  program.start = place_here(builder)
  emit_settings(builder, lists.filter(picked, function(it) return opening or not it.inputs end))
  builder:emit(
    root,
    opening and "begin" or "end",
    opening and builder:place(opening.node) or root.knot.outcome
  )
  if builder.entries[1] then
    program.visits = builder:add(
      "knobs",
      knob.integer("visits", 1, MOST_VISITS, { value = VISITS, on_request = true })
    )
    program.entries = place_here(builder)
    emit_settings(builder, lists.filter(picked, function(it) return it.inputs end))
    for _, entry in ipairs(builder.entries) do
      emit_entry(builder, entry)
    end
  end
  builder:emit(root, "run out", root.knot.dead_end)
end

return game

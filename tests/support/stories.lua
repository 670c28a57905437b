-- Random stories with loops and flags, and the plainest possible reading of the story rules.
local stories = {}

local VARS, FLAGS = { "a", "b" }, { "f", "g" }
local OPERATORS = { ">=", ">=", ">=", ">=", ">", "<=", "<", "==", "!=" }

local function pick(list) return list[math.random(#list)] end

local function random_condition(depth)
  local roll = math.random(depth > 0 and 7 or 4)
  if roll <= 3 then
    return { "aff", pick(VARS), pick(OPERATORS), pick { 0, 25, 50, 60, 75, 100 } }
  end
  if roll == 4 then return { "flag", pick(FLAGS) } end
  if roll == 5 then return { "not", random_condition(depth - 1) } end
  return { roll == 6 and "and" or "or", random_condition(depth - 1), random_condition(depth - 1) }
end

local function random_choice(id, node_count)
  local choice = { id = id, effects = {}, ["goto"] = "n" .. math.random(node_count) }
  for index = 1, pick { 0, 1, 1, 2, 3, 4 } do
    choice.effects[index] = math.random(4) == 1 and { pick { "set", "clear" }, pick(FLAGS) }
      or { "aff", pick(VARS), pick { -150, -50, -25, 0, 25, 25, 50 } }
  end
  choice.when = math.random(5) <= 2 and random_condition(2) or nil
  choice.weight = math.random(12) == 1 and pick { 0, 0.5, 3 } or nil
  return choice
end

function stories.generate(seed, step_cap)
  math.randomseed(seed)
  local count, dialogue = math.random(6, 8), {}
  for index = 1, count - 2 do
    dialogue[index] = { id = "n" .. index, choices = {} }
    for number = 1, math.random(2, 3) do
      local choice = random_choice("c" .. number, count)
      if number == 1 then -- a spine, so that most of the story can be reached
        choice["goto"] = "n" .. (index < count - 2 and index + 1 or count)
        choice.when = index > 2 and choice.when or nil
      end
      dialogue[index].choices[number] = choice
    end
  end
  dialogue[count - 1] = { id = "n" .. count - 1, ending = "named" }
  dialogue[count] = { id = "n" .. count, ending = true }
  return {
    stepCap = step_cap,
    state = { vars = { a = 50, b = pick { 0, 25, 100 } }, flags = FLAGS },
    dialogue = dialogue,
    endings = {
      { id = "first", when = random_condition(1) },
      { id = "named", when = random_condition(1) },
    },
  }
end

local function holds(condition, state)
  local kind = condition and condition[1]
  if not kind or kind == "flag" then return not kind or state[condition[2]] == true end
  if kind == "not" then return not holds(condition[2], state) end
  if kind == "and" then return holds(condition[2], state) and holds(condition[3], state) end
  if kind == "or" then return holds(condition[2], state) or holds(condition[3], state) end
  local x, operator, n = state[condition[2]], condition[3], condition[4]
  if operator == "!=" then return x ~= n end
  return (
    x == n and operator:find "="
    or x > n and operator:find ">"
    or x < n and operator:find "<"
  )
      and true
    or false
end

local function copy(map)
  local copied = {}
  for key, value in next, map do
    copied[key] = value
  end
  return copied
end

--- A play is one flat table: variables and flags by name, and its history under longer keys.
local function after(play, site, effects)
  play = copy(play)
  play.steps, play["taken." .. site] = play.steps + 1, 1
  for _, effect in ipairs(effects) do
    local name, before = effect[2], play[effect[2]]
    if effect[1] == "aff" then
      play[name] = math.max(0, math.min(100, before + effect[3]))
      play["peak " .. name] = math.max(play["peak " .. name], play[name])
      local turn = play[name] > before and "u" or play[name] < before and "d" or ""
      play["turns " .. name] = (play["turns " .. name] .. turn):gsub("uu", "u"):gsub("dd", "d")
    else
      play[name] = effect[1] == "set"
    end
  end
  return play
end

local function open_options(options, prefix, play)
  local open, total = {}, 0
  for _, option in ipairs(options or {}) do
    play["visited." .. prefix .. option.id] = 1
    if holds(option.when, play) then
      play["open." .. prefix .. option.id] = 1
      open[#open + 1], total = option, total + (option.weight or 1)
    end
  end
  return open, total
end

local function branch(file, node, play, chance, visit)
  play["seen." .. node.id] = 1
  if type(node.ending) == "string" then return visit(play, node.ending, chance) end
  local open, total =
    open_options(node.choices or file.endings, node.ending and "" or node.id .. "/", play)
  if node.ending then return visit(play, open[1] and open[1].id or "(no ending)", chance) end
  if #open == 0 then return visit(play, "(dead end)", chance) end
  if play.steps == file.stepCap then return visit(play, "(step cap)", chance) end
  for _, choice in ipairs(open) do
    local share = total > 0 and (choice.weight or 1) / total or 1 / #open
    local target = file.dialogue[tonumber(choice["goto"]:sub(2))]
    local onward = after(play, node.id .. "/" .. choice.id, choice.effects)
    if share > 0 then branch(file, target, onward, chance * share, visit) end
  end
end

local SHAPES = { [""] = "flat", u = "rising", d = "falling", ud = "peak", du = "valley" }

local function new_play(file)
  local play = { steps = 0 }
  for name, value in pairs(file.state.vars) do
    play[name], play["peak " .. name], play["turns " .. name] = value, value, ""
  end
  return play
end

--- The plays of the classic count.
function stories.classic_paths(file, state, count)
  local plays = {}
  for index = 1, count do
    local play, node = new_play(file), file.dialogue[1]
    local open = open_options(node.choices, "", play)
    while #open > 0 and play.steps < file.stepCap do
      state = state * 48271 % 2147483647
      local choice = open[state % #open + 1]
      play, node = after(play, "", choice.effects), file.dialogue[tonumber(choice["goto"]:sub(2))]
      open = open_options(node.choices, "", play)
    end
    plays[index] = play
  end
  return plays
end

--- Calls `visit(play, outcome, probability)` for every path of a generated story.
function stories.each_path(file, visit)
  branch(file, file.dialogue[1], new_play(file), 1, function(last, outcome, chance)
    last["outcome." .. outcome], last["taken." .. outcome] = 1, 1
    for _, name in ipairs(VARS) do
      last["final." .. name] = last[name]
      last[("shape.%s.%s"):format(name, SHAPES[last["turns " .. name]] or "oscillating")] = 1
    end
    visit(last, outcome, chance)
  end)
end

return stories

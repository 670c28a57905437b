-- The story walk as a careful designer would write it for LuaJIT: names are resolved and conditions
-- compiled once, and a path allocates nothing. Arguments: a story as a Lua file, how to count
-- ("classic" or "sampled"), and the number of paths.
local story, is_classic, paths = dofile(arg[1]), arg[2] == "classic", tonumber(arg[3])
local max, min, random = math.max, math.min, math.random

local slots, starts, gates, nodes = {}, {}, {}, {}
for name, value in pairs(story.state.vars) do
  starts[#starts + 1] = value
  slots[name] = #starts
end
for _, name in ipairs(story.state.flags) do
  starts[#starts + 1] = 0
  slots[name] = #starts
end

local function source(condition)
  local kind, parts = condition[1], {}
  if kind == "flag" then return ("v[%d] == 1"):format(slots[condition[2]]) end
  if kind == "not" then return ("not (%s)"):format(source(condition[2])) end
  if kind == "aff" then
    local slot, op, n = slots[condition[2]], condition[3], condition[4]
    if op == ">=" then gates[#gates + 1] = { slot = slot, n = n } end
    return ("v[%d] %s %d"):format(slot, op == "!=" and "~=" or op, n)
  end
  for i = 2, #condition do
    parts[i - 1] = source(condition[i])
  end
  return "(" .. table.concat(parts, " " .. kind .. " ") .. ")"
end

local function compile(condition)
  return condition and load("local v = ... return " .. source(condition)) or false
end

for _, node in ipairs(story.dialogue) do
  nodes[node.id] = node
end
for _, node in ipairs(story.dialogue) do
  for _, choice in ipairs(node.choices or {}) do
    choice.holds, choice.target, choice.effects =
      compile(choice.when), nodes[choice["goto"]], choice.effects or {}
    for _, effect in ipairs(choice.effects) do
      effect.slot, effect.top = slots[effect[2]], effect[3] and 100 or 1
      effect.amount = effect[3] or effect[1] == "set" and 1 or -1
    end
  end
end
for _, ending in ipairs(story.endings) do
  ending.holds = compile(ending.when)
end

local values, peaks, open, state = {}, {}, {}, 20261016

local function walk()
  for i = 1, #starts do
    values[i], peaks[i] = starts[i], starts[i]
  end
  local node = nodes[story.state.start]
  for _ = 1, 64 do
    local choices, count = node.choices, 0
    if node.ending then break end
    for i = 1, #choices do
      local choice = choices[i]
      if not choice.holds or choice.holds(values) then
        count = count + 1
        open[count] = choice
      end
    end
    if count == 0 then break end
    if is_classic then state = state * 48271 % 2147483647 end
    local choice = open[is_classic and state % count + 1 or random(count)]
    for i = 1, #choice.effects do
      local effect = choice.effects[i]
      local slot = effect.slot
      values[slot] = max(0, min(effect.top, values[slot] + effect.amount))
      if is_classic then peaks[slot] = max(peaks[slot], values[slot]) end
    end
    node = choice.target
  end
  return node
end

-- The classic answer is the gates hit in all; the sampled one, the paths with the first ending.
local start, answer = os.clock(), 0
for _ = 1, paths do
  local last = walk()
  for i = 1, is_classic and #gates or 0 do
    if peaks[gates[i].slot] >= gates[i].n then answer = answer + 1 end
  end
  if not is_classic and last.ending and story.endings[1].holds(values) then answer = answer + 1 end
end
print(os.clock() - start, answer)

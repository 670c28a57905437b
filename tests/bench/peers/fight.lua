-- The rules of scripts/own_model.lua, loaded without the library: `require "sandbox"` gives a
-- stand-in that hands back the table passed to `sandbox.model`.
local function example_rules()
  local stand_in = { model = coroutine.yield }
  local globals = setmetatable({ require = function() return stand_in end }, { __index = _G })
  globals.math = math
  return coroutine.wrap(assert(loadfile("scripts/own_model.lua", "t", globals)))()
end

if ... ~= "--time" then return example_rules() end

-- Under plain Lua: a hand-written loop, with a plain table and the stock generator.
local rules, knobs, random = example_rules(), {}, math.random
for name, knob in pairs(rules.knobs) do
  knobs[name] = knob[1]
end
local rng = {
  int = function(_, low, high) return random(low, high) end,
  chance = function(_, probability) return random() < probability end,
}

local trials, wins, turns, start = 300000, 0, 0, os.clock()
for _ = 1, trials do
  local result = rules.run(knobs, rng)
  wins, turns = wins + (result.win and 1 or 0), turns + result.turns
end
print(os.clock() - start, wins / trials, turns / trials)

-- The rules of scripts/own_model.lua, loaded without the library: `require "sandbox"` gives a
-- stand-in that hands back the table passed to `sandbox.model`.
local is_peer = ... == "--time"
local source = assert(io.open "scripts/own_model.lua"):read "a"
if is_peer then -- as if written for the stock generator
  source = source:gsub("rng:int", "random"):gsub("rng:chance(%b())", "random() < %1")
  source = "local random = math.random " .. source
end
local stand_in = { model = coroutine.yield }
local globals = { math = math, require = function() return stand_in end }
local rules = coroutine.wrap(assert(load(source, "=fight", "t", globals)))()
if not is_peer then return rules end

-- Under plain Lua: a hand-written loop, with the knobs in a plain table.
local knobs = {}
for name, knob in pairs(rules.knobs) do
  knobs[name] = knob[1]
end
local run, trials, wins, turns, start = rules.run, 300000, 0, 0, os.clock()
for _ = 1, trials do
  local result = run(knobs)
  wins, turns = wins + (result.win and 1 or 0), turns + result.turns
end
print(os.clock() - start, wins / trials, turns / trials)

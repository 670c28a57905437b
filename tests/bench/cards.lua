-- Card fights against the same rules in LuaJIT.
local sandbox = require "sandbox"

local FIGHTS, ENEMY_HP = 200000, 80

--- How often a whole run of the program asks for memory, by glibc's own counter.
local function allocations(bench, fights)
  local code = ("require('sandbox').cards.load('config/cards.json'):run { trials = %d }"):format(
    fights
  )
  local printed =
    bench.run("LD_PRELOAD=libmemusage.so ./sandbox --jobs 1 -e " .. bench.support.quote(code))
  local total
  for calls in printed:gsub("\27%[[%d;]*m", ""):gmatch "alloc|%s*(%d+)" do
    total = (total or 0) + calls
  end
  return total
end

return function(bench)
  local fight = sandbox.cards.load_study("config/cards.json", "config/alignment.json")
  fight = fight:with { enemyHp = ENEMY_HP }
  local function play() return fight:run { trials = FIGHTS, metrics = { "win", "turns" } } end
  local peer = ("luajit tests/bench/peers/cards.lua %d %d"):format(FIGHTS, ENEMY_HP)
  local ratio, result, answer = bench.race(play, peer)

  -- The peer has its own dice, so its means can only be near ours.
  for index, mean in ipairs { answer:match "(%S+)%s+(%S+)" } do
    local own = result[index]
    assert(math.abs(mean - own.mean) < 2 * (own.high - own.low), "the peer differs: " .. answer)
  end
  bench.report("card fights, times as fast as LuaJIT", ratio, { at_least = 4 })

  local few, many = allocations(bench, FIGHTS // 2), allocations(bench, FIGHTS)
  local measure = "cards: allocations for each fight" -- a block of 4,096 fights makes a few
  if not few then return bench.skip(measure, "no libmemusage.so") end
  bench.report(measure, (many - few) / (FIGHTS // 2), { at_most = 0.01 })
end

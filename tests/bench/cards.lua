-- Card fights against the same rules in LuaJIT.
local sandbox = require "sandbox"

local FIGHTS, ENEMY_HP = 400000, 80

return function(bench)
  local fight = sandbox.cards.load_study("config/cards.json", "config/alignment.json")
  fight = fight:with { enemyHp = ENEMY_HP }
  local seconds, result = bench.seconds(
    function() return fight:run { trials = FIGHTS, metrics = { "win", "turns" } } end
  )
  local peer_seconds, answer =
    bench.peer(("luajit tests/bench/peers/cards.lua %d %d"):format(FIGHTS, ENEMY_HP))

  -- The peer has its own dice, so its means can only be near ours.
  for index, mean in ipairs { answer:match "(%S+)%s+(%S+)" } do
    local own = result[index]
    assert(math.abs(mean - own.mean) < 2 * (own.high - own.low), "the peer differs: " .. answer)
  end
  bench.report("cards: fights, times LuaJIT", peer_seconds / seconds, { at_least = 4 })
end

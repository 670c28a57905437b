-- The example economy against the same rules under LuaJIT, and its memory against its players.
local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"

local PLAYERS = 100000

local function literal(value)
  if type(value) ~= "table" then return ("%q"):format(value) end
  local items = {}
  for key, item in pairs(value) do
    items[#items + 1] = ("[%q] = %s"):format(key, literal(item))
  end
  return "{" .. table.concat(items, ", ") .. "}"
end

--- The rules as a Lua chunk, with each link as a position.
local function peer_rules(document)
  local rules = { sessions = document.sessions }
  local currencies, sources =
    lists.pluck(document.currencies, "id"), lists.pluck(document.sources, "id")
  for _, list in ipairs { "currencies", "sources", "converters", "sinks", "purchases" } do
    rules[list] = lists.map(document[list], function(part)
      local links = { raises = lists.index_of(sources, part.raises) }
      for _, link in ipairs { "currency", "from", "to" } do
        links[link] = lists.index_of(currencies, part[link])
      end
      return lists.merge(part, links)
    end)
  end
  return "return " .. literal(rules)
end

return function(bench)
  local economy = sandbox.economy.load "config/economy.json"
  local function play() return economy:run { trials = PLAYERS } end
  local rules = bench.support.file("rules.lua", peer_rules(economy.definition.data))
  local ratio, result, answer =
    bench.race(play, ("luajit tests/bench/peers/economy.lua %s %d"):format(rules, PLAYERS))
  local earned = result:where({ metric = "earned.coins" })[1]
  assert(
    math.abs(tonumber(answer) - earned.mean) < 2 * (earned.high - earned.low),
    "the peer disagrees"
  )
  bench.report("economy: times as fast as LuaJIT", ratio, { at_least = 4 })

  -- Blocks of players reach their full size at 262,144, and then nothing grows.
  local function megabytes(players)
    local line =
      'sandbox.economy.load("config/economy.json"):series("balance.coins", { trials = %d })'
    return bench.megabytes(("./sandbox --jobs 1 -e '%s'"):format(line:format(players)))
  end
  local growth = megabytes(1200000) / megabytes(300000)
  bench.report("economy: memory for 1,200,000 players over 300,000", growth, { at_most = 1.05 })
end

-- A call of each public function that takes options, for the record of the public surface.
local sandbox = require "sandbox"

local curve = sandbox.flow.load("config/levels.json", "config/flow.json")
local objects = {
  cards = function() return sandbox.cards.load "config/cards.json" end,
  dodge = function() return sandbox.dodge.load "config/dodge.json" end,
  economy = function() return sandbox.economy.load "config/economy.json" end,
  story = function() return sandbox.story.load "config/ferry.ink.json" end,
  book = function() return sandbox.book "config/game.xlsx" end,
  model = function() return curve end,
  frame = function() return curve:trace() end,
}

local calls = {}

--- Methods whose options follow the arguments given.
local function methods(owner, names, ...)
  local arguments = { ... }
  for name in names:gmatch "%S+" do
    calls[owner .. ":" .. name] = function(options)
      local object, all = objects[owner](), { table.unpack(arguments) }
      all[#all + 1] = options
      object[name](object, table.unpack(all))
    end
  end
end

methods("model", "run sample perturb alignment sensitivity dominance findings explore league")
methods("model", "smooth drift write")
methods("model", "series distribution", "ability")
methods("model", "sweep", { lag = { 2 } })
methods("model", "compare explain", { lag = 2 })
methods("model", "solve", { flowCount = 18 })
methods("frame", "plot lines bars scatter heatmap histogram pivot")
methods("frame", "region", { gap = 0 })
methods("book", "table model")
methods("cards", "findings")
methods("dodge", "route hits")
methods("economy", "ledger balances purchases")
methods("story", "funnel conditions curves effects findings")

for name, path in pairs {
  cards = "config/cards.json",
  dodge = "config/dodge.json",
  economy = "config/economy.json",
  rewards = "config/rewards.json",
  story = "config/ferry.ink.json",
} do
  calls[name .. ".load"] = function(options) sandbox[name].load(path, options) end
end

for name, source in pairs {
  load = "config/levels.csv",
  fit = "config/play_log.csv",
  calibrate = { first = 880, last = 520, count = 20 },
} do
  calls["flow." .. name] = function(options) sandbox.flow[name](source, "config/flow.json", options) end
end

calls.load = function(options) sandbox.load("config/levels.csv", options) end
calls.book = function(options) sandbox.book("config/game.xlsx", options) end
calls.model = function(options) sandbox.model(options) end
calls.game = function(options) sandbox.game(options) end

return calls

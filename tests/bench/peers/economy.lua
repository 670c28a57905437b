-- For LuaJIT: the same economy under the policy "cheapest", as a designer would script it.
-- Usage: luajit economy.lua FILE PLAYERS, where FILE is a Lua chunk that returns the rules with
-- links as positions. Prints its seconds, then the first currency's mean earnings.
local rules, players = dofile(arg[1]), tonumber(arg[2])
local currencies, purchases = rules.currencies, rules.purchases
local sources, converters, sinks = rules.sources, rules.converters, rules.sinks
local random, floor, min = math.random, math.floor, math.min

local balance, earned, short, raised, owned, price, first = {}, {}, {}, {}, {}, {}, {}

local function fires(flow, session)
  return (flow.every == 1 or session % flow.every == 0)
    and (flow.chance == 1 or random() < flow.chance)
end

local function amount(flow)
  if flow.spread == 0 then return flow.amount end
  return flow.amount - flow.spread + floor(random() * (2 * flow.spread + 1))
end

local function earn(currency, gain)
  balance[currency], earned[currency] = balance[currency] + gain, earned[currency] + gain
end

local function run_flows(session)
  for i = 1, #sources do
    local source = sources[i]
    if fires(source, session) then earn(source.currency, amount(source) + raised[i]) end
  end
  for i = 1, #converters do
    local trade = converters[i]
    local spare = balance[trade.from] - currencies[trade.from].reserve
    if spare >= trade.cost and fires(trade, session) then
      local times = min(trade.limit, floor(spare / trade.cost))
      balance[trade.from] = balance[trade.from] - times * trade.cost
      earn(trade.to, times * amount(trade))
    end
  end
  for i = 1, #sinks do
    local sink = sinks[i]
    if fires(sink, session) then
      local left = balance[sink.currency] - amount(sink)
      if left < 0 then
        left, short[sink.currency] = 0, short[sink.currency] + 1
      end
      balance[sink.currency] = left
    end
  end
end

local function buy_cheapest(session)
  local chosen, least = 0, math.huge
  for i = 1, #purchases do
    local currency = purchases[i].currency
    if price[i] < least and price[i] <= balance[currency] - currencies[currency].reserve then
      chosen, least = i, price[i]
    end
  end
  if chosen == 0 then return false end
  local purchase, count = purchases[chosen], owned[chosen] + 1
  balance[purchase.currency] = balance[purchase.currency] - least
  owned[chosen], price[chosen] = count, purchase.prices[count + 1]
  if count == 1 then first[chosen] = session end
  if purchase.raises then raised[purchase.raises] = raised[purchase.raises] + purchase.by end
  return true
end

local function play()
  for i = 1, #currencies do
    balance[i], earned[i], short[i] = currencies[i].start, 0, 0
  end
  for i = 1, #sources do
    raised[i] = 0
  end
  for i = 1, #purchases do
    owned[i], price[i], first[i] = 0, purchases[i].prices[1], 0
  end
  for session = 1, rules.sessions do
    run_flows(session)
    repeat
    until not buy_cheapest(session)
  end
  return earned[1], first[1]
end

for _, purchase in ipairs(purchases) do
  purchase.prices = { [purchase.limit + 1] = math.huge }
  for copy = 1, purchase.limit do
    purchase.prices[copy] = floor(purchase.price * purchase.growth ^ (copy - 1) + 0.5000001)
  end
end

local start, total = os.clock(), 0
for _ = 1, players do
  total = total + play()
end
print(os.clock() - start, total / players)

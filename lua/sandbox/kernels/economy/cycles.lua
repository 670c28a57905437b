-- Rounds of conversions that end with more than they began with. The rates of such a round multiply
-- to over 1, so their logarithms make a positive cycle, which Bellman and Ford's method finds.
local kit = require "sandbox.kit"

local lists = kit.lists

---@class economy.Trade
---@field id string
---@field from string
---@field to string
---@field rate number what one unit buys

local ROUNDING_ERROR = 1e-13 -- so that a round which exactly breaks even is no profit
local MOST_CYCLES = 20 -- each costs a search of every trade for every currency

---@param last table<string, economy.Trade> the trade by which each currency is best reached
---@param currency string one that lies on a cycle, or after one
---@return economy.Trade[]
local function trace_back(last, currency)
  local is_seen, cycle = {}, {}
  while not is_seen[currency] do
    is_seen[currency], currency = true, last[currency].from
  end
  repeat
    table.insert(cycle, 1, last[cycle[1] and cycle[1].from or currency])
  until cycle[1].from == currency
  return cycle
end

---@param trades economy.Trade[]
---@param currency_count integer
---@return economy.Trade[]?
local function find_one(trades, currency_count)
  local best, last, improved = {}, {}, nil
  for _ = 1, currency_count do
    improved = nil
    for _, trade in ipairs(trades) do
      local worth = (best[trade.from] or 0) + math.log(trade.rate)
      if worth > (best[trade.to] or 0) + ROUNDING_ERROR then
        best[trade.to], last[trade.to], improved = worth, trade, trade.to
      end
    end
    if not improved then return nil end
  end
  return trace_back(last, improved --[[@as string]])
end

---Profitable cycles, each led by the trade that comes first in the list. Each is found with the
---last trades of those before it closed.
---@param trades economy.Trade[]
---@param currency_count integer
---@return economy.Trade[][]
return function(trades, currency_count)
  local cycles = {}
  while #cycles < MOST_CYCLES do
    local cycle = find_one(trades, currency_count)
    if not cycle then break end
    local first = lists.best(cycle, function(trade) return -lists.index_of(trades, trade) end)
    while cycle[1] ~= first do
      table.insert(cycle, table.remove(cycle, 1))
    end
    cycles[#cycles + 1] = cycle
    trades = lists.filter(trades, function(trade) return trade ~= cycle[#cycle] end)
  end
  return cycles
end

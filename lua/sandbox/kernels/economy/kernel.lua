-- Hands an economy's shape, and the designer's own policies, to the kernel.
local kit = require "sandbox.kit"
local native = require "sandbox.native.economy"
local parts = require "sandbox.kernels.economy.parts"

local fail, lists = kit.fail, kit.lists

---What a policy sees. Each table is by id; a purchase that is sold out has no price.
---@class economy.Player
---@field session integer
---@field balance table<string, integer>
---@field owned table<string, integer>
---@field price table<string, integer>

---@alias economy.Policy fun(player: economy.Player, rng: Rng): string?

---@param list economy.Part[]
---@param values integer[]
---@return table<string, integer>
local function by_id(list, values)
  local named = {}
  for index, part in ipairs(list) do
    named[part.id] = values[index]
  end
  return named
end

---@param document economy.Document
---@param policies table<string, economy.Policy>
---@return economy.Ask
local function asker(document, policies)
  local names, ids = lists.keys(policies), lists.pluck(document.purchases, "id")
  return function(nth, rng, session, balances, owned, prices)
    local wanted = policies[names[nth]]({
      session = session,
      balance = by_id(document.currencies, balances),
      owned = by_id(document.purchases, owned),
      price = by_id(document.purchases, prices),
    }, rng)
    if not wanted then return nil end
    return lists.index_of(ids, wanted)
      or fail.call("policy %s: %s", names[nth], fail.describe_unknown("purchase", wanted, ids))
  end
end

---@param document economy.Document
---@param policies table<string, economy.Policy>
---@return Kernel
return function(document, policies)
  local function position(id) return id and document.parts[id].position or 0 end
  local function link(from, to) return { from = position(from), to = position(to) } end
  local flows = lists.join(
    lists.map(document.sources, function(source) return link(nil, source.currency) end),
    lists.map(document.converters, function(trade) return link(trade.from, trade.to) end),
    lists.map(document.sinks, function(sink) return link(sink.currency, nil) end)
  )
  local purchases = lists.map(
    document.purchases,
    function(purchase)
      return {
        currency = position(purchase.currency),
        raises = position(purchase.raises),
        room = parts.copy_room(purchase),
      }
    end
  )
  local counts = {
    currencies = #document.currencies,
    sources = #document.sources,
    converters = #document.converters,
    sessions = parts.session_room(document),
  }
  return native.kernel(counts, flows, purchases, asker(document, policies))
end

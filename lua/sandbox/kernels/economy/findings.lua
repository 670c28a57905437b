-- What is wrong with an economy: free money, money with no use, and too little of it.
local find_cycles = require "sandbox.kernels.economy.cycles"
local kit = require "sandbox.kit"

local engine, lists, text = kit.engine, kit.lists, kit.text

local SURPLUS_SHARE = 0.2 -- of income, piling up
local SHORT_SHARE = 0.1 -- of sessions, with a sink unpaid
local REACHED_SHARE = 0.05 -- of players

local finding = kit.findings.maker {
  ["profitable-cycle"] = { "no variety" },
  ["runaway-surplus"] = {
    "boring",
    "add a sink or more to buy, let prices grow faster, or lower the sources",
  },
  starvation = {
    "frustrating",
    "lower the sinks, raise the sources, or give a reserve that purchases leave alone",
  },
  ["purchase-drought"] = {
    "frustrating",
    "slow the growth of prices, raise the sources, or put something cheap on sale",
  },
  ["out-of-reach"] = { "frustrating" },
}

local CYCLE = "trading %s makes a profit of %s each time round"
local CAPPED = "%s of the %s earned is lost to the cap"
local SURPLUS = "late on, %s a session pile up with nothing to buy, reaching %s by session %d"
local SHORT = "players cannot pay what they owe in %s of %d sessions, on an income of %s a session"
local WAIT = "players go %s sessions in a row without buying anything; droughtSessions allows %d"

---@param value number
---@return string
local function about(value)
  if value >= 100 then return text.count(value) end
  return text.number(value + 0.0, 3)
end

---@param model EconomyModel
---@param cycle economy.Trade[]
---@return Finding
local function profitable_cycle(model, cycle)
  local gain, last = 1, cycle[#cycle]
  for _, trade in ipairs(cycle) do
    gain = gain * trade.rate
  end
  local route = table.concat(lists.pluck(cycle, "from"), " → ") .. " → " .. last.to
  local fair_cost = math.ceil(model.knobs[last.id .. ".cost"] * gain * (1 - 1e-14))
  local remedy = "raise %s.cost to %s or more, or close one of the trades"
  return finding(
    "profitable-cycle",
    text.list(lists.pluck(cycle, "id")),
    CYCLE:format(route, text.percent(gain - 1)),
    remedy:format(last.id, text.count(fair_cost))
  )
end

---A player may use a converter that the simulated one never does, so `chance` plays no part.
---@param model EconomyModel
---@return Finding[]
local function of_converters(model)
  local document, trades = model.definition.data, {}
  for _, part in ipairs(document.converters) do
    local rate = model.knobs[part.id .. ".amount"] / model.knobs[part.id .. ".cost"]
    if rate > 0 and model.knobs[part.id .. ".limit"] > 0 then
      trades[#trades + 1] = { id = part.id, from = part.from, to = part.to, rate = rate }
    end
  end
  local cycles = find_cycles(trades, #document.currencies)
  return lists.map(cycles, function(cycle) return profitable_cycle(model, cycle) end)
end

---@param id string
---@param means table<string, number>
---@param knobs table<string, any>
---@return Finding[]
local function of_currency(id, means, knobs)
  local sessions = knobs.sessions
  local income, findings = means["earned." .. id] / sessions, {}
  local surplus, short = means["surplus." .. id], means["shortSessions." .. id]
  local kept = means["spent." .. id] + means["final." .. id]
  local lost = knobs[id .. ".start"] + means["earned." .. id] - kept
  if surplus > SURPLUS_SHARE * income then
    local message = SURPLUS:format(about(surplus), about(means["final." .. id]), sessions)
    findings[1] = finding("runaway-surplus", id, message)
  elseif lost > SURPLUS_SHARE * means["earned." .. id] then
    local message = CAPPED:format(about(lost), about(income * sessions))
    local remedy = "add a sink or more to buy, or lower the sources"
    findings[1] = finding("runaway-surplus", id, message, remedy)
  end
  if short > SHORT_SHARE * sessions then
    local message = SHORT:format(about(short), sessions, about(income))
    findings[#findings + 1] = finding("starvation", id, message)
  end
  return findings
end

---@param model EconomyModel
---@param means table<string, number>
---@return Finding[]
local function of_purchases(model, means)
  local document, findings = model.definition.data, {}
  if #document.purchases == 0 or model.knobs.policy == "none" then return findings end
  if means.longestWait > document.droughtSessions then
    local message = WAIT:format(about(means.longestWait), document.droughtSessions)
    findings[1] = finding("purchase-drought", "purchases", message)
  end
  for _, purchase in ipairs(document.purchases) do
    local reached = means["reached." .. purchase.id]
    if reached < REACHED_SHARE and model.knobs[purchase.id .. ".limit"] > 0 then
      local message = ("%s of the simulated players buy it within %s"):format(
        reached > 0 and "only " .. text.percent(reached) or "none",
        text.count(model.knobs.sessions, "session")
      )
      local remedy = "lower its price, or raise the sources of " .. purchase.currency
      findings[#findings + 1] = finding("out-of-reach", purchase.id, message, remedy)
    end
  end
  return findings
end

---@param model EconomyModel
---@param options Options?
---@return Finding[]
---@return About
return function(model, options)
  local result, findings = model:run(options), of_converters(model)
  for _, currency in ipairs(model.definition.data.currencies) do
    lists.append(findings, of_currency(currency.id, result.summary, model.knobs))
  end
  return lists.join(findings, of_purchases(model, result.summary)), engine.about_of(result)
end

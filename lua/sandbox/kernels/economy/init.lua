-- The economy model: currencies that flow in and out each session, and things to buy with them.
local frames = require "sandbox.kernels.economy.frames"
local kit = require "sandbox.kit"
local native = require "sandbox.native.economy"
local parts = require "sandbox.kernels.economy.parts"

local Model, fail, input, lists, text = kit.Model, kit.fail, kit.input, kit.lists, kit.text

---Currencies, sources, sinks and prices: whether the money inflates, and when things are afforded.
---@class Economy
local economy = {}

---An economy. Its knobs are `sessions`, `policy` and each part's numbers, such as `rent.amount`.
---@class EconomyModel: Model
local EconomyModel = {}

local CAVEAT = "simulated players never miss a session, and all follow one spending policy"
local LIMIT = "the limit of 1,000,000,000,000,000"

---@param model EconomyModel
---@return string? problem
---@return string? id the part whose numbers are too large
local function overflow(model)
  local document = model.definition.data
  local purchase, currency = native.overflow(model.definition.kernel, model.point)
  if purchase > 0 then
    local id = document.purchases[purchase].id
    local price, growth = model.knobs[id .. ".price"], model.knobs[id .. ".growth"]
    local problem = "the price would overflow: growing %s times a copy from %s, it passes "
      .. "%s after %s; lower growth or limit"
    local copies = text.count(math.log(1e15 / price, growth) // 1 + 1, "copy", "copies")
    return problem:format(text.exact(growth), text.count(price), LIMIT, copies), id
  elseif currency > 0 then
    local problem = "the balance could overflow %s; lower its sources, or play fewer sessions"
    return problem:format(LIMIT), document.currencies[currency].id
  end
end

---Reads an economy. `policies` adds your own ways of spending to the choices of the knob `policy`.
---@param source string|table a JSON file, or a table of the same shape
---@param options? { policies: table<string, economy.Policy>?, encoding: string? }
---@return EconomyModel
---@usage local island = sandbox.economy.load "config/economy.json"
function economy.load(source, options)
  local input_options = input.options(options, { "policies" })
  local given = options and options.policies
  local policies =
    fail.check_functions("policies", given, "a function(player, rng)", parts.POLICIES)
  local names = lists.join(parts.POLICIES, lists.keys(policies))
  local document = require("sandbox.kernels.economy.file").read(source, names, input_options)
  local model = Model.define {
    name = "economy",
    kernel = require "sandbox.kernels.economy.kernel"(document, policies),
    knobs = parts.knobs(document, names),
    metrics = parts.metrics(document),
    randomness = "unknown",
    methods = EconomyModel,
    data = document,
    findings = require "sandbox.kernels.economy.findings",
    conflict = overflow,
    caveat = CAVEAT,
    calls_lua = next(policies) ~= nil,
  }
  local problem, id = overflow(model)
  if problem then fail.input(document.parts[id].place, "%s", problem) end
  return model
end

---Each currency's balance by session: `currency session mean low high p5 p50 p95`. Its plot is
---the balance bands.
---@param options? Options `trials`, `seed`, `seeds`, `method`
---@return Frame
---@usage island:balances():plot():save "balances.png"
function EconomyModel:balances(options)
  fail.check_self(self, "balances")
  return frames.balances(self, options)
end

---Each currency's sources against its sinks, for the mean player over all sessions:
---`currency earned spent ratio final surplus shortSessions`, and then any intervals.
---@param options? Options `trials`, `seed`, `seeds`, `method`
---@return Frame
---@usage island:ledger()
function EconomyModel:ledger(options)
  fail.check_self(self, "ledger")
  return frames.ledger(self, options)
end

---When each copy of each purchase is bought: `purchase copy reached mean low high p5 p50 p95`.
---`reached` is the share of players who buy it, and the sessions are of those players alone.
---@param options? Options `trials`, `seed`, `seeds`, `method`
---@return Frame
---@usage island:purchases():where { copy = 1 }
function EconomyModel:purchases(options)
  fail.check_self(self, "purchases")
  return frames.purchases(self, options)
end

return economy

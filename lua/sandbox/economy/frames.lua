-- An economy's results by currency and by purchase, gathered from the general experiments.
local Frame = require "sandbox.frame"
local engine = require "sandbox.engine"
local fail = require "sandbox.fail"
local lists = require "sandbox.lists"

local frames = {}

local LEDGER = { "earned", "spent", "ratio", "final", "surplus", "shortSessions" }

---@param model EconomyModel
---@param options Options?
---@return Frame
function frames.balances(model, options)
  local rows, series = {}, nil
  for _, currency in ipairs(model.definition.data.currencies) do
    series = model:series("balance." .. currency.id, fail.check_options(options, engine.SAMPLING))
    for _, row in ipairs(series) do
      rows[#rows + 1] = lists.merge(row, { currency = currency.id, session = row.index })
    end
  end
  local function plot(frame, given) return require "sandbox.economy.bands"(frame, given) end
  local names = { "currency", "session", "mean", "low", "high", "p5", "p50", "p95" }
  return Frame.from_rows(names, rows, engine.about_of(series --[[@as Frame]], { plot = plot }))
end

---@param model EconomyModel
---@param options Options?
---@return Frame
function frames.ledger(model, options)
  local result = model:run(fail.check_options(options, engine.SAMPLING))
  local rows = lists.map(model.definition.data.currencies, function(currency)
    local row = { currency = currency.id }
    for _, name in ipairs(LEDGER) do
      row[name] = result.summary[name .. "." .. currency.id]
    end
    return row
  end)
  return Frame.from_rows(lists.join({ "currency" }, LEDGER), rows, engine.about_of(result))
end

---@param model EconomyModel
---@param options Options?
---@return Frame
function frames.purchases(model, options)
  options = fail.check_options(options, engine.SAMPLING)
  local purchases, rows, details, buyers = model.definition.data.purchases, {}, {}, {}
  local copies = #purchases > 0 and model:run(lists.merge(options, { metrics = "boughtAt" }))
  for _, row in ipairs(copies or {}) do
    buyers[row.metric] = row.mean and (row.trials or 1)
  end
  for _, purchase in ipairs(purchases) do
    local series = model:series("boughtAt." .. purchase.id, options)
    for copy = 1, math.max(#series, 1) do
      local count = buyers[("boughtAt.%s[%d]"):format(purchase.id, copy)] or 0
      local row =
        { purchase = purchase.id, copy = copy, reached = count / (series.summary.trials or 1) }
      rows[#rows + 1] = lists.merge(series[copy], row)
    end
    details = engine.about_of(series)
  end
  local names = { "purchase", "copy", "reached", "mean", "low", "high", "p5", "p50", "p95" }
  return Frame.from_rows(names, rows, details)
end

return frames

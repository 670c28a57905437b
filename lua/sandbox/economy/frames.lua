-- An economy's results by currency and by purchase, gathered from the general experiments.
local Frame = require "sandbox.frame"
local fail = require "sandbox.fail"
local lists = require "sandbox.lists"

local frames = {}

local OPTIONS = { "method", "trials", "seed", "seeds" }
local LEDGER = { "earned", "spent", "ratio", "final", "surplus", "shortSessions" }

---How a result was reached, without what is particular to its metric.
---@param result Frame
---@param plot? Plot
---@return About
local function about(result, plot)
  local summary = result.summary
  local kept = { method = summary.method, trials = summary.trials, seed = summary.seed }
  return { summary = kept, note = result:about().note, plot = plot }
end

---@param model EconomyModel
---@param options Options?
---@return Frame
function frames.balances(model, options)
  local rows, series = {}, nil
  for _, currency in ipairs(model.definition.data.currencies) do
    series = model:series("balance." .. currency.id, fail.check_options(options, OPTIONS))
    for _, row in ipairs(series) do
      rows[#rows + 1] = lists.merge(row, { currency = currency.id, session = row.index })
    end
  end
  local function plot(frame, given) return require "sandbox.economy.bands"(frame, given) end
  local names = { "currency", "session", "mean", "low", "high", "p5", "p50", "p95" }
  return Frame.from_rows(names, rows, about(series --[[@as Frame]], plot))
end

---@param model EconomyModel
---@param options Options?
---@return Frame
function frames.ledger(model, options)
  local result = model:run(fail.check_options(options, OPTIONS))
  local rows = lists.map(model.definition.data.currencies, function(currency)
    local row = { currency = currency.id }
    for _, name in ipairs(LEDGER) do
      row[name] = result.summary[name .. "." .. currency.id]
    end
    return row
  end)
  return Frame.from_rows(lists.join({ "currency" }, LEDGER), rows, about(result))
end

---@param model EconomyModel
---@param options Options?
---@return Frame
function frames.purchases(model, options)
  options = fail.check_options(options, OPTIONS)
  local rows, details = {}, {}
  for _, purchase in ipairs(model.definition.data.purchases) do
    local metric = "boughtAt." .. purchase.id
    local series = model:series(metric, options)
    local buyers = model:run(lists.merge(options, { metrics = metric }))
    for copy = 1, math.max(#series, 1) do
      local reached = series[copy] and (buyers[copy].trials or 1) / (series.summary.trials or 1)
      local row = { purchase = purchase.id, copy = copy, reached = reached or 0 }
      rows[#rows + 1] = lists.merge(series[copy], row)
    end
    details = about(series)
  end
  local names = { "purchase", "copy", "reached", "mean", "low", "high", "p5", "p50", "p95" }
  return Frame.from_rows(names, rows, details)
end

return frames

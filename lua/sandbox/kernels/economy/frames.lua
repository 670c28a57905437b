-- An economy's results, with a row for each currency, session or copy.
local kit = require "sandbox.kit"

local Frame, engine, lists, percentiles = kit.Frame, kit.engine, kit.lists, kit.percentiles
local tabulate = kit.tabulate

local frames = {}

local LEDGER = { "earned", "spent", "ratio", "final", "surplus", "shortSessions" }
local SPREAD = { "mean", "low", "high", "p5", "p50", "p95" }

---@class economy.Series one metric with an index, for several parts
---@field metric string
---@field length fun(id: string): integer
---@field columns string[] the first names the part, and the second the index
---@field plot function?

---@param model EconomyModel
---@param options Options?
---@param series economy.Series
---@return Frame
local function measure(model, options, series)
  local function is_in_use(metric) return metric.position <= series.length(metric.part) end
  local metrics = lists.filter(model.definition.metrics:matches(series.metric), is_in_use)
  options = engine.sampling(options)
  return engine.experiment(model, options, { name = series.metric }, function(plan)
    local rows = percentiles(plan, metrics) --[[@as table[] ]]
    for index, row in ipairs(rows) do
      row[series.columns[1]], row[series.columns[2]] = metrics[index].part, row.index
      row.reached = row.count / plan.trials
    end
    local about = engine.about(plan, { plot = series.plot })
    return Frame.from_rows(lists.join(series.columns, SPREAD), rows, about)
  end)
end

---@param model EconomyModel
---@param options Options?
---@return Frame
function frames.balances(model, options)
  return measure(model, options, {
    metric = "balance",
    length = function() return model.knobs.sessions end,
    columns = { "currency", "session" },
    plot = function(...) return require "sandbox.kernels.economy.picture"(...) end,
  })
end

---@param model EconomyModel
---@param options Options?
---@return Frame
function frames.purchases(model, options)
  return measure(model, options, {
    metric = "boughtAt",
    length = function(id) return model.knobs[id .. ".limit"] end,
    columns = { "purchase", "copy", "reached" },
  })
end

---@param model EconomyModel
---@param options Options?
---@return Frame
function frames.ledger(model, options)
  local run, currencies = model:run(engine.sampling(options)), model.definition.data.currencies
  local rows = lists.map(currencies, function(currency) return { currency = currency.id } end)
  local function metric_of(row, column) return column .. "." .. row.currency end
  local intervals = tabulate(run, rows, LEDGER, metric_of)
  return Frame.from_rows(lists.join({ "currency" }, LEDGER, intervals), rows, engine.about_of(run))
end

return frames

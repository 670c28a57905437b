-- Spreads the estimates of one `run` over a table with a row for each level, gate or currency.

---Fills in each row's means, and their intervals if the run was sampled.
---@param run Frame
---@param rows table[]
---@param columns string[] those that hold a mean
---@param metric_of fun(row: table, column: string): string? nil leaves the cell empty
---@return string[] intervals the names of their columns, to stand after the means
return function(run, rows, columns, metric_of)
  local estimates, intervals = {}, {}
  for _, estimate in ipairs(run) do
    estimates[estimate.metric] = estimate
  end
  for _, column in ipairs(columns) do
    local low = #columns > 1 and column .. "Low" or "low"
    local high = #columns > 1 and column .. "High" or "high"
    intervals[#intervals + 1], intervals[#intervals + 2] = low, high
    for _, row in ipairs(rows) do
      local estimate = estimates[metric_of(row, column)] or {}
      row[column], row[low], row[high] = estimate.mean, estimate.low, estimate.high
    end
  end
  return run.summary.method == "sampled" and intervals or {}
end

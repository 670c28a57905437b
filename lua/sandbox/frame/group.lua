-- The work behind `frame:group`.
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"

---@param values number[]
---@return number
local function sum(values)
  local total = 0.0
  for _, value in ipairs(values) do
    total = total + value
  end
  return total
end

---@type table<string, fun(values: number[]): number?>
local FIGURES = {
  sum = sum,
  mean = function(values) return sum(values) / #values end,
  max = function(values)
    return lists.best(values, function(value) return value end)
  end,
  min = function(values)
    return lists.best(values, function(value) return -value end)
  end,
  median = function(values)
    table.sort(values)
    return (values[(#values + 1) // 2] + values[#values // 2 + 1]) / 2
  end,
  sd = function(values)
    local mean = sum(values) / #values
    local squares = lists.map(values, function(value) return (value - mean) ^ 2 end)
    return #values > 1 and math.sqrt(sum(squares) / (#values - 1)) or nil
  end,
}

---A percentile is the lowest value with that share of the values at or below it.
---@param name any
---@return fun(values: number[]): number?
local function figure_named(name)
  local percent = tonumber(tostring(name):match "^p([%d.]+)$")
  if not percent or percent > 100 then
    return FIGURES[name] or fail.unknown("figure", name, lists.join(lists.keys(FIGURES), { "p95" }))
  end
  return function(values)
    table.sort(values)
    return values[math.max(1, math.ceil(percent * #values / 100 - 1e-9))]
  end
end

---The row numbers of each group, in order of first appearance.
---@param columns Column[]
---@param length integer
---@return integer[][]
local function partition(columns, length)
  local groups, tree, MISSING = {}, {}, {}
  for row = 1, length do
    local node = tree
    for _, column in ipairs(columns) do
      local value = column:get(row)
      if value == nil then value = MISSING end
      node[value] = node[value] or {}
      node = node[value]
    end
    if #node == 0 then groups[#groups + 1] = node end
    node[#node + 1] = row
  end
  return groups
end

---The numbers in some rows of a column. True and false count as 1 and 0.
---@param frame Frame
---@param name string
---@param rows integer[]
---@return number[]
local function numbers(frame, name, rows)
  local column, values = frame:raw(name), {}
  for _, row in ipairs(rows) do
    local value = column:get(row)
    if type(value) == "string" then fail.expected("column " .. name, "numbers", value) end
    if type(value) == "boolean" then value = value and 1 or 0 end
    values[#values + 1] = value
  end
  return values
end

---@param frame Frame
---@param keys string|string[]
---@param figures? table<string, string|string[]>
---@return string[] names
---@return table[] rows
return function(frame, keys, figures)
  if type(keys) == "string" then keys = { keys } end
  if type(keys) ~= "table" then
    fail.expected("group", "a column's name or a list of them", keys)
  end
  figures = figures or {}
  if type(figures) ~= "table" or figures[1] then
    fail.expected("group", 'a table of figures such as { gap = "mean" }', figures)
  end
  local columns = lists.map(keys, function(name) return frame:raw(name) end)
  local groups = partition(columns, #frame)
  local rows = lists.map(groups, function(group)
    local row = { count = #group }
    for index, name in ipairs(keys) do
      row[name] = columns[index]:get(group[1])
    end
    return row
  end)
  for name, request in pairs(figures) do
    if type(request) ~= "table" then request = { request, name } end
    local figure = figure_named(request[1])
    for index, group in ipairs(groups) do
      local values = numbers(frame, request[2], group)
      rows[index][name] = #values > 0 and figure(values) or nil
    end
  end
  local counted = not (figures.count or lists.index_of(keys, "count"))
  return lists.join(keys, counted and { "count" } or {}, lists.keys(figures)), rows
end

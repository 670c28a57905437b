-- `frame:front`: the rows that no other row beats on every count.
local Column = require "sandbox.native.column"
local Frame = require "sandbox.frame"
local columns = require "sandbox.picture.charts.columns"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local plots = require "sandbox.experiments.plots"
local text = require "sandbox.base.text"

---@alias Scores { row: integer, [integer]: number } a row's values, turned so that higher is better

---@param frame Frame
---@param wishes table<string, string>
---@return Scores[] those of the rows that have every value
local function read_scores(frame, wishes)
  local all = {}
  for place, name in ipairs(lists.keys(wishes)) do
    local sign = fail.check_choice(name, wishes[name], { "higher", "lower" }) == "higher" and 1
      or -1
    local values = columns.numbers(frame, name)
    for row = 1, #frame do
      all[row] = all[row] or { row = row }
      if values[row] and #all[row] == place - 1 then all[row][place] = sign * values[row] end
    end
  end
  local count = #lists.keys(wishes)
  return lists.filter(all, function(scores) return #scores == count end)
end

---@param a Scores
---@param b Scores
---@return boolean
local function comes_first(a, b)
  for place, value in ipairs(a) do
    if value ~= b[place] then return value > b[place] end
  end
  return false
end

---@param a Scores one that does not come after `b`
---@param b Scores
---@return boolean
local function beats(a, b)
  for place, value in ipairs(a) do
    if value < b[place] then return false end
  end
  return comes_first(a, b)
end

---In sorted order a row can only be beaten by one that was kept; of two columns, by the last.
---@param all Scores[]
---@return Scores[]
local function unbeaten(all)
  table.sort(all, comes_first)
  local kept = {}
  for _, scores in ipairs(all) do
    local rival, last = #kept, #scores == 2 and math.max(#kept, 1) or 1
    while rival >= last and not beats(kept[rival], scores) do
      rival = rival - 1
    end
    if rival < last then kept[#kept + 1] = scores end
  end
  return kept
end

---@param frame Frame
---@param wishes any
---@return Frame
return function(frame, wishes)
  if type(wishes) ~= "table" or wishes[1] or #lists.keys(wishes) < 2 then
    fail.expected("front", 'two or more columns, as in { win = "higher", turns = "lower" }', wishes)
  end
  local all, about = read_scores(frame, wishes), frame:about()
  local rows = Column.from(lists.pluck(unbeaten(all), "row"))
  local lines =
    { ("the front: %d of %s, which no other row beats"):format(#rows, text.count(#all, "row")) }
  if #all < #frame then
    table.insert(lines, ("left out: %s with no value"):format(text.count(#frame - #all, "row")))
  end
  if about.summary.method == "sampled" then
    table.insert(lines, "the best of many rows are partly lucky: run your choice with another seed")
  end
  about.note = table.concat(lists.join(lines, { about.note }), "\n")
  about.plot, about.print = plots.front(frame, wishes), nil
  local function take(name) return frame:raw(name):take(rows) end
  return Frame.from_columns(frame:names(), lists.map(frame:names(), take), about)
end

-- `frame:region`: ranges of a few knobs within which some targets hold.
local Catalogue = require "sandbox.model.catalogue"
local Column = require "sandbox.native.column"
local Frame = require "sandbox.frame"
local columns = require "sandbox.picture.charts.columns"
local fail = require "sandbox.base.fail"
local find_box = require "sandbox.experiments.region.box"
local lists = require "sandbox.base.lists"
local plots = require "sandbox.experiments.plots"
local targets = require "sandbox.engine.targets"
local text = require "sandbox.base.text"

local NAMES = { "knob", "min", "max" }
local FEW_ROWS = 30 -- in a box; fewer may fit by luck

---@param frame Frame
---@param given any
---@return Target[]
local function read_targets(frame, given)
  if type(given) ~= "table" or next(given) == nil then
    fail.expected("region", "targets, as in { win = { min = 0.45, max = 0.55 } }", given)
  end
  local is_interval = {}
  for _, name in ipairs(frame:names()) do
    is_interval[name .. "Low"], is_interval[name .. "High"] = true, true
  end
  local names = lists.filter(
    frame:names(),
    function(name) return given[name] or not is_interval[name] end
  )
  local entries = lists.map(names, function(name) return { name = name } end)
  return targets.read(given, Catalogue.new("column", entries))
end

---@param frame Frame
---@param wanted Target[]
---@return boolean[] by row
local function judge(frame, wanted)
  local is_good = {}
  for _, target in ipairs(wanted) do
    local values = columns.numbers(frame, target.name)
    for row = 1, #frame do
      is_good[row] = is_good[row] ~= false and values[row] ~= nil and target:miss(values[row]) == 0
    end
  end
  return is_good
end

---@param frame Frame
---@param wanted Target[]
---@param given any
---@return string[]
local function read_knobs(frame, wanted, given)
  if type(given) == "string" then return { given } end
  if given ~= nil and not (type(given) == "table" and given[1]) then
    fail.expected("knobs", "a list of columns", given)
  end
  local function is_free(name)
    local function is_its(target)
      return name:match "^(.*)Low$" == target.name
        or name:match "^(.*)High$" == target.name
        or name == target.name
    end
    return not lists.find(wanted, is_its)
  end
  local names = given or frame:about().knobs or lists.filter(frame:names(), is_free)
  return names[1] and names or fail.call "region: the frame has no column of knobs" --[[@as any]]
end

---A choice has no order of its own, so its values are ranked by how often they meet the targets.
---@param values any[]
---@param is_good boolean[]
---@return number[] ranks by row
---@return any[] choices by rank
local function rank_choices(values, is_good)
  local choices, rows, good, ranks = lists.distinct(values), {}, {}, {}
  for row, value in ipairs(values) do
    rows[value], good[value] =
      (rows[value] or 0) + 1, (good[value] or 0) + (is_good[row] and 1 or 0)
  end
  table.sort(choices, function(a, b) return good[a] / rows[a] > good[b] / rows[b] end)
  for rank, value in ipairs(choices) do
    ranks[value] = rank
  end
  return lists.map(values, function(value) return ranks[value] end), choices
end

---@class region.Knob: region.Side
---@field name string
---@field choices any[]?

---@param frame Frame
---@param name string
---@param is_good boolean[]
---@return region.Knob
local function read_side(frame, name, is_good)
  local side = { name = name, values = frame:column(name), min = -math.huge, max = math.huge }
  if not columns.is_numeric(frame, name) then
    side.values, side.choices = rank_choices(side.values, is_good)
  elseif lists.find(side.values, function(value) return type(value) ~= "number" end) then
    fail.call("region: some rows have no %s; leave them out with :where, or name knobs", name)
  end
  side.order = Column.from(side.values):order():list()
  return side
end

---@param side region.Knob
---@return integer how many rows its bounds leave out
local function narrowness(side)
  return #lists.filter(side.values, function(value) return value < side.min or value > side.max end)
end

---A row for each bounded knob, the narrowest first; for a choice, one for each value inside.
---@param sides region.Knob[]
---@return table[]
local function rows_of(sides)
  local rows, left_out = {}, {}
  for _, side in ipairs(sides) do
    left_out[side] = narrowness(side)
  end
  sides = lists.filter(sides, function(side) return left_out[side] > 0 end)
  table.sort(sides, function(a, b) return left_out[a] > left_out[b] end)
  for _, side in ipairs(sides) do
    local min = math.max(side.min, side.values[side.order[1]])
    local max = math.min(side.max, side.values[side.order[#side.order]])
    if side.choices then
      for rank = min, max do
        table.insert(rows, { knob = side.name, min = side.choices[rank], max = side.choices[rank] })
      end
    else
      table.insert(rows, { knob = side.name, min = min, max = max })
    end
  end
  return rows
end

---@param summary { density: number?, coverage: number?, inside: integer }
---@param rows table[]
---@return string
local function reading_of(summary, rows)
  if not summary.coverage then return "no row meets the targets" end
  if summary.density == 1 and #rows == 0 then return "every row meets the targets" end
  local density = text.percent(summary.density)
  if #rows == 0 then
    return ("no box does better than all the rows, of which %s meet the targets"):format(density)
  end
  local form = "%s of the box's %s meet the targets, and it holds %s of all that do"
  return form:format(density, text.count(summary.inside, "row"), text.percent(summary.coverage))
end

---@param frame Frame
---@param given any
---@param options table?
---@return Frame
return function(frame, given, options)
  local wanted = read_targets(frame, given)
  local is_good = judge(frame, wanted)
  local knobs = read_knobs(frame, wanted, fail.check_options(options, { "knobs" }).knobs)
  local sides = lists.map(knobs, function(name) return read_side(frame, name, is_good) end)
  local function count_good(rows)
    return #lists.filter(rows, function(row) return is_good[row] end)
  end
  local inside = sides[1].order
  local good = count_good(inside)
  if good > 0 and good < #frame then inside = find_box(sides, is_good) end

  local rows, held = rows_of(sides), count_good(inside)
  local summary = { inside = #inside, density = held / math.max(#inside, 1) }
  summary.coverage = good > 0 and held / good or nil
  local caveat = #rows > 0
    and #inside < FEW_ROWS
    and "so few rows may fit by luck: explore with more samples"
  local notes = lists.join({ caveat or nil }, { frame:about().note })
  return Frame.from_rows(NAMES, rows, {
    summary = summary,
    reading = reading_of(summary, rows),
    note = notes[1] and table.concat(notes, "\n"),
    plot = plots.region { cases = frame, is_good = is_good, knobs = knobs, targets = wanted },
    plots_empty = #frame > 0,
  })
end

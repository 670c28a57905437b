-- `curve:drift`: what moving each level alone does to the flow of the whole curve.
local kit = require "sandbox.kit"

local Frame, fail, lists = kit.Frame, kit.fail, kit.lists

local NAMES = { "index", "dir", "difficulty", "flowPermille", "driftPermille", "flips" }
local MOST_TOLD = 5

---@param curve FlowModel
---@param percent number|number[]
---@param metric string
---@return Frame
local function move_each_level(curve, percent, metric)
  return curve:perturb { each = "difficulty", percent = percent, metrics = { metric } }
end

---@param cases Frame
---@return Frame
local function worst_first(cases)
  local sized = cases:derive("size", function(case) return math.abs(case.driftPermille) end)
  return sized:sort("flips", "descending"):sort("size", "descending")
end

---@param curve FlowModel
---@param cases Frame
---@return string
local function tell(curve, cases)
  local worst, percent = worst_first(cases), cases.summary.perturbPct
  local largest = #worst > 0 and worst[1].size or 0
  local lines =
    { ("%d cases at ±%g%%; the largest drift is %d‰"):format(#cases, percent, largest) }
  for _, case in ipairs(worst:where(function(case) return case.flips > 0 end):head(MOST_TOLD)) do
    local knob, level = ("difficulty[%d]"):format(case.index), curve:level_name(case.index)
    local from, flips = curve.knobs[knob], curve:flips { [knob] = case.difficulty }
    lines[#lines + 1] = ("  %s %d -> %d: %s"):format(level, from, case.difficulty, flips)
  end
  return table.concat(lines, "\n")
end

---Smaller and larger moves are drawn too, to show how soon a level begins to matter.
---@param curve FlowModel
---@param summary table
---@param title string?
---@return Picture
local function draw(curve, summary, title)
  local percent = summary.perturbPct
  local sizes = { percent / 5, 3 * percent / 5, percent, 2 * percent }
  title = title or ("At ±%g%%, %s"):format(percent, summary.finding)
  return move_each_level(curve, sizes, "flowPermille"):plot { title = title }
end

---@param curve FlowModel
---@param options? { percent: number? }
---@return Frame
return function(curve, options)
  local given = fail.check_options(options, { "percent" }).percent
  local percent = fail.check_positive("percent", given or curve.settings.benchPerturbPct)
  local moves = move_each_level(curve, percent, "flowPermille")
  local columns = lists.map(
    { "index", "direction", "value", "result", "delta" },
    function(name) return moves:raw(name) end
  )
  -- A net drift hides levels that flip opposite ways, so those are counted as well.
  columns[#NAMES] = move_each_level(curve, percent, "flips"):raw "result"
  local worst = worst_first(Frame.from_columns(NAMES, columns))[1]
  local finding = ("%s alone moves flow by %d‰"):format(curve:level_name(worst.index), worst.size)
  local summary = {
    perturbPct = percent,
    baseFlowPermille = moves[1].base,
    maxAbsDriftPermille = worst.size,
    finding = worst.size > 0 and finding or "no one level moves flow",
  }
  return Frame.from_columns(NAMES, columns, {
    summary = summary,
    print = function(cases) return tell(curve, cases) end,
    plot = function(_, chosen) return draw(curve, summary, chosen.title) end,
  })
end

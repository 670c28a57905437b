-- Calibration: from target pass rates to difficulties, verified by playing the finished table.
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.flow.knobs"
local pass = require "sandbox.kernels.flow.pass"
local read_targets = require "sandbox.kernels.flow.targets"

local Frame, engine, fail, input, lists = kit.Frame, kit.engine, kit.fail, kit.input, kit.lists
local log, text = kit.log, kit.text

local NEAR_ENOUGH = 25 -- permille: half of the largest step in the default pass curve
local NAMES = {
  "index",
  "level",
  "difficulty",
  "ability",
  "gap",
  "targetPermille",
  "achievedPermille",
  "errorPermille",
}

---@param model FlowModel
---@param targets integer[]
---@return table[] rows
local function verify(model, targets)
  local curve = pass.curve(model)
  return lists.map(model:trace() --[[@as table[] ]], function(row, index)
    row.level = model:label(index)
    row.targetPermille, row.achievedPermille = targets[index], curve(row.gap)
    row.errorPermille = row.achievedPermille - row.targetPermille
    return row
  end)
end

---Something that can go wrong at a level.
---@class flow.Problem
---@field size fun(row: table): number above 0 where it does
---@field explain fun(row: table): string given the worst such level

---@type flow.Problem
local CERTAINTY = {
  size = function(row) return row.targetPermille % 1000 == 0 and 1 or 0 end,
  explain = function()
    return "the pass curve nears 0‰ and 1000‰ but never reaches them, so the difficulty is only "
      .. "where it first rounds to the target"
  end,
}

---@type flow.Problem
local OUT_OF_REACH = {
  size = function(row) return math.abs(row.errorPermille) - NEAR_ENOUGH end,
  explain = function(row)
    local cause = "the pass curve is too steep for whole difficulties, so raise passScale"
    if math.abs(row.difficulty) == knobs.LARGEST_DIFFICULTY then
      cause = "difficulty is at its limit"
    end
    local format = "the nearest pass rate to %d‰ is %d‰: %s"
    return format:format(row.targetPermille, row.achievedPermille, cause)
  end,
}

---@type flow.Problem
local BELOW_ZERO = {
  size = function(row) return -row.difficulty end,
  explain = function(row)
    local format = "difficulty falls below 0, down to %d, as a pass rate of %d‰ needs a gap of %d "
      .. "and ability is then %d; lower the targets, or raise abilityStart by %d"
    return format:format(
      row.difficulty,
      row.achievedPermille,
      row.gap,
      row.ability,
      -row.difficulty
    )
  end,
}

---@param problem flow.Problem
---@param model FlowModel
---@param rows table[]
local function warn_about(problem, model, rows)
  local function name(row) return model:level_name(row.index) end
  local found = lists.filter(rows, function(row) return problem.size(row) > 0 end)
  local worst = lists.best(found, problem.size)
  if worst then log.warn("%s: %s", text.list(lists.map(found, name), 4), problem.explain(worst)) end
end

---@param rows table[]
---@return table<string, number>
local function summarise(rows)
  local largest, total = 0, 0
  for _, row in ipairs(rows) do
    local size = math.abs(row.errorPermille)
    largest, total = math.max(largest, size), total + size
  end
  return { maxAbsErrorPermille = largest, meanAbsErrorPermille = total / #rows }
end

---@param source string|table
---@param blank_curve flow.BlankCurve
---@param options table?
---@return flow.CurveFrame
return function(source, blank_curve, options)
  local reading = input.options(options, { "jitter", "seed", "with" })
  options = options or {}
  local jitter = fail.check_whole("jitter", options.jitter or 0, 0, knobs.LARGEST_DIFFICULTY)
  local seed = engine.seed(options)
  local levels = read_targets(source, reading)
  local function in_permille(share) return math.floor(1000 * share + 0.5) end
  local targets = lists.map(levels:column "passRate", in_permille)
  local blank = blank_curve(levels)
  local function calibrated(by)
    return blank:with { difficulty = pass.difficulties(blank, targets, by, seed) }
  end

  local model = calibrated(jitter)
  local rows = verify(model, targets)
  warn_about(CERTAINTY, model, rows)
  -- An error that jitter causes was asked for, and is no fault of the pass curve.
  warn_about(OUT_OF_REACH, model, jitter > 0 and verify(calibrated(0), targets) or rows)
  warn_about(BELOW_ZERO, model, rows)
  local summary =
    lists.merge(pass.knobs(model), { jitter = jitter, seed = jitter > 0 and seed or nil })
  local frame = Frame.from_rows(NAMES, rows, {
    summary = lists.merge(summary, summarise(rows)),
    note = pass.assumption(model),
    plot = function(...) return require "sandbox.kernels.flow.pictures.calibrate"(model, ...) end,
  }) --[[@as flow.CurveFrame]]
  frame.model = model
  return frame
end

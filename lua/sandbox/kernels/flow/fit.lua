-- Fitting: from a play log to each level's pass rate, and the difficulty that would explain it.
local kit = require "sandbox.kit"
local pass = require "sandbox.kernels.flow.pass"
local read_plays = require "sandbox.kernels.flow.plays"

local Column, Frame, input, lists, null = kit.Column, kit.Frame, kit.input, kit.lists, kit.null
local tally = kit.tally

local NAMES = {
  "level",
  "attempts",
  "wins",
  "passRate",
  "low",
  "high",
  "expectedAttempts",
  "difficulty",
  "bound",
  "spike",
}
local FUNNEL_NOTE = "a level's wins are taken to be the players of the next; "
  .. "those still playing it count as leaving\n"
local NEIGHBOURS = 3 -- on each side
local SPIKE_RATIO = 1.5
local FINEST_RATE = 0.0005 -- the pass curve holds whole permille, so it is flat beyond this

---@param totals Frame
---@param names string[]
---@param confidence number
---@return table<string, Column> columns every one, with the totals and the rates filled in
local function measure_rates(totals, names, confidence)
  local columns = {}
  for _, name in ipairs(names) do
    columns[name] = lists.index_of(totals:names(), name) and totals:raw(name) or Column.new(#totals)
  end
  for level = 1, #totals do
    local attempts = columns.attempts:get(level)
    local wins = math.min(columns.wins:get(level), attempts)
    local low, high = tally.wilson(wins, attempts, confidence)
    columns.low:set(level, low)
    columns.high:set(level, high)
    columns.passRate:set(level, attempts > 0 and wins / attempts or nil)
    columns.expectedAttempts:set(level, wins > 0 and attempts / wins or nil)
  end
  return columns
end

---The rate that each level's difficulty is to explain. None explains a rate of 0 or 1, so there it
---is the far end of the interval, and `bound` says so.
---@param columns table<string, Column>
---@return any[] targets in permille
local function choose_targets(columns)
  local targets, bounds = {}, columns.bound:set_labels { "at least", "at most" }
  for level = 1, #bounds do
    local rate = columns.passRate:get(level)
    if rate and rate < FINEST_RATE then
      rate = columns.high:get(level)
      bounds:set(level, 0)
    elseif rate and rate > 1 - FINEST_RATE then
      rate = columns.low:get(level)
      bounds:set(level, 1)
    end
    targets[level] = rate and 1000 * rate or null
  end
  return targets
end

---@param columns table<string, Column>
---@param level integer
---@return boolean
local function is_spike(columns, level)
  local rates, high = {}, columns.high:get(level)
  for other = math.max(1, level - NEIGHBOURS), math.min(#columns.level, level + NEIGHBOURS) do
    rates[#rates + 1] = other ~= level and columns.passRate:get(other) or nil
  end
  if not high or #rates == 0 then return false end
  table.sort(rates)
  return SPIKE_RATIO * high < (rates[(#rates + 1) // 2] + rates[#rates // 2 + 1]) / 2
end

---@param columns table<string, Column>
---@return table<string, any>
local function summarise(columns)
  local all_pass, spikes = 1, 0
  for level = 1, #columns.level do
    local rate = columns.passRate:get(level)
    all_pass, spikes =
      all_pass and rate and all_pass * rate, spikes + (columns.spike:get(level) and 1 or 0)
  end
  return { levelCount = #columns.level, spikeCount = spikes, flawlessChance = all_pass or null }
end

---@param source string|table
---@param blank_curve flow.BlankCurve
---@param options table?
---@return flow.CurveFrame
return function(source, blank_curve, options)
  local reading = input.options(options, { "with", "win_words", "loss_words", "confidence" })
  local confidence = kit.engine.confidence(options or {})
  local totals = read_plays(source, reading, options or {})
  local names = lists.distinct(lists.join(NAMES, totals:names()))
  local columns = measure_rates(totals, names, confidence)
  local count, targets = #columns.level, choose_targets(columns)
  local model = blank_curve(Frame.from_columns({ "id" }, { columns.level }))
  local difficulties = pass.difficulties(model, targets)
  columns.spike:set_labels { false, true }
  for level = 1, count do
    columns.difficulty:set(level, targets[level] ~= null and difficulties[level] or nil)
    columns.spike:set(level, is_spike(columns, level) and 1 or 0)
  end
  local ordered = lists.map(names, function(name) return columns[name] end)
  local frame = Frame.from_columns(names, ordered, {
    summary = lists.merge(pass.knobs(model), summarise(columns)),
    note = ("intervals are %s, and take attempts to be independent\n"):format(
      kit.engine.spell_confidence(confidence)
    ) .. (columns.leave and FUNNEL_NOTE or "") .. pass.assumption(model),
    plot = function(...) return require "sandbox.kernels.flow.pictures.fit"(...) end,
  }) --[[@as flow.CurveFrame]]
  frame.summary.confidence = options and options.confidence
  frame.model = model:with { difficulty = difficulties }
  return frame
end

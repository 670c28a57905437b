-- `series` on each variable, as far as any of their bands still moves.
local Frame = require "sandbox.frame"
local engine = require "sandbox.engine"
local lists = require "sandbox.lists"
local plots = require "sandbox.story.plots"
local shares = require "sandbox.story.shares"

local NAMES = { "var", "step", "mean", "low", "high", "p5", "p50", "p95" }

---@param rows table[]
---@return integer step the last at which a band changes
local function last_change(rows)
  local last = 1
  for index = 2, #rows do
    local row, before = rows[index], rows[index - 1]
    if row.p5 ~= before.p5 or row.p50 ~= before.p50 or row.p95 ~= before.p95 then
      last = math.max(last, row.step)
    end
  end
  return last
end

---@param story StoryModel
---@param options story.CountingOptions?
---@return Frame
return function(story, options)
  options = shares.check(options)
  local rows, about = {}, { plot = plots.curves }
  for _, variable in ipairs(story.definition.data.variables) do
    local series = not variable.is_flag and story:series("value." .. variable.name, options)
    for _, row in ipairs(series or {}) do
      rows[#rows + 1], row.var, row.step = row, variable.name, row.index
    end
    about = series and engine.about_of(series, { plot = plots.curves }) or about
  end
  local last = last_change(rows)
  return Frame.from_rows(
    NAMES,
    lists.filter(rows, function(row) return row.step <= last end),
    about
  )
end

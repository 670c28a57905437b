-- One reward schedule as a model.
local file = require "sandbox.kernels.rewards.file"
local kit = require "sandbox.kit"
local native = require "sandbox.native.rewards"

local Frame, Model, engine, fail = kit.Frame, kit.Model, kit.engine, kit.fail

local schedule = {}

---A reward schedule. Its knobs are `actionSeconds` and the fields of its kind.
---@class ScheduleModel: Model
---@field kind "fixedRatio"|"variableRatio"|"fixedInterval"|"milestone"
local ScheduleModel = {}

local MOST_ROWS = 10000

---@return Metric[]
local function metrics()
  return kit.slots(native.metrics, {
    { name = "meanActions", min = 1 },
    { name = "meanSeconds", min = 0 },
    { name = "rate", min = 0, max = 1 },
    { name = "p50", min = 0 },
    { name = "p95", min = 0 },
    { name = "p99", min = 0 },
    { name = "worst", min = 1 },
    { name = "waiting", kind = "share", index = "action", length = 1000 },
  })
end

---@param model ScheduleModel
---@return string?
local function conflict(model) return native.problem(model.definition.kernel, model.point) end

---@param entry table<string, any> as checked, with the file's defaults filled in
---@param place string for an error
---@return ScheduleModel
---@internal
function schedule.define(entry, place)
  local model = Model.define {
    name = entry.id,
    kernel = native.kernel(entry.kind),
    knobs = file.knobs(entry),
    metrics = metrics(),
    randomness = "countable",
    methods = setmetatable({ kind = entry.kind }, { __index = ScheduleModel }),
    data = entry,
    findings = require "sandbox.kernels.rewards.findings",
    conflict = conflict,
  }
  local problem = conflict(model)
  if problem then fail.input(place, "%s", problem) end
  return model
end

---The exact distribution of the wait: `actions`, the share `paid` just then, and the share still
---`waiting`. Beyond 10,000 rows, each stands for several actions.
---@param options? { last: integer? } `last` action: by default `worst`, or twice `p99` if less
---@return Frame
---@usage chest:distribution():plot():save "chest.png"
function ScheduleModel:distribution(options)
  fail.check_self(self, "distribution")
  local result = self:run()
  local worst, p99 = result.summary.worst, result.summary.p99
  local usual = math.min(math.type(worst) and worst or math.huge, 2 * p99 + 1)
  options = fail.check_options(options, { "last" })
  local last = fail.check_whole("last", options.last or usual, 1, 1 << 53)
  local stride = (last - 1) // MOST_ROWS + 1
  local waiting =
    native.waiting(self.definition.kernel, self.point, stride, (last - 1) // stride + 1)
  local rows = {}
  for row = 1, #waiting do
    local before, after = row > 1 and waiting:get(row - 1) or 1, waiting:get(row)
    rows[row] = { actions = row * stride, paid = before - after, waiting = after }
  end
  local function plot(frame, given)
    local picture = require "sandbox.kernels.rewards.picture"
    return picture(frame, given, { { model = self, distribution = frame } })
  end
  local about = engine.about_of(result, { summary = result.summary, plot = plot })
  return Frame.from_rows({ "actions", "paid", "waiting" }, rows, about)
end

return schedule

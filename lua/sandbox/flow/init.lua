-- The flow model: a table of level difficulties against a player whose ability follows them.
local Column = require "sandbox.native.column"
local Frame = require "sandbox.frame"
local Model = require "sandbox.model"
local fail = require "sandbox.fail"
local lists = require "sandbox.lists"
local native = require "sandbox.native.flow"

---Difficulty against ability: which levels leave the player bored, in flow or anxious.
---@class Flow
local flow = {}

---A level curve. Its knobs are `abilityStart`, `lag`, `learnBonus`, `flowBand` and `difficulty[i]`.
---@class FlowModel: Model
---@field settings table<string, any> the settings as they were loaded
local FlowModel = {}

local BILLION, MILLION = 1000000000, 1000000
local MOST_FLIPS_NAMED = 6
local ZONES = { "bored", "flow", "anxious" }
local CAVEAT = "flow is a proxy for comparing designs, not a measure of fun"

---In the order of src/kernel/flow.h, which also explains the limits.
---@type Knob[]
local KNOBS = {
  { name = "abilityStart", type = "integer", lowest = -BILLION, highest = BILLION },
  { name = "lag", type = "integer", lowest = 1, highest = MILLION, min = 1, max = 10 },
  { name = "learnBonus", type = "integer", lowest = -MILLION, highest = MILLION, min = 0 },
  { name = "flowBand", type = "integer", lowest = 0, highest = BILLION },
}

---@param count integer
---@return Metric[]
local function metrics(count)
  return {
    { name = "levelCount" },
    { name = "flowCount", min = 0, max = count },
    { name = "boredCount", min = 0, max = count },
    { name = "anxiousCount", min = 0, max = count },
    { name = "flowPermille", min = 0, max = 1000 },
    { name = "maxGap" },
    { name = "minGap" },
    { name = "flips", on_request = true },
    { name = "ability", index = "level", length = count },
  }
end

---Reads a level table and an ability model.
---@param levels string|table a CSV or JSON file, a frame, or a list of difficulties or of levels
---@param settings? string|table a JSON file or a table; by default flow.json under `--config`
---@param options? { column: string?, skip: integer?, scale: number?, encoding: string? }
---@return FlowModel
---@usage local curve = sandbox.flow.load("config/levels.json", "config/flow.json")
function flow.load(levels, settings, options)
  local curve = require("sandbox.flow.levels").read(levels, options)
  local values = require("sandbox.flow.settings").read(settings, KNOBS)
  local knobs = lists.map(
    KNOBS,
    function(knob) return lists.merge(knob, { value = values[knob.name] }) end
  )
  knobs[#knobs + 1] = {
    name = "difficulty",
    type = "integer",
    values = curve.difficulties,
    lowest = -BILLION,
    highest = BILLION,
  }
  return Model.define {
    name = "flow",
    kernel = native.kernel(),
    knobs = knobs,
    metrics = metrics(#curve.difficulties),
    randomness = "none",
    methods = setmetatable({ settings = values }, { __index = FlowModel }),
    data = curve,
    findings = require "sandbox.flow.findings",
    caveat = CAVEAT,
  }
end

---A level's `id` or `name` from its table, or else "L" and its number.
---@param index integer
---@return string
---@usage curve:label(6)
function FlowModel:label(index)
  fail.check_self(self, "label")
  local curve = self.definition.data
  fail.check_whole("label", index, 1, #curve.difficulties)
  return curve.labels and curve.labels[index] or "L" .. index
end

---Every level's label, for a picture's axis; nothing if the table names no levels.
---@return string[]?
---@usage curve:labels()
function FlowModel:labels()
  fail.check_self(self, "labels")
  local labels = self.definition.data.labels
  return labels and lists.join(labels)
end

---The curve level by level: `index difficulty ability gap zone`. Its plot is the flow band.
---@return Frame
---@usage curve:trace():where { zone = "anxious" }
function FlowModel:trace()
  fail.check_self(self, "trace")
  local ability, gap, zone = native.trace(self.point)
  local index = Column.new(#gap)
  for level = 1, #gap do
    index:set(level, level)
  end
  local summary = self:run().summary
  summary.method = nil
  return Frame.from_columns(
    { "index", "difficulty", "ability", "gap", "zone" },
    { index, self.point:slice(#KNOBS + 1), ability, gap, zone:set_labels(ZONES) },
    {
      summary = summary,
      note = CAVEAT,
      plot = function(frame, options) return require "sandbox.flow.band"(self, frame, options) end,
    }
  )
end

---Names the levels whose zone differs at another working point.
---@param changes table<string, integer> as for `with`
---@return string flips such as "L16 flow -> bored, L17 flow -> anxious"; the first few, if many
---@usage curve:flips { ["difficulty[16]"] = 43 }
function FlowModel:flips(changes)
  fail.check_self(self, "flips")
  local before, after =
    select(3, native.trace(self.point)), select(3, native.trace(self:with(changes).point))
  local flips = {}
  for level = 1, #before do
    local from, to = ZONES[before:get(level) + 1], ZONES[after:get(level) + 1]
    if from ~= to then flips[#flips + 1] = ("%s %s -> %s"):format(self:label(level), from, to) end
  end
  local named = table.concat(flips, ", ", 1, math.min(#flips, MOST_FLIPS_NAMED))
  local rest = #flips - MOST_FLIPS_NAMED
  return #flips == 0 and "none" or rest > 0 and ("%s and %d more"):format(named, rest) or named
end

return flow

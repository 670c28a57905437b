-- The dodge model: an action level against what a player can physically do.
local Study = require "sandbox.kernels.dodge.study"
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.dodge.knobs"
local native = require "sandbox.native.dodge"

local Column, Frame, Model, fail, input = kit.Column, kit.Frame, kit.Model, kit.fail, kit.input
local lists, schema = kit.lists, kit.schema

---Action levels: whether a clean route exists, where it is tight, and what cannot be seen coming.
---@class Dodge
local dodge = {}

---A level and its player. Experiments play it as someone who has never seen it.
---@class DodgeModel: Model
local DodgeModel = {}

local CAVEAT = "a simulated first-time player: it says where to watch, not what people will do"
local SEARCHED = "the fewest hits are those found on a grid, for a player who knows everything"

local PLACE = schema.number { min = -knobs.FARTHEST, max = knobs.FARTHEST }
local MOVES = {
  noun = "step",
  min = 0,
  columns = { x = PLACE, y = PLACE, dash = schema.integer { min = 0, max = 16, default = 0 } },
}

---@param seconds integer
---@return Metric[]
local function metrics(seconds)
  local by_second = { min = 0, index = "second", first_index = 0, length = seconds }
  local searched = { min = 0, on_request = true, is_constant = true, caveat = SEARCHED }
  local all = kit.slots(native.metrics, {
    { name = "hits", min = 0 },
    { name = "deaths", min = 0 },
    { name = "clears", kind = "share" },
    { name = "clean", kind = "share" },
    { name = "seconds" },
    lists.merge(searched, { name = "fewestHits" }),
    lists.merge(searched, { name = "fewestHitsDashing" }),
    lists.merge(by_second, { name = "hitsAt" }),
  })
  return lists.join(all, { lists.merge(by_second, { name = "deathsAt" }) })
end

---Reads a level: its arena, its hazards and the player's rules.
---@param source string|table a JSON file, or a table of the same shape
---@param options? { encoding: string? }
---@return DodgeModel
---@usage local level = sandbox.dodge.load "config/dodge.json"
function dodge.load(source, options)
  local file = require("sandbox.kernels.dodge.file").read(source, options)
  return Model.define {
    name = "dodge",
    kernel = Study.kernel_of(file),
    knobs = knobs.declare(file),
    metrics = metrics(math.ceil(file.duration)),
    randomness = "sampled",
    methods = DodgeModel,
    data = file,
    findings = function(...) return require "sandbox.kernels.dodge.findings"(...) end,
    findings_add = { "time", "x", "y", "hazard", "pattern", "width", "clearance" },
    conflict = knobs.conflict,
    caveat = CAVEAT,
  }
end

---@param ticks Column
---@return Column
local function in_seconds(ticks) return Column.from(lists.map(ticks:list(), Study.seconds)) end

---@param model DodgeModel
---@param replay dodge.Replay
---@param summary table<string, any>
---@param note string?
---@return Frame
local function route_frame(model, replay, summary, note)
  local function plot(route, options)
    return require("sandbox.kernels.dodge.pictures.maps").route(model, route, options)
  end
  local hit = replay.hit:set_labels { false, true }
  return Frame.from_columns(
    { "tick", "time", "x", "y", "dash", "hit" },
    { replay.tick, in_seconds(replay.tick), replay.x, replay.y, replay.dash, hit },
    { summary = summary, note = note, plot = plot }
  )
end

---A route with the fewest hits, for a player who knows everything: `tick time x y dash hit`.
---@param options? { dash: boolean? } on foot, unless `dash` is true
---@return Frame route its `summary` holds `hits` and `grid`
---@usage level:route({ dash = true }).summary.hits
function DodgeModel:route(options)
  fail.check_self(self, "route")
  local may_dash = fail.check_options(options, { "dash" }).dash or false
  if type(may_dash) ~= "boolean" then fail.expected("dash", "true or false", may_dash) end
  local study = Study.of(self)
  local search = may_dash and study:dash() or study:walk()
  local note = ("the fewest hits found %s, on %s"):format(
    may_dash and "with the dash" or "on foot",
    study:grid_words()
  )
  return route_frame(self, search.replay, { hits = search.hits, grid = study.rules.spacing }, note)
end

---Plays a route through the simulation. In each row the player heads for `x`, `y`, or dashes.
---@param route Frame|table[]|string rows or a CSV file; `dash` is a direction from 1 to 16, or 0
---@param options? { skip: integer?, encoding: string? }
---@return Frame played with the columns of a route; its `summary` holds `hits`
---@usage level:replay({ { x = 16, y = 9, dash = 1 } }):head(9)
function DodgeModel:replay(route, options)
  fail.check_self(self, "replay")
  local moves, study = input.rows(route, MOVES, options), Study.of(self)
  if #moves > study.rules.steps then
    fail.call(
      "replay: the route has %d rows, and the level only %d steps",
      #moves,
      study.rules.steps
    )
  end
  local columns = lists.map(
    { "x", "y", "dash" },
    function(name) return Column.from(#moves > 0 and moves:column(name) or {}) end
  )
  local replay = native.replay(study.kernel, study.point, table.unpack(columns))
  return route_frame(self, replay, { hits = replay.hits })
end

---Every hit that the first-time player takes in some trials: `trial time x y hazard pattern death`.
---@param options? Options `trials` (100), `seed` or `seeds`
---@return Frame
---@usage level:hits({ trials = 20 }):group "pattern"
function DodgeModel:hits(options)
  fail.check_self(self, "hits")
  return require "sandbox.kernels.dodge.hits"(self, options)
end

---The shares of the arena that are `safe` at each `time`, and also `reachable` on foot.
---@return Frame
---@usage level:space():sort("reachable"):head(3)
function DodgeModel:space()
  fail.check_self(self, "space")
  local study = Study.of(self)
  local survey = study:survey()
  local time = Column.new(#survey.safe)
  for row = 1, #time do
    time:set(row, Study.seconds(row - 1))
  end
  local function plot(space, options)
    return require("sandbox.kernels.dodge.pictures.timeline").space(self, space, options)
  end
  return Frame.from_columns(
    { "time", "safe", "reachable" },
    { time, survey.safe, survey.reachable },
    { note = "measured on " .. study:grid_words(), plot = plot }
  )
end

---The route on foot at some moments, by default the tightest. Its plot shows the arena at each.
---@param times? number[] in seconds
---@return Frame moments `tick time reason x y safe width`
---@usage level:moments({ 3.5, 20 }):plot()
function DodgeModel:moments(times)
  fail.check_self(self, "moments")
  return require "sandbox.kernels.dodge.moments"(self, times)
end

return dodge

-- The dodge model: an action level against what a player can physically do.
local Column = require "sandbox.native.column"
local Frame = require "sandbox.frame"
local Model = require "sandbox.model"
local Study = require "sandbox.dodge.study"
local engine = require "sandbox.engine"
local fail = require "sandbox.fail"
local input = require "sandbox.input"
local knobs = require "sandbox.dodge.knobs"
local lists = require "sandbox.lists"
local native = require "sandbox.native.dodge"
local schema = require "sandbox.input.schema"

---Action levels: whether a clean route exists, where it is tight, and what cannot be seen coming.
---@class Dodge
local dodge = {}

---A level and its player. Experiments play it as someone who has never seen it.
---@class DodgeModel: Model
local DodgeModel = {}

local CAVEAT = "a simulated first-time player: it says where to watch, not what people will do"

local PLACE = schema.number { min = -knobs.FARTHEST, max = knobs.FARTHEST }
local MOVES = {
  noun = "step",
  min = 0,
  columns = { x = PLACE, y = PLACE, dash = schema.integer { min = 0, max = 16, default = 0 } },
}

---In the order of src/kernel/dodge/newcomer.h.
---@param seconds integer
---@return Metric[]
local function metrics(seconds)
  return {
    { name = "hits", min = 0 },
    { name = "deaths", min = 0 },
    { name = "clears", kind = "share" },
    { name = "clean", kind = "share" },
    { name = "seconds" },
    { name = "hitsAt", min = 0, index = "second", first_index = 0, length = seconds },
    { name = "deathsAt", min = 0, index = "second", first_index = 0, length = seconds },
  }
end

---Reads a level: its arena, its hazards and the player's rules.
---@param level string|table a JSON file, or a table of the same shape
---@param options? { encoding: string? }
---@return DodgeModel
---@usage local level = sandbox.dodge.load "config/dodge.json"
function dodge.load(level, options)
  local file = require("sandbox.dodge.file").read(level, options)
  local seconds = math.ceil(file.duration)
  return Model.define {
    name = "dodge",
    kernel = native.kernel(#file.checkpoints, #file.hazards, seconds),
    knobs = knobs.declare(file),
    metrics = metrics(seconds),
    randomness = "sampled",
    methods = DodgeModel,
    data = file,
    -- The checks play a fixed number of trials, so of the sampling options only the seed counts.
    findings = function(model, how) return model:check { seed = how.seed } end,
    caveat = CAVEAT,
  }
end

---@param model DodgeModel
---@param replay dodge.Replay
---@param summary table<string, any>
---@param note string?
---@return Frame
local function route_frame(model, replay, summary, note)
  local function plot(route, options)
    return require("sandbox.dodge.pictures.maps").route(model, route, options)
  end
  return Study.frame(replay, { summary = summary, note = note, plot = plot })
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
---@param options? { trials: integer?, first: integer?, seed: integer? } as for `sample`; 100 trials
---@return Frame
---@usage level:hits({ trials = 20 }):group "pattern"
function DodgeModel:hits(options)
  fail.check_self(self, "hits")
  options = fail.check_options(options, { "trials", "first", "seed" })
  local trials = fail.check_whole("trials", options.trials or 100, 1, 1000000)
  local first = fail.check_whole("first", options.first or 1, 1, 1 << 52)
  local seed, study, rows = engine.seed(options), Study.of(self), {}
  for trial = first, first + trials - 1 do
    for _, hit in ipairs(native.play(study.kernel, study.point, seed, trial)) do
      rows[#rows + 1] = {
        trial = trial,
        time = Study.seconds(hit.tick),
        x = hit.x,
        y = hit.y,
        hazard = hit.entry,
        pattern = study.hazards[hit.entry].pattern,
        death = hit.is_death,
      }
    end
  end
  local names = { "trial", "time", "x", "y", "hazard", "pattern", "death" }
  return Frame.from_rows(names, rows, { summary = { trials = trials, seed = seed }, note = CAVEAT })
end

---The findings with each one's `time`, `x` and `y`. Its plot is the timeline.
---@param options? { seed: integer? }
---@return Frame findings their `summary` holds `walkHits`, `dashHits`, `dashChain` and `grid`
---@usage level:check().summary.walkHits
function DodgeModel:check(options)
  fail.check_self(self, "check")
  local seed, checks = engine.seed(fail.check_options(options, { "seed" })), Study.of(self).checks
  checks[seed] = checks[seed] or require "sandbox.dodge.findings"(self, seed)
  return checks[seed]
end

---A picture of the safe space over time, the findings, and the first-time player's hits and deaths.
---@param options? { title: string?, seed: integer? }
---@return Picture
---@usage level:timeline():save "timeline.png"
function DodgeModel:timeline(options)
  fail.check_self(self, "timeline")
  options = fail.check_options(options, { "title", "seed" })
  local seed = engine.seed(options)
  return require "sandbox.dodge.pictures.timeline"(self, self:check { seed = seed }, seed, options)
end

---The shares of the arena that are `safe` in each tick, and also `reachable` on foot.
---@return Frame
---@usage level:space():sort("reachable"):head(3)
function DodgeModel:space()
  fail.check_self(self, "space")
  local survey = Study.of(self):survey()
  local time = Column.new(#survey.safe)
  for row = 1, #time do
    time:set(row, Study.seconds(row - 1))
  end
  return Frame.from_columns(
    { "time", "safe", "reachable" },
    { time, survey.safe, survey.reachable }
  )
end

---A picture of the arena and the route at some moments; by default the tightest.
---@param times? number[] in seconds, up to 24
---@return Picture
---@usage level:moments { 3.5, 20 }
function DodgeModel:moments(times)
  fail.check_self(self, "moments")
  return require("sandbox.dodge.pictures.maps").moments(self, times)
end

return dodge

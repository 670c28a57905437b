-- The flow model: a table of level difficulties against a player whose ability follows them.
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.flow.knobs"
local names = require "sandbox.kernels.flow.names"
local native = require "sandbox.native.flow"
local settings_file = require "sandbox.kernels.flow.settings"

local Column, Frame, Model, fail, lists = kit.Column, kit.Frame, kit.Model, kit.fail, kit.lists
local text = kit.text

---Difficulty against ability: which levels leave the player bored, in flow or anxious.
---@class Flow
local flow = {}

---A level curve. The player's `ability` begins at `abilityStart`. At each level it closes 1/`lag`
---of the `gap` to the `difficulty` and gains `learnBonus`, up to any `abilityCap`. A level is
---`anxious` or `bored` when the gap is wider than `flowBand`, and otherwise in flow; `flowPermille`
---is the share in flow. `passOffset` and `passScale` turn a gap into a chance to pass.
---@class FlowModel: Model
---@field settings table<string, any> the settings as they were loaded
local FlowModel = {}

---A frame that comes with the level curve that it describes.
---@class flow.CurveFrame: Frame
---@field model FlowModel

local MOST_FLIPS_NAMED = 6
local OPTIONS =
  lists.join(kit.input.OPTIONS, { "jitter", "seed", "with", "win_words", "loss_words" })
local ZONES = { "bored", "flow", "anxious" }
local CAVEAT = "flow is a proxy for comparing designs, not a measure of fun"

---@param curve Levels
---@return Metric[]
local function metrics(curve)
  local count, has_no_intent = #curve.difficulties, next(curve.intents) == nil
  return kit.slots(native.metrics, {
    { name = "levelCount" },
    { name = "flowCount", min = 0, max = count },
    { name = "boredCount", min = 0, max = count },
    { name = "anxiousCount", min = 0, max = count },
    { name = "flowPermille", min = 0, max = 1000 },
    { name = "maxGap" },
    { name = "minGap" },
    { name = "unintendedCount", min = 0, max = count, on_request = has_no_intent },
    { name = "longestUnintendedRun", min = 0, max = count, on_request = has_no_intent },
    { name = "flips", on_request = true },
    { name = "ability", index = "level", length = count },
  })
end

---@param curve Levels
---@param settings table<string, any>
---@return FlowModel
local function define(curve, settings)
  return Model.define {
    name = "flow",
    kernel = native.kernel(#curve.difficulties, curve.intents),
    knobs = knobs.declare(knobs.PLAYER, settings, curve.difficulties, curve),
    metrics = metrics(curve),
    randomness = "none",
    methods = setmetatable({ settings = settings }, { __index = FlowModel }),
    data = curve,
    findings = require "sandbox.kernels.flow.findings",
    caveat = CAVEAT,
  }
end

---Without settings, the options may come second. Settings always have a `lag`.
---@param settings string|table|nil
---@param options table?
---@return string|table|nil settings
---@return table? options
local function settings_and_options(settings, options)
  local function is_given(name) return settings and settings[name] ~= nil end
  local may_be_options = options == nil and type(settings) == "table" and not is_given "lag"
  if may_be_options and lists.find(OPTIONS, is_given) then
    return nil, settings --[[@as table]]
  end
  return settings, options
end

---The usual settings suit difficulties of about 0 to 100. From 1 to 10, all is flow.
---@param difficulties integer[]
---@param band integer
local function warn_about_wide_band(difficulties, band)
  local largest = math.abs(lists.best(difficulties, math.abs) or 0)
  if largest > band then return end
  local message = "no difficulty is above %d, so the usual flowBand of %d hides every peak; "
    .. "try :with { flowBand = %d, learnBonus = 0 }"
  kit.log.warn(message, largest, band, math.max(1, largest // 5))
end

---Reads a level table and an ability model.
---@param levels string|table a workbook, CSV or JSON file, a frame, or a list of
---difficulties or of levels
---@param settings? string|table a JSON file or a table; without one, ability starts at the first
---difficulty, `lag` is 3, `learnBonus` 1 and `flowBand` 10
---@param options? InputOptions those of every loader, as in
---`flow.load("levels.csv", { column = "难度" })`
---@return FlowModel
---@usage local curve = sandbox.flow.load("config/levels.json", "config/flow.json")
function flow.load(levels, settings, options)
  settings, options = settings_and_options(settings, options)
  local curve = require("sandbox.kernels.flow.levels").read(levels, options)
  local values = settings_file.read(settings or settings_file.usual(curve.difficulties[1]))
  if settings == nil then warn_about_wide_band(curve.difficulties, values.flowBand) end
  curve.settings_file = type(settings) == "string" and settings or nil
  return define(curve, values)
end

---Makes a curve of some levels, with their difficulties yet to be found.
---@alias flow.BlankCurve fun(levels: Frame): FlowModel

---@param settings string|table|nil
---@param options table?
---@return flow.BlankCurve
---@return table? options
local function blank_curve_and_options(settings, options)
  settings, options = settings_and_options(settings, options)
  local function blank_curve(levels)
    local blank = levels:derive("difficulty", function() return 0 end)
    return flow.load(blank, settings or settings_file.usual(0)):with(options and options.with or {})
  end
  return blank_curve, options
end

---The difficulties that give target first-try pass rates, checked by playing them forward:
---`index level difficulty ability gap targetPermille achievedPermille errorPermille`. The result's
---`model` is the new curve.
---@param targets string|table `{ first, last, count }` or a list, in permille; or a file or frame
---with the column `passRate`, such as the result of `fit`
---@param settings? string|table as for `load`; without them, ability starts at 0
---@param options? { jitter: integer?, seed: integer?, with: table? } `with` changes knobs first;
---also the options of `load`
---@return flow.CurveFrame
---@usage sandbox.flow.calibrate({ first = 880, last = 520, count = 20 }, "config/flow.json")
function flow.calibrate(targets, settings, options)
  return require "sandbox.kernels.flow.calibrate"(
    targets,
    blank_curve_and_options(settings, options)
  )
end

---Each level's pass rate in a play log, and the difficulty that would explain it: `level attempts
---wins passRate low high expectedAttempts difficulty bound spike`. The result's `model` is the
---curve with those difficulties.
---@param log string|table a file, a frame or a list, with `level`, `attempts` and `wins`; or
---with a row for each event and its `outcome`; or a funnel of `players` and `attemptsPerSuccess`
---@param settings? string|table as for `load`; without them, ability starts at 0
---@param options? { columns: table?, win_words: string?, loss_words: string?, with: table? }
---other headings, as in `columns = { wins = "passed" }`; the outcomes that are a win and a loss;
---`with` changes knobs first; also `confidence`, and the options of `load`
---@return flow.CurveFrame
---@usage sandbox.flow.fit("config/play_log.csv", "config/flow.json"):where { spike = true }
function flow.fit(log, settings, options)
  return require "sandbox.kernels.flow.fit"(log, blank_curve_and_options(settings, options))
end

---A level's `id` or `name` from its table, or else "L" and its row. Files and options use it.
---@param index integer
---@return string
---@usage curve:label(6)
function FlowModel:label(index)
  fail.check_self(self, "label")
  local curve = self.definition.data
  fail.check_whole("label", index, 1, #curve.difficulties)
  return names.label(curve, index)
end

---What messages call a level: its label, or "level 9" if its table gives it only a number.
---@param index integer
---@return string
---@usage curve:level_name(6)
function FlowModel:level_name(index)
  fail.check_self(self, "level_name")
  local curve = self.definition.data
  return names.shown(curve, fail.check_whole("level_name", index, 1, #curve.difficulties))
end

---Prints which settings are in use. It warns if they are those of the `--config` folder, and do not
---suit this table.
---@usage curve:print_settings()
function FlowModel:print_settings()
  fail.check_self(self, "print_settings")
  settings_file.show(self, self.knobs)
end

---Every level's label or own number, for a picture's axis; nothing if the table has neither.
---@return string[]?
---@usage curve:labels()
function FlowModel:labels()
  fail.check_self(self, "labels")
  local labels = self.definition.data.labels or self.definition.data.numbers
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
    { index, knobs.difficulties(self.point), ability, gap, zone:set_labels(ZONES) },
    {
      summary = summary,
      note = CAVEAT,
      -- The band is drawn whole even from a few of its rows: ability depends on all of them.
      plot = function(_, options)
        return require("sandbox.kernels.flow.pictures.band").picture(self, self:trace(), options)
      end,
    }
  )
end

---@param model FlowModel
---@param frame Frame
---@return string
local function name_flips(model, frame)
  local function name(row)
    return ("%s %s -> %s"):format(model:level_name(row.index), row.from, row.to)
  end
  local first = frame:head(MOST_FLIPS_NAMED) --[[@as table[] ]]
  local named, rest = table.concat(lists.map(first, name), ", "), #frame - #first
  return #frame == 0 and "none" or rest > 0 and ("%s and %d more"):format(named, rest) or named
end

---The levels whose zone differs at another working point: `index level from to`. It prints as one
---line, such as "L16 flow -> bored, L17 flow -> anxious".
---@param changes table<string, integer> as for `with`
---@return Frame
---@usage curve:flips { ["difficulty[16]"] = 43 }
function FlowModel:flips(changes)
  fail.check_self(self, "flips")
  local function zones(model) return select(3, native.trace(model.point)):set_labels(ZONES) end
  local before, after, rows = zones(self), zones(self:with(changes)), {}
  for index = 1, #before do
    local from, to = before:get(index), after:get(index)
    if from ~= to then
      rows[#rows + 1] = { index = index, level = self:label(index), from = from, to = to }
    end
  end
  local about = { print = function(frame) return name_flips(self, frame) end }
  return Frame.from_rows({ "index", "level", "from", "to" }, rows, about)
end

---Moves each level alone, up then down, and replays the curve: `index dir difficulty flowPermille
---driftPermille flips`. It prints its worst cases, and its plot is a heatmap.
---@param options? { percent: number? } the settings' `benchPerturbPct` by default
---@return Frame
---@usage curve:drift({ percent = 10 }).summary.finding
function FlowModel:drift(options)
  fail.check_self(self, "drift")
  return require "sandbox.kernels.flow.drift"(self, options)
end

---The curve as one of the settings' `players` meets it.
---@param name string
---@return FlowModel
---@usage sandbox.flow.load("config/boss_levels.csv", "config/boss_flow.json"):player "weak"
function FlowModel:player(name)
  fail.check_self(self, "player")
  local players = self.settings.players or {}
  if next(players) == nil then fail.call "player: the settings name no players" end
  if not players[name] then fail.unknown("player", name, lists.keys(players)) end
  local settings = lists.merge(self.settings)
  settings.players = nil
  for _, knob in ipairs(knobs.PLAYER) do
    settings[knob.name] = players[name][knob.name] or self.knobs[knob.name]
  end
  local difficulties = knobs.difficulties(self.point):list()
  return define(lists.merge(self.definition.data, { difficulties = difficulties }), settings)
end

---A row of metrics for each of the settings' `players`. Its plot is a flow band for each.
---@return Frame
---@usage sandbox.flow.load("config/boss_levels.csv", "config/boss_flow.json"):players()
function FlowModel:players()
  fail.check_self(self, "players")
  return require("sandbox.kernels.flow.players").compare(self)
end

---The assumed chance to pass an attempt, at gaps from very easy to very hard: `gap passPermille`.
---@return Frame
---@usage curve:pass_curve()
function FlowModel:pass_curve()
  fail.check_self(self, "pass_curve")
  return require("sandbox.kernels.flow.pass").frame(self)
end

---A model of many players on this curve, who differ, retry levels and may quit.
---@param changes? table<string, any> knobs to set, as for `with`
---@return FlowPopulation
---@usage local crowd = curve:population { quitAfterFailure = 0.1 }
function FlowModel:population(changes)
  fail.check_self(self, "population")
  return require("sandbox.kernels.flow.population").of(self):with(changes or {})
end

---A small edit that puts every player in the intended zones: `index level from to change`. The
---result's `model` is the edited curve, and `summary.status` is `met` or `closest`.
---@param options? { locked: (integer|string)[]? } levels to keep, by number or label, besides those
---that the table marks `locked`
---@return flow.CurveFrame
---@usage curve:smooth { locked = { 1, "L20" } }
function FlowModel:smooth(options)
  fail.check_self(self, "smooth")
  return require "sandbox.kernels.flow.smooth"(self, options)
end

---@param model FlowModel
local function warn_about_unsaved_knobs(model)
  local changes = {}
  for _, name in ipairs(lists.pluck(knobs.PLAYER, "name")) do
    local value = model.knobs[name]
    if value ~= model.settings[name] then
      changes[#changes + 1] = ("%s = %s"):format(name, value and text.exact(value) or "null")
    end
  end
  if #changes == 0 then return end
  local message = "save: a level table holds only the difficulties; put %s in the settings yourself"
  kit.log.warn(message, text.list(changes, #changes))
end

---Saves the level table under `--out`, with these difficulties and its other columns as they were.
---@param ... string names that end in .csv or .json
---@usage curve:with({ ["difficulty[6]"] = 30 }):save("levels.csv", "levels.json")
function FlowModel:save(...)
  fail.check_self(self, "save")
  kit.output.save(self, { ... }, require "sandbox.kernels.flow.formats")
  warn_about_unsaved_knobs(self)
end

return flow

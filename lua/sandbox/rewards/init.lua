-- Reward schedules: a file of them, each a model of the wait for its next reward.
local Frame = require "sandbox.frame"
local engine = require "sandbox.engine"
local fail = require "sandbox.fail"
local file = require "sandbox.rewards.file"
local input = require "sandbox.input"
local lists = require "sandbox.lists"
local overrides = require "sandbox.overrides"
local schedule = require "sandbox.rewards.schedule"
local text = require "sandbox.text"

---Reward schedules: how long a player waits, on average and with bad luck.
---@class Rewards
local rewards = {}

---The schedules of one file: a list of models, which can also be reached by id.
---@class Schedules
---@field [integer|string] ScheduleModel
local Schedules = {}

local COLUMNS = { "id", "meanActions", "rate", "p50", "p95", "p99", "worst" }
local MOST_LINES = 8

local meta = { __name = "list of schedules", __methods = Schedules }

---Reads a file of reward schedules.
---@param source string|table a JSON file, or a table of the same shape
---@param options? { encoding: string? }
---@return Schedules
---@usage local schedules = sandbox.rewards.load "config/rewards.json"
function rewards.load(source, options)
  local document, name = input.document(input.open(source, options), file.DOCUMENT)
  local shared =
    { actionSeconds = document.actionSeconds, droughtSeconds = document.droughtSeconds }
  local models = lists.map(document.schedules, function(entry, index)
    local place = ("%s (in %s)"):format(
      input.place(name, "schedules", index),
      text.describe(entry.id)
    )
    return schedule.define(lists.merge(shared, entry), place)
  end)
  return setmetatable(models, meta)
end

---One schedule, from the fields that it would have in a file.
---@param fields table<string, any>
---@return ScheduleModel
---@usage local chest = sandbox.rewards.schedule { kind = "variableRatio", chance = 0.1, pity = 30 }
function rewards.schedule(fields)
  local entry, name = input.document(fields, file.SCHEDULE)
  return schedule.define(lists.merge(file.DEFAULTS, entry), name)
end

---The schedules that a name in `with` reaches, each with its own name for the knob.
---@param models ScheduleModel[]
---@param name string
---@return table<ScheduleModel, string>
local function owners_of(models, name)
  local owners = {}
  for _, model in ipairs(models) do
    local prefix = model.name .. "."
    local own = name:sub(1, #prefix) == prefix and name:sub(#prefix + 1) or name
    if #model.definition.knobs:matches(own) > 0 then owners[model] = own end
  end
  return owners
end

---@param models ScheduleModel[]
---@return string[]
local function knob_names(models)
  local names = {}
  for _, model in ipairs(models) do
    for _, name in ipairs(model.definition.knobs:names()) do
      names[name], names[model.name .. "." .. name] = true, true
    end
  end
  return lists.keys(names)
end

---The schedules with other knobs: `chest.pity` changes one, and `pity` all that have it.
---@param changes table<string, any>
---@return Schedules
---@usage schedules:with { ["chest.pity"] = 30, actionSeconds = 15 }
function Schedules:with(changes)
  fail.check_self(self, "with")
  if type(changes) ~= "table" then fail.expected("with", "a table of knobs and values", changes) end
  local models, names = lists.join(self), lists.keys(changes)
  -- The longer name is the more particular, and so has the last word.
  table.sort(names, function(a, b) return #tostring(a) < #tostring(b) end)
  for _, name in ipairs(names) do
    local owners = owners_of(self, tostring(name))
    if changes == overrides.values then
      overrides.answer(name, next(owners) ~= nil, knob_names(self))
    elseif not next(owners) then
      fail.unknown("knob", name, knob_names(self))
    end
    for index, model in ipairs(self) do
      if owners[model] then
        models[index] = models[index]:with { [owners[model]] = changes[name] }
      end
    end
  end
  return setmetatable(models, meta)
end

---@param self Schedules
---@param frame Frame some rows of `waits`
---@param options { title: string? }
---@return Picture
local function draw(self, frame, options)
  local choose_drawn = require("sandbox.experiments.plots.common").choose_drawn
  local function p99(row) return row.p99 end
  local rows = frame --[[@as table[] ]]
  local shown, remark = choose_drawn(rows, MOST_LINES, "schedules", p99, "the longest waits")
  local curves = lists.map(shown, function(row)
    local model = self:get(row.id)
    return { model = model, distribution = model:distribution() }
  end)
  return require "sandbox.rewards.picture"(frame, options, curves, remark)
end

---Every schedule's exact wait, in actions: `id meanActions rate p50 p95 p99 worst`. `worst` is
---blank where there is no bound. Its plot is the chance of still waiting.
---@return Frame
---@usage schedules:waits():plot():save "waits.png"
function Schedules:waits()
  fail.check_self(self, "waits")
  local result
  local rows = lists.map(self, function(model)
    result = model:run()
    return lists.merge(result.summary, { id = model.name })
  end)
  local function plot(frame, options) return draw(self, frame, options) end
  return Frame.from_rows(COLUMNS, rows, engine.about_of(result, { plot = plot }))
end

---The findings of all the schedules, in one frame.
---@param options? table as for a model's findings
---@return Frame
---@usage sandbox.warn(schedules:findings())
function Schedules:findings(options)
  fail.check_self(self, "findings")
  local rows, found = {}, nil
  for _, model in ipairs(self) do
    found = model:findings(options)
    lists.append(rows, found --[[@as table[] ]])
  end
  return Frame.from_rows(assert(found):names(), rows, found:about())
end

---The schedule with an id. `schedules.chest` is short for this, unless the id is a method's name.
---@param id string
---@return ScheduleModel
---@usage schedules:get "chest"
function Schedules:get(id)
  fail.check_self(self, "get")
  local ids = lists.pluck(self, "name")
  return self[lists.index_of(ids, id) or fail.unknown("schedule", id, ids)]
end

---@param self Schedules
---@param key any
function meta.__index(self, key)
  if type(key) == "string" then return Schedules[key] or Schedules.get(self, key) end
end

---@param self Schedules
function meta.__tostring(self) return tostring(self:waits()) end

return rewards

-- The schedules of one file, as a list that can be changed and asked about as a whole.
local kit = require "sandbox.kit"

local Frame, Model, engine, fail, lists = kit.Frame, kit.Model, kit.engine, kit.fail, kit.lists

---The schedules of one file: a list of models, which can also be reached by id.
---@class Schedules
---@field [integer|string] ScheduleModel
local Schedules = {}

local COLUMNS = { "id", "meanActions", "rate", "p50", "p95", "p99", "worst" }
local MOST_LINES = 8

local meta = { __name = "list of schedules", __methods = Schedules }

---@param models ScheduleModel[]
---@return Schedules
local function new(models) return setmetatable(models, meta) end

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
  Model.check_changes(changes)
  local models, names = lists.join(self), lists.keys(changes)
  local overrides = kit.Run.current().overrides
  for _, model in ipairs(self) do
    overrides:note_offer(changes, model, model.name .. ".")
  end
  -- The longer name is the more particular, and so has the last word.
  table.sort(names, function(a, b) return #tostring(a) < #tostring(b) end)
  for _, name in ipairs(names) do
    local owners = owners_of(self, tostring(name))
    if next(owners) then
      overrides:note_set(name, changes[name])
    elseif not overrides:may_decline(changes, knob_names(self)) then
      fail.unknown("knob", name, knob_names(self))
    end
    for index, model in ipairs(self) do
      if owners[model] then
        models[index] = models[index]:with { [owners[model]] = changes[name] }
      end
    end
  end
  return new(models)
end

---@param self Schedules
---@param frame Frame some rows of `waits`
---@param options { title: string? }
---@return Picture
local function draw(self, frame, options)
  local choose_drawn = kit.plots.choose_drawn
  local function p99(row) return row.p99 end
  local rows = frame --[[@as table[] ]]
  local shown, remark = choose_drawn(rows, MOST_LINES, "schedules", p99, "the longest waits")
  local curves = lists.map(shown, function(row)
    local model = self:get(row.id)
    return { model = model, distribution = model:distribution() }
  end)
  return require "sandbox.kernels.rewards.picture"(frame, options, curves, remark)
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
  if type(key) ~= "string" or Schedules[key] then return Schedules[key] end
  local first = self[1]
  if type(first[key]) == "function" and not lists.index_of(lists.pluck(self, "name"), key) then
    fail.call('%s is for one schedule, as in schedules:get("%s"):%s(...)', key, first.name, key)
  end
  return Schedules.get(self, key)
end

---@param self Schedules
function meta.__tostring(self) return tostring(self:waits()) end

return new

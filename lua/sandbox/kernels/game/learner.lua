-- Makes a game's rules into plain rules for one experiment, and makes variants of a game.
local Session = require "sandbox.kernels.game.session"
local kit = require "sandbox.kit"

local lists = kit.lists

local learner = {}

---@class game.Definition: Definition
---@field data game.Rules
---@field session game.Session? in an experiment's copy

---@param definition game.Definition
---@return Source
function learner.source(definition)
  local game = definition.data
  local session = Session.new(game)
  definition.session = session

  ---A total is 0 in the plays that ended before any had added to it.
  local function adjust(metrics)
    for _, name in ipairs(session.names) do
      if metrics.by_name[name] then metrics.by_name[name].family = "steps" end
    end
  end

  local function count(knobs, slots)
    local function is_spread(name)
      local metric = definition.metrics.by_name[name]
      return metric and slots[metric.slot]
    end
    return session:count(knobs, is_spread)
  end

  return {
    run = session.native:runner(),
    count = count,
    author = game.author,
    label = "step",
    is_declared = game.is_declared and not game.is_watched,
    adjust = adjust,
  }
end

---The same game at the same working point, with some of its rules changed.
---@param model Model
---@param changes table fields of game.Rules
---@return Game
function learner.variant(model, changes)
  local data = lists.merge(model.definition.data, changes)
  return kit.Model.redefine(model, { data = data, original = false }) --[[@as Game]]
end

---Runs a game with its options watched, and gives `body` what was found.
---@generic T
---@param model Model
---@param options Options?
---@param traits Traits
---@param body fun(session: game.Session, estimates: table<string, Estimate>, plan: Plan): T
---@return T
function learner.watch(model, options, traits, body)
  local watched = learner.variant(model, { is_watched = true })
  traits = lists.merge(traits, { grows = true })
  return kit.engine.experiment(watched, options, traits, function(plan)
    local measured, estimates = kit.measure.all(plan, kit.cases.base)[1].own, {}
    for position, metric in ipairs(plan.metrics) do
      estimates[metric.name] = measured[position]
    end
    local definition = plan.model.definition --[[@as game.Definition]]
    local session = assert(definition.session)
    local _ <close> = setmetatable({}, { __close = function() session.native:forget() end })
    return body(session, estimates, plan)
  end)
end

return learner

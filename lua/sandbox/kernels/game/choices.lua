-- `game:choices`: how often each option is taken, and what it costs to ban it.
local kit = require "sandbox.kit"
local learner = require "sandbox.kernels.game.learner"
local seats = require "sandbox.kernels.game.seats"
local words = require "sandbox.kernels.game.words"

local lists = kit.lists

local NAMES = { "player", "option", "offered", "taken", "loss" }
local INTERVALS = { "takenLow", "takenHigh", "lossLow", "lossHigh" }
local NOTE = "offered and taken are means for a play; loss is how much worse the player's payoff "
  .. "is with the option banned"
local ROUNDING_ERROR = 1e-12

---The game in which a player is not offered an option, unless it is the only one.
---@param model Model
---@param banned game.Option
---@return Model
local function without(model, banned)
  local step = model.definition.data.step
  local function is_allowed(option) return words.option(option) ~= banned.name end
  local real
  local play = {}
  function play.add(_, ...) return real:add(...) end
  function play.choose(_, options, player)
    local allowed = (player or 1) == banned.player and lists.filter(options, is_allowed) or {}
    return real:choose(#allowed > 0 and allowed or options, player)
  end
  return learner.variant(model, {
    step = function(state, knobs, rng, given)
      real = given
      return step(state, knobs, rng, play)
    end,
  })
end

---@param map game.Map
---@param option game.Option
---@return number? loss nil if it has no limit
local function loss_on_map(map, option)
  local worth = map:solve(option)
  if not worth or worth.runaway ~= 0 then return nil end
  local loss = math.abs(map.worth.payoff - worth.payoff)
  return loss > ROUNDING_ERROR * math.abs(worth.payoff) and loss or 0
end

---@param row table
---@param model Model
---@param option game.Option
---@param options Options
local function add_loss_by_playing(row, model, option, options)
  local payoff = model.definition.data.payoff
  local sign, metrics = payoff.signs[option.player], { payoff.names[option.player] }
  local change =
    without(model, option):compare(model, lists.merge(options, { metrics = metrics }))[1]
  if not change.delta then return end
  row.loss = sign * change.delta + 0.0
  if not change.low then return end
  row.lossLow = math.min(sign * change.low, sign * change.high)
  row.lossHigh = math.max(sign * change.low, sign * change.high)
end

---@param model Model
---@param options Options?
---@return Frame
return function(model, options)
  local game = model.definition.data
  if game.players == 0 then kit.fail.call("choices: %s has no players", model.name) end
  options = kit.engine.sampling(options, nil, seats.usual_trials(game, model.knobs))

  local function row_of(session, estimates, option)
    local offered = estimates[session.names[option.counter]] or {}
    local taken = estimates[session.names[option.counter + 1]] or {}
    local row = { player = option.player, option = option.name, offered = offered.mean }
    row.taken, row.takenLow, row.takenHigh = taken.mean, taken.low, taken.high
    local kind = session.case.seats[option.player].kind
    if kind == "best" then
      row.loss = loss_on_map(session:map(), option)
    elseif kind ~= "strategy" then
      add_loss_by_playing(row, model, option, options)
    end
    return row
  end

  return learner.watch(model, options, { name = "choices" }, function(session, estimates, plan)
    local rows = {}
    for player = 1, game.players do
      for _, option in ipairs(session.options) do
        if option.player == player then table.insert(rows, row_of(session, estimates, option)) end
      end
    end
    local names = plan.exact and NAMES or lists.join(NAMES, INTERVALS)
    return words.frame(names, rows, kit.engine.about(plan, { note = NOTE }))
  end)
end

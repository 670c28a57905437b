-- Who plays a game: the knobs `player1`, `player2`, ... and `thinking`.
local kit = require "sandbox.kit"

local lists = kit.lists

local seats = { KINDS = { "best", "search", "random" } }

---@class game.Seat
---@field name string as the knob has it
---@field kind "best"|"search"|"random"|"strategy"
---@field strategy function?
---@field sign integer
---@field chooser integer on the map: 1 for the side whose payoff is made high, 2 for the other

local THINKING = { 200, min = 1, max = 1000000 }
local TRIALS_OF_SEARCH = 200

---@param player integer
---@return string
function seats.knob(player) return "player" .. player end

---The knobs, as a designer would declare them.
---@param game game.Rules
---@return table<string, table>
function seats.knobs(game)
  local choices = lists.join(seats.KINDS, lists.keys(game.strategies))
  local usual = (game.players == 1 or game.payoff.is_contest) and "best" or "search"
  local knobs = { thinking = game.players > 0 and THINKING or nil }
  for player = 1, game.players do
    knobs[seats.knob(player)] = { usual, choices = choices }
  end
  return knobs
end

---@param game game.Rules
---@param knobs table<string, any>
---@return game.Seat[]
function seats.read(game, knobs)
  local all = {}
  for player = 1, game.players do
    local name = knobs[seats.knob(player)]
    all[player] = {
      name = name,
      kind = game.strategies[name] and "strategy" or name,
      strategy = game.strategies[name],
      sign = game.payoff.signs[player],
      chooser = game.payoff.is_contest and player or 1,
    }
  end
  return all
end

---The first player of a kind.
---@param all game.Seat[]
---@param kind string
---@return integer?
function seats.first(all, kind) return lists.index_of(lists.pluck(all, "kind"), kind) end

---Why these cannot play together.
---@param game game.Rules
---@param all game.Seat[]
---@return string?
function seats.conflict(game, all)
  local best = lists.filter(all, function(seat) return seat.kind == "best" end)
  if #best > 0 and seats.first(all, "search") then
    local knob = seats.knob(seats.first(all, "best") --[[@as integer]])
    return ('"best" is counted exactly and "search" cannot be; set %s = "search" too'):format(knob)
  elseif #best > 1 and not game.payoff.is_contest then
    return 'only one player can be "best" where each has a payoff of their own; use "search"'
  end
end

---The knobs that put one kind of player in every seat.
---@param game game.Rules
---@param name string
---@return table<string, string>
function seats.all(game, name)
  local knobs = {}
  for player = 1, game.players do
    knobs[seats.knob(player)] = name
  end
  return knobs
end

---Search is slow, so a method that plays many variants plays each less often.
---@param game game.Rules
---@param knobs table<string, any>
---@return integer?
function seats.usual_trials(game, knobs)
  return seats.first(seats.read(game, knobs), "search") and TRIALS_OF_SEARCH or nil
end

return seats

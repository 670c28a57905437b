-- Games with known answers, written as a designer would write them.
local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"

local games = {}

--- Pig, in which the second player may begin with some points.
function games.pig(changes)
  return sandbox.game(lists.merge({
    name = "pig",
    knobs = { goal = 100, headStart = { 0, min = 0, max = 12 } },
    players = 2,
    payoff = "win",
    start = function(knobs) return { score = { 0, knobs.headStart }, pot = 0, mover = 1 } end,
    step = function(state, knobs, rng, play)
      local me = state.mover
      if state.pot > 0 and play:choose({ "roll", "hold" }, me) == "hold" then
        state.score[me], state.pot, state.mover = state.score[me] + state.pot, 0, 3 - me
        return
      end
      local die = rng:int(1, 6)
      if die == 1 then
        state.pot, state.mover = 0, 3 - me
      else
        state.pot = state.pot + die
      end
      if state.score[me] + state.pot >= knobs.goal then return { win = me == 1 } end
    end,
    strategies = { hold20 = function(state) return state.pot >= 20 and "hold" or "roll" end },
  }, changes))
end

--- The first fighter strikes for 1d8, and then the second for 1d6+1.
function games.duel(changes)
  return sandbox.game(lists.merge({
    name = "duel",
    knobs = { health = { 60, min = 1, max = 100 } },
    start = function(knobs) return { first = knobs.health, second = knobs.health } end,
    step = function(state, _, rng)
      state.second = state.second - rng:int(1, 8)
      if state.second <= 0 then return { win = true } end
      state.first = state.first - rng:int(1, 6) - 1
      if state.first <= 0 then return { win = false } end
    end,
  }, changes))
end

--- A battle of Risk to the last army, with all of them attacking.
function games.risk()
  return sandbox.game {
    name = "risk",
    knobs = { armies = 10 },
    start = function(knobs) return { attackers = knobs.armies, defenders = knobs.armies } end,
    step = function(state, _, rng)
      local attack = rng:dice(math.min(3, state.attackers), 6)
      local defence = rng:dice(math.min(2, state.defenders), 6)
      for pair = 1, math.min(#attack, #defence) do
        local loser = attack[pair] > defence[pair] and "defenders" or "attackers"
        state[loser] = state[loser] - 1
      end
      if state.attackers == 0 or state.defenders == 0 then return { win = state.defenders == 0 } end
    end,
  }
end

local LINES = { "123", "456", "789", "147", "258", "369", "159", "357" }

local function has_line(board, mark)
  return lists.find(LINES, function(line)
    local a, b, c = line:byte(1, 3)
    return board[a - 48] == mark and board[b - 48] == mark and board[c - 48] == mark
  end)
end

--- Noughts and crosses. The score is 1 if the first player wins, and -1 if the second does.
function games.noughts()
  return sandbox.game {
    name = "noughts",
    players = 2,
    payoff = "score",
    start = function() return { board = {}, mover = 1 } end,
    step = function(state, _, _, play)
      local me, free = state.mover, {}
      for cell = 1, 9 do
        if not state.board[cell] then free[#free + 1] = cell end
      end
      state.board[play:choose(free, me)], state.mover = me, 3 - me
      if has_line(state.board, me) then
        return { score = me == 1 and 1 or -1, winner = me == 1 and "first" or "second" }
      end
      if #free == 1 then return { score = 0, winner = "nobody" } end
    end,
  }
end

return games

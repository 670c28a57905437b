-- Is either seat ahead, does skill matter, and is an option never worth taking? (A made-up game.)
-- Two miners take turns to fill a bag with gems. A cave-in loses the bag; leaving keeps it.
local sandbox = require "sandbox"

local mine = sandbox.game {
  name = "mine",
  knobs = { goal = 18, headStart = { 0, min = 0, max = 12 }, digRisk = 0.3, blastRisk = 0.65 },
  players = 2,
  payoff = "win",
  start = function(knobs) return { gems = { 0, knobs.headStart }, bag = 0, mover = 1 } end,
  step = function(state, knobs, rng, play)
    local me = state.mover
    local move =
      play:choose(state.bag > 0 and { "dig", "blast", "leave" } or { "dig", "blast" }, me)
    if move == "leave" then state.gems[me] = state.gems[me] + state.bag end
    if move == "leave" or rng:chance(move == "dig" and knobs.digRisk or knobs.blastRisk) then
      state.bag, state.mover = 0, 3 - me
      return
    end
    state.bag = state.bag + rng:roll(move == "dig" and "1d4+1" or "2d4+2")
    if state.gems[me] + state.bag >= knobs.goal then return { win = me == 1 } end
  end,
  strategies = { careful = function(state) return state.bag >= 4 and "leave" or "dig" end },
}
mine = mine:with(sandbox.overrides)

local skill = mine:sweep({ player1 = { "random", "careful", "best" } }, { metrics = { "win" } })
local answer = "Against best play, the first seat wins %.0f%% at its best and %.0f%% at random"
answer = answer:format(100 * skill[3].win, 100 * skill[1].win)
print(answer .. ".")
print(skill)
local chart = skill:bars { x = "player1", y = "win", format = "percent", title = answer }
chart:save("push_your_luck.svg", "push_your_luck.png")

local choices = mine:choices()
print "\nHow often each option is taken:"
print(choices)
choices:save "push_your_luck.csv"

print "\nThe head start for the second seat that makes the game fairest:"
print(mine:solve({ win = 0.5 }, { knobs = { "headStart" }, tolerance = 0.01 }))
sandbox.warn(mine:findings())

-- Your own rules: a small fight (made up), from one function to a tuned number.
local sandbox = require "sandbox"

local fight = sandbox.model {
  name = "fight",
  knobs = {
    hp = { 40, min = 10, max = 100, step = 5 },
    attack = { 5, min = 1, max = 12 },
    crit = { 0.1, min = 0, max = 1 },
    weapon = { "sword", choices = { "sword", "bow" } },
    bowRange = { 2, min = 0, max = 5 }, -- turns before the enemy reaches an archer
  },
  run = function(knobs, rng)
    local hp, enemy, turn = knobs.hp, 60, 0
    local attack, crit, safe_turns = knobs.attack, knobs.crit, 0
    if knobs.weapon == "bow" then
      attack, safe_turns = attack - 1, knobs.bowRange
    end
    while hp > 0 and enemy > 0 do
      turn = turn + 1
      local damage = attack + rng:int(-1, 1)
      if rng:chance(crit) then damage = 2 * damage end
      enemy = enemy - math.max(damage, 0)
      local blow = rng:int(2, 6) -- drawn even when it cannot land, so that cases stay in step
      if enemy > 0 and turn > safe_turns then hp = hp - blow end
    end
    return { win = enemy <= 0, turns = turn }
  end,
}
fight = fight:with(sandbox.overrides)

local answer = fight:solve({ win = { min = 0.7, max = 0.8 } }, { knobs = { "hp" } })
local reached = answer.summary.metrics.win
local finding = ("%d health wins %.0f%% of fights"):format(
  answer.model.knobs.hp,
  100 * reached.mean
)
print(finding)
print(answer)

print "\nIs the bow any better?"
print(fight:compare({ weapon = "bow" }, { tolerance = { win = 0.01 } }))

print "\nWhich knob matters most?"
local indices = fight:sensitivity { metrics = { "win" } }
print(indices:select("knob", "first", "total"):sort("total", "descending"))

answer:save("own_model.csv", "own_model.json")
indices:plot():save("own_model_knobs.svg", "own_model_knobs.png")
local wins = fight:sweep({ hp = sandbox.range(20, 70, 2) }, { metrics = { "win" } })
local wanted = { { y = 0.7, label = "at least" }, { y = 0.8, label = "at most" } }
local curve = wins:lines { title = finding, format = "percent", rules = wanted }
curve:save("own_model.svg", "own_model.png")

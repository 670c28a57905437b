-- Who is too strong in a roster (made up), and the smallest changes to its table that fix it.
local sandbox = require "sandbox"

local options = sandbox.options {
  book = { sandbox.config "roster.csv", "a table: id, hp, attack, armour, cooldown, crit, dodge" },
  key = { "id", "the column that names the units" },
  tolerance = { 0.05, "how far from 0.5 a unit's win rate may be" },
}
local units = sandbox.book(options.book):table { key = options.key }

local function seconds_to_kill(unit, foe, rng)
  local hp, seconds = foe.hp, unit.cooldown * rng:float()
  local damage, crit, dodge = math.max(1, unit.attack - foe.armour), unit.crit, foe.dodge
  while hp > 0 and seconds < 300 do
    local luck = rng:float()
    if luck >= dodge then hp = hp - (luck >= 1 - crit and 2 * damage or damage) end
    seconds = seconds + unit.cooldown
  end
  return seconds
end

local duel = sandbox.model {
  tables = { units = units },
  knobs = { mine = { choices = units:keys() }, theirs = { choices = units:keys() } },
  run = function(knobs, rng)
    local a, b = knobs.units[knobs.mine], knobs.units[knobs.theirs]
    return { win = seconds_to_kill(a, b, rng) < seconds_to_kill(b, a, rng) }
  end,
}
local league = duel:league({ options = "mine", against = "theirs" }):with(sandbox.overrides)
local standings = league:run():plot()
standings:save("roster.svg", "roster.png")
print(standings.title)

local even = { min = 0.5 - options.tolerance, max = 0.5 + options.tolerance }
local answer = league:solve({ ["win.*"] = even }, { snap = true })
print(answer)
answer:plot():save("roster_tuned.svg", "roster_tuned.png")
answer.model:write()

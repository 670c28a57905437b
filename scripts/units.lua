-- A workbook in, a tuned workbook out: bring one unit of a table (made up) level with another.
local sandbox = require "sandbox"

local options = sandbox.options {
  book = { sandbox.config "game.xlsx", "a workbook with id, toughness, attack and crit columns" },
  unit = { "knight", "the unit to tune" },
  against = { "archer", "the unit that it should equal" },
}
local units = sandbox.book(options.book):table { sheet = "Units", key = "id" }

local function blow(unit, rng)
  return unit.attack * (0.7 + 0.6 * rng:float()) * (rng:chance(unit.crit) and 2 or 1)
end

-- The sheet computes toughness from hp and armour, and does so again whenever they change.
local duel = sandbox.model {
  name = "duel",
  tables = { units = units },
  knobs = {
    mine = { options.unit, choices = units:keys() },
    theirs = { options.against, choices = units:keys() },
  },
  run = function(knobs, rng)
    local a, b = knobs.units[knobs.mine], knobs.units[knobs.theirs]
    local left_of_a, left_of_b = a.toughness, b.toughness
    while left_of_a > 0 and left_of_b > 0 do
      left_of_a, left_of_b = left_of_a - blow(b, rng), left_of_b - blow(a, rng)
    end
    return { win = left_of_a > left_of_b }
  end,
}
duel = duel:with(sandbox.overrides)

local answer = duel:solve(
  { win = { min = 0.45, max = 0.55 } },
  { knobs = "units." .. options.unit }
)
local picture = answer:plot()
print(picture.title)
print(answer)
print(answer.model:changes())
answer.model:changes():save "units_changes.csv"
picture:save("units.svg", "units.png")
answer.model:write()

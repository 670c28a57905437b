-- A boss should hurt, and still be beaten. What does one cost of the other, and which designs work?
local sandbox = require "sandbox"

local options = sandbox.options { samples = { 512, "how many designs of the boss to try" } }

-- Made-up rules: the hero strikes first, and drinks a potion when one more hit could kill.
local boss = sandbox.model {
  knobs = {
    bossHp = { 90, min = 40, max = 160 },
    bossDamage = { 8, min = 4, max = 16 },
    potions = { 2, min = 0, max = 5 },
    criticalChance = { 0.1, min = 0, max = 0.4 },
  },
  run = function(knobs, rng)
    local hero, enemy, potions, turns = 60, knobs.bossHp, knobs.potions, 0
    while hero > 0 and enemy > 0 do
      turns = turns + 1
      if hero <= knobs.bossDamage and potions > 0 then
        hero, potions = hero + 25, potions - 1
      else
        enemy = enemy - rng:roll "2d6" * (rng:chance(knobs.criticalChance) and 2 or 1)
      end
      if enemy > 0 then hero = hero - rng:int(1, knobs.bossDamage) end
    end
    return {
      turns = turns,
      damageTaken = 60 - hero + 25 * (knobs.potions - potions),
      win = hero > 0,
    }
  end,
}

local designs = boss:with(sandbox.overrides):explore { samples = options.samples, trials = 200 }
local front = designs:front { damageTaken = "higher", win = "higher" }
local box = designs:region { win = { min = 0.9 }, turns = { max = 12 } }

print(front:plot().title)
print(box:plot().title)
print(box)
designs:save "trade_off.csv"
front:save "trade_off_front.csv"
box:save "trade_off_region.json"
front:plot():save("trade_off.svg", "trade_off.png")
box:plot():save("trade_off_region.svg", "trade_off_region.png")

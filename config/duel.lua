-- Made-up rules for scripts/patch.lua: two rows of the table fight. Does the first win?
local function seconds_to_kill(unit, foe, rng)
  local damage, blows, hp = math.max(1, unit.attack - foe.armour), 0, foe.hp
  while hp > 0 and blows < 500 do
    blows = blows + 1
    if not rng:chance(foe.dodge) then hp = hp - damage * (rng:chance(unit.crit) and 2 or 1) end
  end
  return (blows + rng:float()) * unit.cooldown
end

return function(a, b, rng) return seconds_to_kill(a, b, rng) < seconds_to_kill(b, a, rng) end

# The published mean and worst case of a 5% reward with a pity of 20 and a 50/50.
$ sandbox scripts/gacha.lua --quiet --set copies=1 --set chance=0.05 --set ramp=0 --set hardPity=20 | head -1
One copy: 19.2 pulls on average, and 19 players in 20 need at most 40
$ tail -1 out/gacha.csv | cut -d, -f1
40

# With a d20, 2d10 and a bonus of 3, a difficulty of 9 is met 75 and 90 times in 100.
$ sandbox scripts/dice_mechanic.lua --quiet --strict | head -1
2d10 changes the chance of success most at difficulty 9: by +15 points
$ sandbox scripts/dice_mechanic.lua --new 1000000d1000000
scripts/dice_mechanic.lua:14: rng:roll("1000000d1000000"): expected at most 10,000 dice
...
[1]

# 10 * 1.15^478 is the first price to pass 1e30.
$ sandbox scripts/idle_prices.lua --quiet --strict
Upgrade 222, at a price of 2.6e+14, is the first to take an hour
...
upgrades    479    479    479
...

# Ctrl-C stops a long count.
$ timeout --preserve-status -s INT -k 5 0.3 sandbox -e 'sandbox.model { run = function(_, rng)
>   for _ = 1, 7 do rng:int(1, 6) end
>   for _ = 1, 1e5 do end
>   return { x = 1 }
> end }:run { method = "exact" }' 2> /dev/null
[130]

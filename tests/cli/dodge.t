# A level with nothing wrong passes --strict, and still gets its pictures.
$ echo '{ "duration": 3, "player": { "dashRecharge": 0.45 }, "hazards": [] }' > calm.json
$ sandbox scripts/dodge_check.lua --level calm.json --strict --quiet | sed -n 1,2p
Fewest hits found on a grid of 0.05 units: 0 on foot, 0 with the dash
No findings, which does not say that the level is fair or fun.
$ ls out | grep -c dodge
10

# A flash cannot be passed on foot, and the default dash chains.
$ echo '{ "duration": 3, "hazards": [{ "at": 1, "warn": 1, "lasts": 0.05, "radius": 30, "from": [16, 9] }] }' > flash.json
$ sandbox scripts/dodge_check.lua --level flash.json --strict --quiet > /dev/null
WARN the player's rules: dash-chain: a dash is invulnerable for 0.3 s and ready again in 0.3 s, ...
WARN 1 s at (16, 9), hazards[1]: unavoidable: no route without a hit on foot, on a grid of 0.05 units; the dash finds one; ...
...
[3]
$ sandbox -e 'local summary = sandbox.load("out/dodge_check.json").summary print(summary.walkHits, summary.dashHits)'
1	0
$ sandbox scripts/dodge_sweep.lua --level flash.json --trials 5 --quiet > /dev/null; ls out | grep -c 'dodge_\(sweep\|launch\)'
8

# On foot the flash always ends a run of one life, but the sweep's hits are those of one pass.
$ sandbox scripts/dodge_sweep.lua --level flash.json --trials 5 --set lives=1 --quiet > /dev/null
$ sandbox -e 'print(sandbox.load("out/dodge_sweep.csv"):sort("hits", "descending")[1].hits)'
1

# Parts that do nothing: a place in pixels, a stage of no pattern. The last two do reach the arena.
$ echo '{ "duration": 3, "hazards": [{ "at": 1, "lasts": 1, "radius": 20, "from": [640, 360] }, { "at": 1, "lasts": 1, "radius": 1, "from": [-2, 9], "velocity": [-5, 0] }, { "at": 1, "lasts": 1, "radius": 1, "from": [-2, 9], "velocity": [5, 0], "stage": "test" }, { "at": 1, "lasts": 1, "radius": 1, "from": [9, 20], "repeat": { "count": 2, "shift": [0, -2] } }] }' > idle.json
$ sandbox -e 'local level = sandbox.dodge.load "idle.json"'
WARN idle.json: hazards[1].from: this hazard never enters the arena, which runs from [0, 0] to [32, 18] (and 1 more)
WARN idle.json: hazards[3].stage: a stage is checked only if its hazard has a "pattern"

# Wrong files.
$ echo '{ "duration": 3, "hazards": [{ "at": 1, "lasts": 1, "from": [1, 1] }] }' > bad.json
$ sandbox scripts/dodge_check.lua --level bad.json
bad.json: hazards[1]: no shape: expected "radius" for a circle, or "box": [width, height]
[1]
$ echo '{ "duration": 3, "start": [40, 9], "hazards": [] }' > bad.json
$ sandbox scripts/dodge_sweep.lua --level bad.json
bad.json: start: [40, 9] is outside the arena, which runs from [0, 0] to [32, 18]
[1]

# What the script writes.
$ sandbox scripts/reward_schedules.lua --quiet --strict > printed.txt 2>&1
[3]
$ grep pearl out/reward_schedules.json
    {"id": "pearl", "meanActions": 25, "rate": 0.04, "p50": 17, "p95": 74, "p99": 113, "worst": null},
$ sandbox scripts/reward_schedules.lua --quiet --strict --set pearl.pity=80 > printed.txt

# Wrong files and wrong knobs.
$ echo '{"schedules": [{"id": "宝箱", "kind": "variableRatio", "chance": 5}]}' > five.json
$ sandbox scripts/reward_schedules.lua --rewards five.json
five.json: schedules[1].chance (in "宝箱"): expected a number from 0 to 1, got 5
[1]
$ sed 's/5/0/' five.json > never.json
$ sandbox scripts/reward_schedules.lua --rewards never.json
never.json: schedules[1] (in "宝箱"): a chance of 0 with no pity or ramp never pays; raise chance, or give pity
[1]
$ sandbox scripts/reward_schedules.lua --set perl.pity=80
...
sandbox: --set: unknown knob "perl.pity" (did you mean "pearl.pity"?)
[2]

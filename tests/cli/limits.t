# A script that eats memory gets an error, under our own cap or the system's.
$ sandbox --memory 64 -e 'local all = {} while true do all[#all + 1] = ("x"):rep(1000) .. #all end'
not enough memory (--memory allows 64 MB)
[1]
$ sandbox --memory 64 -e 'hoard = {} while true do hoard = { hoard } end'
not enough memory (--memory allows 64 MB)
[1]
$ (ulimit -v 400000; sandbox -e 'hoard = {} while true do hoard = { hoard } end')
not enough memory...
[1]

# Limits are refused before the memory is spent.
$ capped() { (ulimit -v 400000; sandbox "$@"); }
$ curve='sandbox.flow.load("config/levels.json", "config/flow.json")'
$ capped -e "local many = sandbox.range(1, 9999); $curve:sweep { lag = many, flowBand = many }"
-e:1: sweep: 99,980,001 rows is past the limit of 10,000,000
[1]
$ capped -e 'sandbox.model({ run = function(_, rng) return { x = rng:float() } end }):sample { trials = 1e9 }'
-e:1: sample: 1,000,000,000 rows is past the limit of 10,000,000
[1]
$ truncate -s 5G huge.csv; capped scripts/flow_curve.lua --levels huge.csv
huge.csv: larger than the limit of 256 MiB
[1]
$ { echo difficulty; yes 5 | head -n 1000001; } > long.csv; capped scripts/flow_curve.lua --levels long.csv
long.csv: expected at most 1,000,000 levels, got 1,000,001
[1]
$ yes 5 | head -n 20000000 >> long.csv; capped scripts/flow_curve.lua --levels long.csv
long.csv: expected at most 1,000,000 levels, got far more
[1]
$ sandbox --memory 100 -e 'sandbox.load "long.csv"'
...not enough memory (--memory allows 100 MB)
[1]
$ truncate -s 150M huge.csv; capped -e 'sandbox.load("huge.csv", { encoding = "GB18030" })'
not enough memory...
[1]
$ { seq -s ,c 0 10000; seq 10001; } > wide.csv; capped -e 'sandbox.load "wide.csv"'
wide.csv: more than the limit of 100,000,000 cells
[1]
$ { printf a; head -c 5000000 /dev/zero | tr '\0' ,; } > wide.csv; capped -e 'sandbox.load "wide.csv"'
wide.csv:1: more than the limit of 100,000 columns
[1]
$ printf 'a,"%900000s"\n1,2\n' '' > blank.csv; capped -e 'print(sandbox.load("blank.csv"):names()[2])'
column2
$ yes [ | head -n 100000 | tr -d '\n' > deep.json; capped -e 'sandbox.load "deep.json"'
deep.json:1: broken JSON at "[": brackets are nested too deeply
[1]
$ { echo difficulty; seq 100001; } > long.csv; capped -e 'sandbox.flow.load("long.csv"):smooth()'
-e:1: smooth: expected at most 100,000 levels, got 100,001
[1]
$ { echo enemyHp; seq 200000; } > enemies.csv
$ capped -e 'sandbox.cards.load("config/cards.json"):findings { against = sandbox.load "enemies.csv" }'
-e:1: against: more than the limit of 10,000 situations
[1]
$ { echo id,cost; seq -f %g,1 1001; } > deck.csv; capped --quiet -e 'sandbox.cards.load "deck.csv"'
deck.csv: expected at most 1,000 cards, got 1,001
[1]
$ echo '{"schedules": [{"id": "a", "kind": "milestone", "at": ['$(seq -s , 100001)']}]}' > rewards.json
$ capped scripts/reward_schedules.lua --rewards rewards.json
rewards.json: schedules[1].at (in "a"): expected 1 to 100,000 entries, got 100,001
[1]
$ sed 's/"sessions": 60/"sessions": 100001/' config/economy.json > economy.json
$ capped scripts/economy.lua --economy economy.json
economy.json: sessions: expected a whole number from 1 to 100,000, got 100001
[1]
$ sed 's/"count": [0-9]*/"count": 100000/' config/dodge.json > dodge.json
$ capped -e 'sandbox.dodge.load "dodge.json"'
dodge.json: hazards: ... hazards with their repeats; the limit is 100,000
[1]

# A kill in mid-write leaves the earlier file whole, and the next save clears the draft away.
$ sandbox --quiet -e 'sandbox.save("a.json", { 1 })'; cp out/a.json before
$ bash -c 'sandbox -e "local n = 0; require(\"sandbox.run.output\").write(\"a.json\", function()
>   n = n + 1; if n > 9 then os.execute \"kill -KILL \$PPID\" end; return (\"x\"):rep(9999) end)"; true' 2>/dev/null
$ cmp before out/a.json; chmod 664 out/a.json; echo out/a.*
out/a.json out/a.json.part
$ sandbox --quiet -e 'sandbox.save("a.json", 2)'; stat -c '%n %a %s' out/a.*
out/a.json 664 2

# Runs that save one file at once take turns.
$ for n in 1 2 3 4; do sandbox --quiet -e "for _ = 1, 50 do
>   sandbox.save('b.json', ('$n'):rep($n * 9999)); assert(#sandbox.load 'out/b.json' % 9999 == 0) end" & done; wait; echo out/b.*
out/b.json

# A full disk is an error, for files and for standard output.
$ sandbox -e 'sandbox.frame({ { x = 1 } }):save "full.csv"' --out $(mkdir full && ln -s /dev/full full/full.csv && echo full)
full/full.csv: cannot write: no space left on device
[1]
$ sandbox -e 'print(1)' >/dev/full
sandbox: could not write all of the results to standard output
[1]

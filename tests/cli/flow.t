$ sandbox scripts/flow_bench.lua --quiet
15 of 20 levels in flow, 5 anxious, 0 bored ...
40 cases at ±25%; the largest drift is 100‰
  L16 58 -> 43: L16 flow -> bored, L17 flow -> anxious
...
WARN L16 alone moves flow by 100‰; --tolerance is 60
$ sandbox scripts/flow_bench.lua --strict --out again >/dev/null 2>&1
[3]
$ diff -r out again && ls out
flow_band.png
flow_band.svg
flow_bench.csv
flow_bench.json
flow_bench.png
flow_bench.svg

# Each bad input is one line and exit 1, and the earlier output stays whole.
$ bench() { sandbox scripts/flow_bench.lua --quiet "$@" >/dev/null; }
$ echo '{"levels": []}' >bad.json; bench --levels bad.json
bad.json: levels: expected at least 1 level, got an empty list
[1]
$ sed 's/"lag": 3/"lag": 0/' config/flow.json >bad.json; bench --flow bad.json
bad.json: lag: expected a whole number from 1 to 1,000,000, got 0
[1]
$ bench --set lag=0
scripts/flow_bench.lua:9: lag: expected a whole number from 1 to 1,000,000, got 0
[1]
$ grep -v '"lag"' config/flow.json >bad.json; bench --flow bad.json
bad.json: missing key "lag": expected a whole number
[1]
$ printf 'difficulty\n3\nhard\n' >bad.csv; bench --levels bad.csv
bad.csv:3: difficulty: expected a whole number, got "hard"
[1]
$ head -c 200 config/levels.json >bad.json; bench --levels bad.json
bad.json:7: broken JSON at its end: a closing quote or bracket is missing
[1]
$ printf 'difficulty\n9223372036854775807\n' >bad.csv; bench --levels bad.csv
bad.csv:2: difficulty: expected a whole number from -1,000,000,000 to 1,000,000,000, got 9.2...
[1]
$ bench --levels none.csv
none.csv: no such file or directory
[1]
$ bench --tolerance 100 --out bad.csv/out
bad.csv/out/flow_bench.json: cannot write: not a directory
[1]
$ diff -r out again

# The other scripts run, and so does a game of one level.
$ sandbox scripts/flow_sweep.lua --quiet >/dev/null && head -2 out/flow_sweep.csv
lag,learnBonus,levelCount,flowCount,boredCount,anxiousCount,flowPermille,maxGap,minGap
1,0,20,...
$ echo '[9]' >one.json; sandbox scripts/flow_bench.lua --quiet --levels one.json
1 of 1 level in flow, 0 anxious, 0 bored ...
2 cases at ±25%; the largest drift is 0‰
...

# The example's settings are named, and so is the remedy when they do not suit the table.
$ printf 'difficulty\n70\n70\n70\n' >flat.csv; sandbox scripts/flow_curve.lua --quiet --levels flat.csv
0 of 3 levels in flow, 3 anxious, 0 bored ...
settings of config/flow.json: abilityStart 8, lag 3, learnBonus 1, flowBand 10
WARN config/flow.json: abilityStart 8 is far from this table, which starts at 70; try --set abilityStart=70, or give your own settings with --flow FILE
WARN L1 to L3: anxious: ...
$ sandbox scripts/flow_curve.lua --quiet --strict --levels flat.csv --set abilityStart=70
3 of 3 levels in flow, ...
settings of config/flow.json: abilityStart 70 (changed), lag 3, learnBonus 1, flowBand 10
$ cp config/flow.json own.json; sandbox scripts/flow_curve.lua --levels flat.csv --flow own.json 2>&1 | grep -c far
0
[1]
$ printf 'difficulty\n1\n5\n' >low.csv; sandbox scripts/flow_curve.lua --quiet --levels low.csv >/dev/null
WARN config/flow.json: flowBand 10 hides every peak of this table, which goes up to only 5; try --set flowBand=1, ...

# Messages use a level's own number, and files its label.
$ printf 'level,difficulty\n1,10\n2,12\n7,14\n9,Hard\n' >own.csv
$ sandbox scripts/flow_curve.lua --quiet --levels own.csv --values hard=60 >/dev/null; cut -d, -f3 out/flow_curve_findings.csv
WARN level 9: anxious: ...
where
L4

# A workbook gives the reports that the same table gives as CSV.
$ sandbox -e 'sandbox.load("config/levels.csv"):save "game.xlsx"' --out . --quiet
$ bench --levels config/levels.csv --out text 2>/dev/null; bench --levels game.xlsx --out book 2>/dev/null
$ diff -r text book && ls book | wc -l
6

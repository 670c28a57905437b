# Every script runs on the example data, and writes the same bytes with any number of jobs.
$ all() { for s in players calibrate fit churn smooth; do sandbox scripts/flow_$s.lua "$@" || return; done; }
$ all --jobs 1 >/dev/null 2>&1 && all --jobs 2 --out again >/dev/null 2>&1 && diff -r out again
$ ls out | sed 's/\..*//' | uniq | xargs
calibrated_levels fitted_levels flow_calibrate flow_churn flow_churn_findings flow_dynamic flow_fit flow_players flow_players_findings flow_smooth smoothed_levels

# The smoothed table needs no more smoothing, and differs from its source only in difficulty.
$ sandbox scripts/flow_players.lua --quiet --strict --levels out/smoothed_levels.csv >/dev/null
$ tail -n +2 config/boss_levels.csv | cut -d, -f1,3,5 >kept; cut -d, -f1,3,5 out/smoothed_levels.csv | diff kept -

# The population's dice are part of its results.
$ sandbox scripts/flow_churn.lua --quiet --trials 2000 2>warnings | sed -n '1p;4,5p'; cut -c1-60 warnings | head -1
45.9% of players finish; the biggest losses are at L20, L10 and L40
level  arrivedCount  firstTry  attempts  quitCount  quitBoredCount
L20            1598    0.1909      3.44        145               0
WARN L20: lost-to-failure: loses 7.25% of all players: 9.07%
$ sandbox scripts/flow_fit.lua --wins won
config/play_log.csv:2: no column "won"; the columns are "day", "level", "attempts" and "wins"
[1]

# Bad input is one line and exit 1, and the earlier output stays whole.
$ run() { script=$1; shift; sandbox scripts/flow_$script.lua --quiet "$@" >/dev/null; }
$ printf 'level,attempts,wins\n1,-3,0\n' >bad.csv; run fit --log bad.csv
bad.csv:2: attempts: expected a whole number from 0 to ..., got -3
[1]
$ printf 'passRate\n880\n1200\n' >bad.csv; run calibrate --targets bad.csv
bad.csv:3: passRate: expected a number from 0 to ..., got 1200
[1]
$ run calibrate --count 0
scripts/flow_calibrate.lua:...: count: expected a whole number from 1 to 1,000,000, got 0
[1]
$ (echo difficulty; seq 100001) >long.csv; run smooth --levels long.csv
scripts/flow_smooth.lua:...: smooth: expected at most 100,000 levels, got 100,001
[1]
$ (echo difficulty; yes 1 | head -1000001) >long.csv; run players --levels long.csv
long.csv: expected at most 1,000,000 levels, got 1,000,001
[1]
$ run smooth --locked L99
scripts/flow_smooth.lua:...: unknown level "L99" ...
[1]
$ sed 's/0.03/3/' config/boss_flow.json >bad.json; run churn --flow bad.json
bad.json: population.quitAfterFailure: expected a number from 0 to 1, got 3
[1]
$ diff out/calibrated_levels.csv again/calibrated_levels.csv

# An edit that cannot be found is a warning.
$ run smooth --locked L39 --strict
WARN L39 leaves the weak player anxious: ...
...
[3]

# Every script runs on the example data, and writes the same bytes with any number of jobs.
$ all() { for s in players calibrate fit churn smooth; do sandbox scripts/flow_$s.lua "$@" || return; done; }
$ all --jobs 1 >/dev/null 2>&1 && all --jobs 2 --out again >/dev/null 2>&1 && diff -r out again
$ ls out | sed 's/\..*//' | uniq | xargs
calibrated_levels fitted_levels flow_calibrate flow_churn flow_dynamic flow_findings flow_fit flow_players flow_smooth smoothed_levels

# The smoothed table needs no more smoothing, and differs from its source only in difficulty.
$ sandbox scripts/flow_players.lua --quiet --strict --levels out/smoothed_levels.csv >/dev/null
$ tail -n +2 config/boss_levels.csv | cut -d, -f1,3,5 >kept; cut -d, -f1,3,5 out/smoothed_levels.csv | diff kept -

# The population's dice are part of its results.
$ sandbox scripts/flow_churn.lua --quiet --trials 2000 | head -3
45.9% of players finish; the biggest losses are at L20, L10 and L40
level  arrived  firstTry  attempts  quits  boredQuits
L20       1598    0.1909      3.44    145           0
$ sandbox scripts/flow_fit.lua --wins won
config/play_log.csv:2: no column "won"; the columns are "day", "level", "attempts" and "wins"
[1]

# A gate that every play hits and none finds open is a warning, and so fails --strict.
$ sandbox scripts/story_gates.lua --quiet --strict --story $ROOT/tests/data/story/hit_but_never_open.json
...
door/confide  hui  60    1        1     0      0
...
WARN door/confide: never-open: no play gets through (proved): the best hui on arrival is 50, against the 60 needed; ...
...
[3]
$ ls out | grep -v svg
story_conditions.csv
story_conditions.json
story_conditions.png
story_funnel.csv
story_funnel.json
story_funnel.png
story_gates.json
story_gates_findings.csv
story_gates_hit.png
story_outcomes.csv
story_outcomes.json
story_outcomes.png
story_witnesses.csv
story_witnesses.json

# The answer comes first, and all of it fits a screen.
$ sandbox scripts/story_gates.lua --quiet > printed; head -1 printed; wc -l < printed
42.6% of plays end in stranger
15

# The effects lead; the classic bench only warns.
$ sandbox scripts/story_bench.lua --quiet --story $ROOT/tests/data/story/story.json --budget 1
The gate at warm matters most: at 70, the outcome warm goes from 55.1% to 22.8%
...
not counted exactly: its states do not fit in the budget of 1 MiB (the option budget)
...
  d6a/y (yan >= 30): 917‰
...
WARN classic: d1c/z (yan >= 40): sensitivity 300‰; paths that hit no gate: 122, then 122 and 122
...

$ sandbox scripts/story_shapes.lua --quiet --paths 500 --set player=court.hui
Plays differ most in ...
var   shape ...
hui   rising ... 1
...

# A story with nothing in it to measure.
$ echo '{"dialogue": [{"id": "only", "ending": "fin"}]}' > bare.json
$ for name in gates bench shapes; do sandbox scripts/story_$name.lua --quiet --story bare.json | tail -1; done
The story has no gates.
The story has no gates.
The story has no variables.

$ sandbox scripts/story_gates.lua --seed 0
scripts/story_gates.lua:...: classic seed: expected a whole number from 1 to 2,147,483,646, got 0
[1]
$ sed 's/"goto": "vigil"/"goto": "vigl"/' config/story.json > typo.json
$ sandbox scripts/story_gates.lua --story typo.json
typo.json: dialogue[9].choices[2].goto (in "flood"): unknown node "vigl" (did you mean "vigil"?)
[1]

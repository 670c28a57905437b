# The example answers its three questions.
$ sandbox scripts/push_your_luck.lua --quiet 2>&1 | grep -E '^(Against|met|WARN)' | cut -c1-80
Against best play, the first seat wins 54% at its best and 32% at random.
met: win is 0.4954; the target is 0.5
WARN blast: never-worth-taking: ...
WARN player1: seat-advantage: ...

# A game gives the same numbers with any number of jobs, counted, walked or searched.
$ cat >jobs.lua <<END
> local pig = dofile("$ROOT/tests/support/games.lua").pig():with { goal = 12 }
> print(pig:sweep { goal = require("sandbox").range(10, 24) })
> print(pig:run { method = "sampled", trials = 200000 })
> print(pig:with({ player1 = "search", player2 = "random", thinking = 5 }):choices { trials = 1000 })
> END
$ sandbox jobs.lua --jobs 1 >one; sandbox jobs.lua --jobs 2 | diff - one; grep -c exact one
2

# Counting keeps within its budget.
$ pig="dofile('$ROOT/tests/support/games.lua').pig"
$ peak() { /usr/bin/time -f %M sandbox -e "$1" 2>&1 | tail -1; }
$ echo $(( $(peak "$pig({ budget = 32 }):run()") - $(peak "$pig()") < 34 * 1024 )) # Linux only
1

# Ctrl-C stops a count, and a loop that is being solved.
$ timeout --preserve-status -s INT -k 5 0.5 sandbox -e "$pig():with({ goal = 150 }):run()"
interrupted
[130]
$ timeout --preserve-status -s INT -k 5 2 sandbox -e 'sandbox.game {
>   start = function() return { n = 0 } end,
>   step = function(state, _, rng)
>     state.n = (3 * state.n + rng:int(0, 2)) % 40000
>     if state.n == 1 and rng:chance(1e-6) then return {} end
>   end }:run()'
interrupted
[130]

# Two sampled sweeps that differ only in a variable, after reading a module and a file.
$ echo 'return 6' >sides.lua; echo '[0]' >bonus.json; cat >dice.lua <<'END'
> local sandbox = require "sandbox"
> local options = sandbox.options { count = 40 }
> local sides, bonus = require "sides", sandbox.load("bonus.json")[1]
> for round = 1, 2 do
>   local dice = sandbox.model { knobs = { n = 1 }, run = function(knobs, rng)
>     if os.getenv "STOP" and knobs.n == 18 then require("sandbox.native.process").interrupt() end
>     return { roll = round * rng:int(1, sides) + knobs.n + bonus }
>   end }
>   dice:sweep({ n = sandbox.range(1, options.count) }, { trials = 200 }):save(round .. ".json")
> end
> END
$ dice() { sandbox dice.lua --cache kept "$@" 2>&1 | sed '/^wrote/d'; }; sandbox dice.lua --out plain --quiet

# An interrupted sweep resumes.
$ STOP=1 dice --jobs 1
interrupted
sweep: the finished parts are in kept; run the same command to resume
$ dice --jobs 2; diff -r plain out
sweep: 21 of 40 parts are in the cache

# A part that is damaged, cut short, or in another's place is computed again.
$ for folder in kept/*; do printf x | dd of=$folder/1 bs=1 seek=70 conv=notrunc 2>/dev/null; truncate -s 9 $folder/2; cp $folder/4 $folder/3; done
$ dice; diff -r plain out
sweep: 37 of 40 parts are in the cache
sweep: 37 of 40 parts are in the cache

# Any change starts afresh.
$ dice --count 41; dice --seed 2
$ echo 'return 8' >sides.lua; dice
$ echo '[1]' >bonus.json; dice
$ echo '-- a comment' >>dice.lua; dice --out plain

# Shards take one sweep at a time, and save nothing.
$ rm -r kept out; shards() { parallel -k sandbox dice.lua --cache kept --shard {}/3 --strict "$@" ::: 1 2 3; }
$ shards 2>&1 | grep shard
shard 1/3: computed 14 of 40 parts
shard 2/3: computed 13 of 40 parts
shard 3/3: computed 13 of 40 parts
$ shards --quiet 2>&1 | grep -e sandbox -e shard; dice --shard 1/3; test ! -e out
sweep: 40 of 40 parts are in the cache
sweep: 40 of 40 parts are in the cache
every experiment is complete; run once without --shard
$ dice >/dev/null; diff -r plain out
$ sandbox dice.lua --shard 1/3; sandbox dice.lua --cache kept --shard 0/3
sandbox: --shard needs --cache DIR
sandbox: --shard: expected I/N, from 1/N to N/N, got "0/3"
[2]

# A sweep long enough for workers, whose last part is short.
$ long='sandbox.flow.load(sandbox.range(1, 4000), "config/flow.json"):sweep({ lag = sandbox.range(1, 251), flowBand = sandbox.range(1, 251) }):save "long.csv"'
$ sandbox -e "$long" --quiet --out plain; sandbox -e "$long" --quiet --cache kept --jobs 3; cmp plain/long.csv out/long.csv

# The first parts to be done are spread over the whole grid.
$ sandbox --cache kept --jobs 1 --quiet -e 'local seen = {}
> sandbox.model { knobs = { a = 0, b = 0 }, run = function(k) seen[#seen + 1] = k.a .. k.b; return { x = 1 } end }
>   :sweep { a = sandbox.range(1, 8), b = sandbox.range(1, 8) }
> print(table.concat(seen, " ", 2, 9))'
11 53 26 68 43 85 16 58

# Every experiment whose cases are known beforehand resumes and shards, with metrics that come late.
$ cat >all.lua <<'END'
> local sandbox = require "sandbox"
> local fight = sandbox.model { knobs = { hp = 10, armour = 2.0 }, run = function(knobs, rng)
>   local hits = rng:int(1, knobs.hp) * knobs.armour
>   return { hits = hits, crown = hits > 19.5 and 1 or nil, rank = hits > 21 and "gold" or "tin" }
> end }
> local function asked(more) more.trials = more.trials or 64; return more end
> local experiments = {
>   explore = function() return fight:explore(asked { samples = 20 }) end,
>   exact = function() return fight:sweep({ hp = sandbox.range(1, 20) }, { method = "exact" }) end,
>   perturb = function() return fight:perturb(asked {}) end,
>   sensitivity = function() return fight:sensitivity(asked { samples = 32, trials = 2, tolerance = 1 }) end,
>   explain = function() return fight:explain({ hp = 12, armour = 3 }, asked { metrics = { "hits", "hits.p50" } }) end,
> }
> experiments[sandbox.options({ only = "" }).only]():save "all.json"
> END
$ for name in explore exact perturb sensitivity explain; do
>   all="sandbox all.lua --only $name --jobs 1"; $all --out plain --quiet
>   for shard in 2 1; do $all --cache kept --shard $shard/2 2>&1 | grep shard; done
>   $all --cache kept 2>&1 | grep cache; cmp plain/all.json out/all.json
> done
shard 2/2: computed 10 of 20 parts
shard 1/2: computed 10 of 20 parts
explore: 20 of 20 parts are in the cache
shard 2/2: computed 10 of 20 parts
shard 1/2: computed 10 of 20 parts
sweep: 20 of 20 parts are in the cache
shard 2/2: computed 2 of 4 parts
shard 1/2: computed 2 of 4 parts
perturb: 4 of 4 parts are in the cache
shard 2/2: computed 16 of 32 parts
shard 1/2: computed 16 of 32 parts
sensitivity: 32 of 32 parts are in the cache
shard 2/2: computed 49 of 99 parts
shard 1/2: computed 50 of 99 parts
explain: 99 of 99 parts are in the cache

# What the rules read is part of the key, in workers too, and so is what a later sweep takes from them.
$ echo 10 >rat.txt; echo 100 >ogre.txt; cat >bosses.lua <<'END'
> local sandbox = require "sandbox"
> local arena = sandbox.model { knobs = { boss = { choices = { "rat", "ogre" } }, n = 1 }, run = function(knobs)
>   for _ = 1, 3e5 do end
>   local file <close> = io.open((knobs.n == 39 and knobs.boss or "rat") .. ".txt")
>   return { hp = file:read "n" }
> end }
> local hp = arena:sweep({ boss = { "ogre" }, n = sandbox.range(1, 40) })[39].hp
> print(hp, sandbox.model({ knobs = { a = 1 }, run = function() return { x = hp } end }):sweep({ a = { 1, 2 } })[1].x)
> END
$ bosses() { sandbox bosses.lua --cache kept --jobs 2 "$@" 2>&1; }; bosses; bosses
100	100
sweep: 40 of 40 parts are in the cache
sweep: 2 of 2 parts are in the cache
100	100
$ echo 200 >ogre.txt; bosses --quiet
200	200

# So is standard input.
$ typed() { echo $1 | sandbox --cache kept -e "local n = $2"' print(sandbox.model({ knobs = { a = 1 }, run = function() return { x = n } end }):sweep({ a = { 1, 2 } })[1].x)' 2>&1; }
$ typed 1 'io.read "n"'; typed 2 'io.read "n"'; typed 2 'io.read "n"'; typed 3 'io.stdin:lines "n"()'; typed 4 'io.stdin:lines "n"()'
1
2
sweep: 2 of 2 parts are in the cache
2
3
4
$ seq 9 | sandbox --cache kept -e 'sandbox.model({ knobs = { a = 1 }, run = function(k) return { x = k.a > 1 and io.read "n" } end }):sweep { a = { 2, 3 } }'
...--cache cannot follow rules that read standard input; read it before the experiment
[1]

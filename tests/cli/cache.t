# Two sampled sweeps that differ only in a variable, after reading a module and a file.
$ echo 'return 6' >sides.lua; echo '[0]' >bonus.json; cat >dice.lua <<'END'
> local sandbox = require "sandbox"
> local options = sandbox.options { count = 40 }
> local sides, bonus = require "sides", sandbox.load("bonus.json")[1]
> for round = 1, 2 do
>   local dice = sandbox.model { knobs = { n = 1 }, run = function(knobs, rng)
>     if os.getenv "STOP" and knobs.n == 30 then io.popen("kill -INT $PPID"):close() end
>     return { roll = round * rng:int(1, sides) + knobs.n + bonus }
>   end }
>   dice:sweep({ n = sandbox.range(1, options.count) }, { trials = 200 }):save(round .. ".json")
> end
> END
$ dice() { sandbox dice.lua --cache kept "$@" 2>&1 | sed '/^wrote/d'; }; sandbox dice.lua --out plain --quiet

# An interrupted sweep resumes.
$ STOP=1 dice --jobs 1
interrupted
$ dice --jobs 2; diff -r plain out
sweep: 29 of 40 parts are in the cache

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
every sweep is complete; run once without --shard
$ dice >/dev/null; diff -r plain out
$ sandbox dice.lua --shard 1/3; sandbox dice.lua --cache kept --shard 0/3
sandbox: --shard needs --cache DIR
sandbox: --shard: expected I/N, from 1/N to N/N, got "0/3"
[2]

# A sweep long enough for workers, whose last part is short.
$ long='sandbox.flow.load(sandbox.range(1, 4000), "config/flow.json"):sweep({ lag = sandbox.range(1, 251), flowBand = sandbox.range(1, 251) }):save "long.csv"'
$ sandbox -e "$long" --quiet --out plain; sandbox -e "$long" --quiet --cache kept --jobs 3; cmp plain/long.csv out/long.csv

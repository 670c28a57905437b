# Any number of jobs gives the same bytes. The hash pins the numbers that a seed gives.
$ cat >all.lua <<'END'
> local sandbox = require "sandbox"
> local game = sandbox.model {
>   knobs = { steps = { 12, min = 1, max = 30 }, luck = { 0.4, min = 0, max = 1 } },
>   run = function(knobs, rng)
>     local gold, total = {}, 0
>     for step = 1, knobs.steps do
>       total = total + (rng:chance(knobs.luck) and rng:float() or math.random(-1, 0) / 4)
>       gold[step] = total
>     end
>     return { rich = total > 1, total = total, gold = gold }
>   end,
> }
> local many = { trials = 20000 }
> game:run({ tolerance = 0.015 }):save "run.json"
> game:sample(many):save "sample.json"
> game:series("gold", many):save "series.json"
> game:sweep({ steps = sandbox.range(1, 30) }):save "sweep.json"
> game:perturb({ trials = 5000 }):save "perturb.json"
> game:sensitivity():save "sensitivity.json"
> local axis = sandbox.range(1, 100)
> local curve = sandbox.flow.load(sandbox.range(1, 6000, 3), "config/flow.json")
> curve:sweep({ lag = axis, flowBand = axis, learnBonus = sandbox.range(0, 9) }):save "flow.csv"
> print(game:run()[1].mean)
> END
$ for jobs in 1 2 7; do sandbox all.lua --quiet --jobs $jobs --out $jobs; cat $jobs/* | sha256sum; done | awk '!seen[$0]++'
0.636
c9ad6b6cce1cf35f7bf2a84120d48b65103d8e7eeb11022c1bd066e1cf814ffb  -

# What a model prints, and its first error, come out as they would with one job.
$ cat >noisy.lua <<'END'
> local sandbox = require "sandbox"
> sandbox.model({ run = function(_, rng)
>   local roll = rng:int(1, 300000)
>   if roll < 4 then print(roll) end
>   return { x = roll == 6 and error "six" or roll }
> end }):run { trials = 3000000 }
> END
$ sandbox noisy.lua --jobs 1 >one 2>&1; sandbox noisy.lua --jobs 3 2>&1 | diff - one; tail -2 one
noisy.lua:5: six
  in trial ...

# A killed worker is an error.
$ echo 'sandbox.model({ run = function(_, rng) return { x = rng:float() } end }):run({ trials = 1e11 }):save "x.csv"' >long
$ workers_of() { for _ in $(seq 500); do pids=$(pgrep -P $1); [ $(echo $pids | wc -w) = 2 ] && break; sleep 0.02; done; echo $pids; }
$ sandbox -e "$(cat long)" --jobs 2 & parent=$!; set -- $(workers_of $parent); kill -KILL $2; wait $parent
-e:1: a worker process died (Killed), so there is no result
[1]

# Ctrl-C is exit 130 and leaves no process, even inside a loop that catches errors.
$ sandbox -e "while true do pcall(function() $(cat long) end) end" --jobs 2 & parent=$!
> set -- $(workers_of $parent); kill -INT $parent; wait $parent
interrupted
[130]
$ echo $#; ls -d /proc/$1 /proc/$2 out/x.csv 2>/dev/null | wc -l
2
0

# Rules may draw. Only the main process does so: a forked one would hang in Pango.
$ cat >draws.lua <<'END'
> local sandbox = require "sandbox"
> local function draw(name)
>   sandbox.frame({ { x = 1, y = 1 }, { x = 2, y = 3 } }):lines({ title = name }):save(name .. ".png")
> end
> draw "first"
> print(#sandbox.model { knobs = { k = 1 }, run = function(knobs, rng)
>   local sum = 0
>   for _ = 1, 200000 do sum = sum + rng:float() end
>   if knobs.k == 30 then draw "第三十" end
>   return { sum = sum }
> end }:sweep({ k = sandbox.range(1, 40) }, { trials = 4 }))
> END
$ timeout 60 sandbox draws.lua --jobs 2
wrote out/first.png
wrote out/第三十.png
wrote out/第三十.png
wrote out/第三十.png
wrote out/第三十.png
40

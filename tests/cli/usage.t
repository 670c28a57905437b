# Options stand before or after the script, and a script's own win.
$ cat >own.lua <<'END'
> -- Shows its options.
> local sandbox = require "sandbox"
> local options = sandbox.options { count = { 3, "how many" }, skip = { "all", "what to skip" }, dry_run = false }
> print(options.count, options.skip, options.dry_run, sandbox.seed)
> END
$ sandbox --count -5 own.lua --skip=some --seed 7 --dry-run | tr '\t' ' '
-5 some true 7
$ sandbox own.lua --help
usage: sandbox own.lua [options]

Shows its options.

script options:
  --count N           how many (3)
...
options:
...

# An option may have no default, and then says what it takes.
$ cat >optional.lua <<'END'
> local options = require("sandbox").options {
>   enemies = { nil, "a table", type = "file" }, start = { nil, "a node" }, rate = { 1, "", type = "real" },
> }
> print(("%s %s %s"):format(options.enemies, options.start, options.rate))
> END
$ sandbox optional.lua; sandbox optional.lua --enemies e.csv --rate 0.5
nil nil 1
e.csv nil 0.5
$ sandbox optional.lua --help | grep -e --enemies -e --start
  --enemies FILE      a table
  --start TEXT        a node
$ sandbox -e 'sandbox.options { top = { default = 3 } }'
-e:1: options: top: expected { default, "help" }, got the key "default"
[1]

# Wrong usage is exit 2, and replaces no output.
$ sandbox own.lua --cuont 1
sandbox: unknown option --cuont (did you mean "--count"?)
[2]
$ sandbox own.lua --count many
sandbox: --count: expected a whole number, got "many"
[2]
$ sandbox own.lua --jobs 0
sandbox: --jobs: expected a whole number from 1 to 256, got "0"
[2]
$ sandbox own.lua --scale 0
sandbox: --scale: expected a number above 0, got "0"
[2]
$ sandbox own.lua --out
sandbox: --out: expected a value, got nothing
[2]
$ sandbox -e 'print "ran"' --strikt
sandbox: unknown option --strikt (did you mean "--strict"?)
[2]
$ sandbox scripts/flow_sweep.lua --set flowBnad=3 >/dev/null
sandbox: --set: unknown knob "flowBnad" (did you mean "flowBand"?)
[2]
$ test -e out
[1]
$ sandbox config/levels.csv
sandbox: config/levels.csv is data, not a script; ...
[2]

# --set takes numbers, booleans, words and null, and a transcript can repeat them.
$ echo 'overrides; transcript "set"' | tr ';' '\n' | sandbox --quiet --set a=1.5 --set b=false --set c=bow --set d=null 2>/dev/null
{ a = 1.5, b = false, c = "bow", d = null }
[2]
$ head -1 out/set.lua; rm -r out
-- Run with --set=a=1.5 --set=b=false --set=c=bow --set=d=null

# A script's own --memory is not the host's.
$ sandbox --memory 16 -e 'print(#("x"):rep(sandbox.options({ memory = 1 }).memory << 21))'
33554432

# An error names the script's line, with no traceback.
$ printf 'local sandbox = require "sandbox"\nsandbox.range(1, 5, 0)\n' >bad.lua; sandbox bad.lua
bad.lua:2: range: the step is 0, so it would never end
[1]
$ echo 'x = = 1' >bad.lua; sandbox bad.lua
bad.lua:1: unexpected symbol near '='
[1]
$ sandbox missing.lua
missing.lua: no such file or directory
[1]

# Outside a trial, math.random follows --seed.
$ for seed in 1 1 2; do sandbox -e 'print(math.random(1 << 40))' --seed $seed; done | uniq | wc -l
2

# A link stays a link, and a failed save leaves the old file and no litter.
$ mkdir -p out; ln -s ../kept.json out/a.json; echo old >kept.json
$ sandbox --quiet -e 'sandbox.save("a.json", { list = {}, none = sandbox.null, n = 3 })'; cat kept.json
{
  "list": [],
  "n": 3,
  "none": null
}
$ (ulimit -f 1; sandbox -e 'sandbox.save("a.json", sandbox.range(1, 9999))' 2>&1 | cat); ls kept*; wc -l <kept.json # Linux only
out/a.json: cannot write: file too large
kept.json
5

# A script reads back what it saved, even while saves are waiting for a --set to be taken.
$ mkdir -p back; printf 'a\n999\n' > back/k.csv
$ sandbox --quiet --out back --set lag=2 -e 'sandbox.frame({ { a = 1 } }):save "k.csv"; print(sandbox.load("back/k.csv")[1].a); sandbox.flow.load({ 30 }):with(sandbox.overrides)'
1

# A save waits only while some word of the command line is not understood.
$ sandbox --quiet --out back -e 'local _ = { options = "a" }; sandbox.save("now.json", { 1 }); print(io.open "back/now.json" ~= nil)'
true

$ sandbox scripts/flow_sweep.lua --set lag=9 --out back 2>&1 | grep own
sweep: lag takes the sweep's own values, not that of --set

# A reader that leaves early loses no saved file, and is no error.
$ sandbox -e 'for i = 1, 50000 do print(i) end sandbox.save("late.json", 7)' 2>&1 | head -1; echo ${PIPESTATUS[0]}; cat out/late.json
1
0
7

# A flag for tables is checked, unless a script takes it for its own, however late.
$ sandbox scripts/flow_curve.lua --range top
sandbox: --range: expected cells such as B3:F40 or B:F, got "top"
[2]
$ sandbox --range 5 -e 'local t = sandbox.load "config/levels.csv"; print(#t + sandbox.options { range = { 1, "reach" } }.range)'
25

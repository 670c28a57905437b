# Options may be declared anywhere: in a module, or after an experiment and a save.
$ echo 'return require("sandbox").options { n = { 1, "a count" } }' >common.lua
$ printf 'local o = require "common"\nprint(o.n)\n' >in_module.lua
$ sandbox in_module.lua --n 3
3
$ sandbox in_module.lua --help | grep -e '--n '
  --n N               a count (1)
$ cat >late.lua <<'END'
> local sandbox = require "sandbox"
> print "first"
> io.write "second\n"
> sandbox.flow.load({ 10, 20 }):run():save "early.csv"
> print(sandbox.options({ n = 1 }).n)
> END
$ sandbox late.lua --m 3; test -e out
sandbox: unknown option --m...
[1]
$ sandbox late.lua --n 3
first
second
3
wrote out/early.csv

# --help runs a script muted, as far as its first options, experiment or save.
$ rm -r out; helps() { sandbox -e "$1" --help 2>&1 | sed -n 1p; }
$ helps 'local options = { "sword", "bow" }; print("the whole script ran", #options)'
usage: sandbox SCRIPT [options]   run a script
$ helps 'io.write "a"; io.stdout:write("b"):write "c"; io.stderr:write "d"; sandbox.warn "e"'
usage: sandbox SCRIPT [options]   run a script
$ helps 'sandbox.model({ run = function() while true do end end }):run()'
usage: sandbox SCRIPT [options]   run a script
$ helps 'pcall(sandbox.save, "a.json", 1); pcall(io.open, "made", "w"); pcall(os.execute, "mkdir out")'; ls -d out made 2>/dev/null
usage: sandbox SCRIPT [options]   run a script
[2]
$ sandbox -e 'sandbox.load "missing.csv"' --help 2>&1 | tail -n 1
the script stopped before it said what its options are: missing.csv: no such file or directory
$ sandbox -e 'print "before"; print(sandbox.options({ help = false }).help)' --help
before
true

# An override counts as taken however it reaches a model.
$ cat >copied.lua <<'END'
> local sandbox = require "sandbox"
> local model = sandbox.model { knobs = { hp = 1 }, run = function(knobs) return { x = knobs.hp } end }
> local copy = {}
> for name, value in pairs(sandbox.overrides) do copy[name] = value end
> print(model:with(copy).knobs.hp)
> END
$ sandbox copied.lua --set hp=4
4
$ sandbox -e 'local given = sandbox.overrides; sandbox.options {}; sandbox.flow.load({ 30 }):with(given)' --set lag=2
$ sandbox -e 'sandbox.flow.load({ 30 }):with { lag = 3 }' --set lag=2
sandbox: --set lag: no model took it; a script does so by model:with(sandbox.overrides)
[2]

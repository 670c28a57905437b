# Ctrl-C during solve prints the best so far, and then stops the script.
$ cat >slow.lua <<'END'
> local sandbox, calls = require "sandbox", 0
> local model = sandbox.model {
>   knobs = { x = { 1.0, min = 0, max = 10 } },
>   run = function(knobs)
>     calls = calls + 1
>     if calls == 4 then io.open("ready", "w"):close() end
>     while calls == 4 do end
>     return { y = knobs.x }
>   end,
> }
> model:solve({ y = { min = 9 } }, { runs = 100 })
> print "not reached"
> END
$ sandbox slow.lua --jobs 1 & until [ -e ready ]; do sleep 0.02; done; kill -INT $!; wait $!
knob  from   to
x        1  1.5
closest: y is 1.5; the target is at least 9
interrupted: this is the best so far
exact
interrupted
[130]

# The cap counts the searches in C, and a count that it stops is not quietly sampled instead.
$ cat > walk.lua <<'END'
> local sandbox = require "sandbox"
> print(sandbox.game({
>   start = function() return { x = 0, y = 0 } end,
>   step = function(state, _, rng)
>     if rng:chance(0.5) then state.x = state.x + 1 else state.y = state.y + 1 end
>     if math.max(state.x, state.y) == 600 then return { across = state.x == 600 } end
>   end,
> }):run({ metrics = "across" }).summary.method)
> END
$ sandbox walk.lua --memory 16
...not enough memory... (--memory allows 16 MB)
[1]
$ sandbox walk.lua --memory 200
exact
$ sandbox --memory 16 -e 'sandbox.dodge.load("config/dodge.json"):with({ speed = 2 }):route()'
...not enough memory (--memory allows 16 MB)
[1]

# Piped input has no prompts, goes on after an error, and then exits with 1.
$ sandbox <<'END'
> 1 +
>   2
> _ * 2
> local n <const>, list = 1, { "a" }
> local count = 0
> local function bump() count = count + 1 end
> bump(); bump()
> count
> local count = 10
> bump()
> count
> local loop = { z = list, a = 1.5, [3] = null }
> loop.self = loop
> loop
> load == _G.load and type(rawget(_G, "load"))
> cuont
> rnage(1, 2)
> frame({ { a = 1 } }):srot "a"
> END
3
6
2
10
{ [3] = null, a = 1.5, self = <cycle>, z = { "a" } }
function
cuont is nil; did you mean "count"?
attempt to call a nil value (global 'rnage'); did you mean "range"?
attempt to call a nil value (method 'srot'); did you mean "sort"?
[1]

# A transcript holds the lines that worked, and prints the same.
$ sandbox --quiet >first 2>/dev/null <<'END'
> local steps = range(1, 3)
> #steps -- a comment
> _ + 1
> oops()
> help "nothing"
> { flow = steps }
> transcript "mine.lua"
> END
[1]
$ cat out/mine.lua; sandbox out/mine.lua | diff - first
local sandbox = require "sandbox"
local flow = sandbox.flow
local range = sandbox.range
local _

local steps = range(1, 3)
_ = #steps -- a comment
print(_)
print(_ + 1)
print(sandbox.inspect({ flow = steps }))

# It survives odd entries, and records the options that shaped it.
$ sandbox --seed 5 >first 2>/dev/null <<'END'
> local a <const>, b <const> = 1, "local y <const>"
> local c = 3 return c
> print("a\"", range(1, 2)[1], a, b, math.random(1000))
> null
> setmetatable({ ["end"] = 1 }, { __metatable = true })
> transcript "odd"
> END
$ head -1 out/odd.lua; sandbox out/odd.lua --seed=5 | diff - first; tail -2 first
-- Run with --seed=5
null
{ ["end"] = 1 }

# Slips get advice that can be followed at the prompt.
$ printf '关卡,难度\n海滩,1\n灯塔,9\n' >zh.csv; sandbox <<'END'
> flow.load（“zh.csv”）
> flow.load "zh.csv"
> flow.load("zh.csv", { column = "难度" }):label(2)
> flow.laod
> #flow.load({ 5, 50 }):trace():where { zone = "anxous" }
> ?lag
> END
... near a character that is not ASCII; ...
zh.csv...choose one with { column = "NAME" } as the loader's last argument
WARN no difficulty is above 9, so the usual flowBand of 10 hides every peak; ...
灯塔
flow.laod is nil; did you mean "load"?
no row has zone "anxous" (did you mean "anxious"?)
0
A level curve. ...
...
[1]

# After a failure, -i has the script's locals.
$ echo 'local seen = 41; error "boom"' >boom.lua; echo 'seen + 1' | sandbox -i boom.lua
boom.lua:1: boom
42
[1]

# -i keeps a script's locals, and every bundled script can be pasted.
$ echo 'curve.knobs.lag + #grid' | sandbox -i scripts/flow_sweep.lua --set lag=5 --quiet | tail -1
37
$ sandbox --quiet --out pasted <scripts/flow_bench.lua >/dev/null 2>&1; sandbox scripts/flow_bench.lua >/dev/null 2>&1
$ cmp pasted/flow_bench.json out/flow_bench.json

# --init makes a project that runs, and overwrites nothing.
$ mkdir -p game/config; echo '[5, 50]' >game/config/levels.json; sandbox --init game
wrote ... files in game
left as they were: config/levels.json
next: cd game && sandbox scripts/flow_bench.lua
$ (cd game && sandbox scripts/flow_bench.lua 2>&1 | sed -n 1p; ls .luarc.json .sandbox/*/lua/sandbox/init.lua)
1 of 2 levels in flow...
.luarc.json
.sandbox/.../lua/sandbox/init.lua

# The man page names every option, and bash completes them.
$ for flag in $(sandbox --help | sed -n 's/^  \(-[-a-z]*\).*/\1/p'); do tr -d '\\' <"$ROOT/docs/sandbox.1" | grep -qE -e "^\.BI? $flag( |$)" || echo $flag; done
$ . "$ROOT/tools/completion.bash"; offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _sandbox; echo "${COMPREPLY[@]}"; }
$ offer sandbox --st; offer sandbox scripts/flow_be; offer sandbox scripts/flow_bench.lua --tol
--strict
scripts/flow_bench.lua
--tolerance

# No font is touched before the first picture.
$ FC_DEBUG=1024 sandbox -e 'print(#sandbox.flow.load({ 11 }):trace():plot().title)' | wc -l # Linux only
1
$ FC_DEBUG=1024 sandbox -e 'sandbox.flow.load({ 11 }):trace():plot():svg()' | grep -c 'FC_DEBUG' # Linux only
1

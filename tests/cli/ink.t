# All three scripts take ink. There are no classic reports, and coverage stands beside the funnel.
$ sandbox scripts/story_gates.lua --quiet --strict --story config/ferry.ink.json
...
WARN gangway: never-open: ferry.ink:58: no play gets through to "Ask to take the wheel" (proved): ...; this also shuts off at_the_wheel; ...
...
[3]
$ ls out | grep json
story_conditions.json
story_coverage.json
story_funnel.json
story_outcomes.json
story_ranges.json
story_witnesses.json
$ sandbox scripts/story_bench.lua --quiet --story config/ferry.ink.json
The gate at ... matters most: ...
...
$ sandbox scripts/story_shapes.lua --quiet --story config/ferry.ink.json --start ferrywoman
Plays differ most in ...
...
$ sandbox scripts/story_gates.lua --story config/ferry.ink.json --start gangwy
...unknown knot "gangwy" (did you mean "gangway"?)
[1]

# Without a compiler, a file of ink says how to get one.
$ program=$(command -v sandbox); PATH=/nonexistent "$program" scripts/story_gates.lua --story config/ferry.ink
config/ferry.ink: this needs an ink compiler on the PATH: get one with `npm install -g inkjs`, or export the story as JSON from Inky and give that file
[1]

# A stand-in compiler. No shell is involved, so any name will do.
$ mkdir tools && printf '#!/bin/sh\ncp config/ferry.ink.json "$2"\n' > tools/inklecate && chmod +x tools/inklecate
$ cp config/ferry.ink 'a $b; c.ink'
$ PATH=$PWD/tools:$PATH sandbox -e 'print(#sandbox.story.load("a $b; c.ink"):funnel())' # Linux only
5
$ printf '#!/bin/sh\necho "TODO: line 2: an ERROR: here"; echo "ERROR: \047$3\047 line 7: no such knot"; echo ERROR: again; exit 1\n' > tools/inklecate
$ PATH=$PWD/tools:$PATH sandbox scripts/story_gates.lua --story config/ferry.ink # Linux only
config/ferry.ink:7: no such knot (and 1 more error)
[1]

# The compiler sees UTF-8 with plain line ends and no byte-order mark, in included files too.
$ mkdir tale && printf '\357\273\277INCLUDE part.ink // 1\rHi\r\n' > tale/main.ink && printf 'a\rb\r' > tale/part.ink
$ printf '#!/bin/sh\n{ cut -d" " -f1,3- "$3"; cat "${3%%/*}/$(head -1 "$3" | cut -d" " -f2)"; } > seen\ncp config/ferry.ink.json "$2"\n' > tools/inklecate
$ PATH=$PWD/tools:$PATH sandbox -e 'sandbox.story.load "tale/main.ink"' && cat -v seen # Linux only
INCLUDE // 1
Hi
a
b
$ printf 'a\n\304\343\272\303\n' > tale/part.ink
$ PATH=$PWD/tools:$PATH sandbox scripts/story_gates.lua --story tale/main.ink # Linux only
tale/part.ink:2: this is not UTF-8 text; ...
[1]

# Stories that a script has let go give their memory back.
$ (ulimit -v 1000000; sandbox -e 'local held = ("x"):rep(1e8) for _ = 1, 40 do sandbox.story.load "config/ferry.ink.json" end print(#held)') # Linux only
100000000

# A pipe can be read only once.
$ cat config/ferry.ink.json | sandbox -e 'print(#sandbox.story.load("/dev/stdin"):funnel())' # Linux only
5

# A truncated export.
$ head -c 900 config/ferry.ink.json > cut.json
$ sandbox scripts/story_gates.lua --story cut.json
cut.json:1: broken JSON at ...
[1]

# A top level that leads nowhere means that the game starts the knots.
$ cp $ROOT/tests/data/ink/games/* .
$ sandbox scripts/story_gates.lua --quiet --strict --story game_driven.ink.json
50% of plays end in baker
outcome  share
baker      0.5
guard      0.5
...
the game starts baker or guard (--entries auto: nothing diverts there); the outcome is the last of 10 visits
...
guard     9  bread >= 1  Bribe    0.999  0.9893  0.8883

# Each option is a flag.
$ sandbox scripts/story_gates.lua --quiet --story two_part_condition.ink.json --inputs "key=true nerve=1,3" --endings vault --runtime csharp | head -4
50% of plays end in (top level)
outcome      share
(top level)    0.5
vault          0.5
$ sandbox scripts/story_gates.lua --quiet --story external_stub.ink.json --externals purse=0,5 | grep ^inside
inside        0.25
$ sandbox scripts/story_gates.lua --story external_stub.ink.json --inputs gold
sandbox: --inputs: expected NAME=VALUE,VALUE, got "gold"
...
[2]
$ sandbox scripts/story_gates.lua --quiet --story endless_hub.ink.json --work 1000000 --paths 30 2>&1 | grep sampled
sampled: 30 trials of seed 20261016; intervals are 95%

# An INCLUDE is found as on Windows, whatever its case.
$ mkdir -p case/Parts && printf 'INCLUDE parts\\One.ink\n' > case/main.ink && echo Hi > case/Parts/one.ink
$ printf '#!/bin/sh\ncat "${3%%/*}/$(cut -d" " -f2 "$3")" > seen\ncp config/ferry.ink.json "$2"\n' > tools/inklecate
$ PATH=$PWD/tools:$PATH sandbox -e 'sandbox.story.load "case/main.ink"' && cat seen # Linux only
Hi

# ink needs no space after INCLUDE.
$ printf 'INCLUDE: two.ink\n' > case/tight.ink && echo Ho > 'case/: two.ink'
$ printf '#!/bin/sh\ncat "${3%%/*}/$(cut -c8- "$3")" > seen\ncp config/ferry.ink.json "$2"\n' > tools/inklecate
$ PATH=$PWD/tools:$PATH sandbox -e 'sandbox.story.load "case/tight.ink"' && cat seen # Linux only
Ho

# A part that does not compile by itself names the file that includes it.
$ printf '#!/bin/sh\necho "ERROR: \047$3\047 line 1: no such knot"; exit 1\n' > tools/inklecate
$ PATH=$PWD/tools:$PATH sandbox scripts/story_gates.lua --story case/Parts/one.ink # Linux only
case/Parts/one.ink:1: no such knot; case/Parts/../main.ink includes this file, so give that as the story
[1]

# inkjs-compiler loses the difference between 1.0 and 1, which matters to the C# runtime.
$ mkdir js && cp tools/inklecate js/inkjs-compiler && printf '#!/bin/sh\n/bin/cp config/ferry.ink.json "$2"\n' > js/inkjs-compiler
$ printf 'Version 2.0\nVAR hp = 100.0\n' > float.ink
$ program=$(command -v sandbox); PATH=$PWD/js "$program" scripts/story_gates.lua --story float.ink --runtime csharp # Linux only
float.ink:2: inkjs-compiler writes 1.0 as 1, ...
[1]

# All three scripts take ink. There are no classic reports, and coverage stands beside the funnel.
$ sandbox scripts/story_gates.lua --quiet --strict --story config/ferry.ink.json
...
WARN at_the_wheel: unreachable-knot: unreachable knot (proved); open a way to it, or cut it
...
[3]
$ ls out | grep json
story_coverage.json
story_funnel.json
story_outcomes.json
story_ranges.json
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

# A stand-in compiler. The file's name reaches it whole, since no shell is involved.
$ mkdir tools && printf '#!/bin/sh\ncp "$3.json" "$2"\n' > tools/inklecate && chmod +x tools/inklecate
$ cp config/ferry.ink 'a $b; c.ink' && cp config/ferry.ink.json 'a $b; c.ink.json'
$ PATH=$PWD/tools:$PATH sandbox -e 'print(#sandbox.story.load("a $b; c.ink"):funnel())'
5
$ printf '#!/bin/sh\necho "ERROR: \047ferry.ink\047 line 7: no such knot"; echo ERROR: again; exit 1\n' > tools/inklecate
$ PATH=$PWD/tools:$PATH sandbox scripts/story_gates.lua --story config/ferry.ink
config/ferry.ink:7: no such knot (and 1 more error)
[1]

# A truncated export.
$ head -c 900 config/ferry.ink.json > cut.json
$ sandbox scripts/story_gates.lua --story cut.json
cut.json:1: broken JSON: ...
[1]

# Three units are enough. The cell that did it is named, and --strict fails past the tolerance.
$ head -5 config/roster.csv > old.csv
$ sed 's/^knight,620/knight,400/; s/^mage,330/mage,331/' old.csv > new.csv
$ sandbox scripts/patch.lua --old old.csv --new new.csv --quiet --strict
units.knight.hp 620 → 400 moves win.knight most: ...
...
WARN win.knight moves by -0..., most of all through units.knight.hp
...
[3]
$ grep -c 'units.knight.hp' out/patch.md
7
$ grep -c '<svg' out/patch.html
1
$ sandbox scripts/patch.lua --old old.csv --new new.csv --quiet --strict --tolerance 0.9 > /dev/null

# A unit that comes or goes is one change, and a name stays text.
$ sed 's/^mage/<b>imp/' old.csv > swapped.csv
$ sandbox scripts/patch.lua --old old.csv --new swapped.csv --quiet > /dev/null
WARN win.<b>imp is far from even
$ grep -o 'added: [^ ]*  ·  removed: [^ ]*' out/patch.html | tail -1
added: units.&lt;b&gt;imp  ·  removed: units.mage

# A new unit has its win rate, which --strict judges too. This one never loses.
$ (cat old.csv; echo 'dragon,90000,900,60,1.0,0.10,0.05') > more.csv
$ sandbox scripts/patch.lua --old old.csv --new more.csv --quiet --strict --tolerance 0.4 2>&1 | grep win.dragon
win.dragon is new, at 1.000
WARN win.dragon is far from even
$ grep 'is new' out/patch.md
win.dragon is new, at 1.000
$ sandbox scripts/patch.lua --old more.csv --new old.csv --quiet 2>&1 | grep dragon
removed: units.dragon
$ sed '3,$s/^/new_/' old.csv > others.csv
$ sandbox scripts/patch.lua --old old.csv --new others.csv
...the two versions share no unit; check --key
[1]

# A mistyped number is named by its cell, and a heading may hold a dot.
$ sed 's/^mage,330/mage,33O/' old.csv > typo.csv
$ sandbox scripts/patch.lua --old old.csv --new typo.csv 2>&1 | head -1
note: typo.csv:5: hp: "33O" is text among numbers, so it is no knob
$ for name in old swapped; do sed 's/,dodge/,dodge,Sp. Atk/; s/[0-9]$/&,5/' $name.csv > dot_$name.csv; done
$ sandbox scripts/patch.lua --old dot_old.csv --new dot_swapped.csv --quiet 2>&1 | grep '^added'
added: units.<b>imp

# Other columns, and no change at all.
$ sed 's/,dodge/,dodge,cost/; s/[0-9]$/&,5/' old.csv > wider.csv
$ sandbox scripts/patch.lua --old old.csv --new wider.csv
scripts/patch.lua:...: explain: only the new table units has "cost"; give both versions the same columns
[1]
$ sandbox scripts/patch.lua --old old.csv --new old.csv
The two versions do not differ.

# Rules that return nothing.
$ echo 'local function beats() end' > rules.lua
$ sandbox scripts/patch.lua --rules rules.lua
rules.lua: it must return function(a, b, rng)
[1]

# A workbook is studied and tuned with no Lua, and the tuned one gives the target.
$ sandbox scripts/sheet.lua --target 40 --knobs Params!B6 --quiet | tail -1
Kills per minute  game.xlsx  Params!B6   3.5 ...3.06...
$ sandbox scripts/sheet.lua --book out/game.xlsx --metric Params!B10 --out again --quiet | head -1
Hours to level 60 is 40...

# A target that is out of reach writes no workbook.
$ sandbox scripts/sheet.lua --target 40 --knobs Params!B9 --out far --quiet 2>&1 | grep WARN; ls far/*.xlsx
WARN the target is not met, so nothing is written; try --tolerance 1% or --knobs
ls: ...
[2]

$ cp config/game.xlsx mine.xlsx; sandbox scripts/sheet.lua --book mine.xlsx
sandbox: say which cell to study, as in --metric Sheet1!B10
[1]
$ sandbox scripts/sheet.lua --book mine.xlsx --metric B10
scripts/sheet.lua:...: metrics: say which sheet, as in "Params!B10"; the workbook has Params, Curve and Units
[1]

# A kill, or a disk that fills, in the middle of writing in place leaves the old file whole.
$ echo 'local book = require("sandbox").book "mine.xlsx"
> book:model({ metrics = "Params!B10" }):with({ growth = 0.1 }):write { in_place = true }' >tune.lua
$ (ulimit -f 8; sandbox tune.lua; echo "$?") 2>/dev/null | grep -c '^0$'; cmp mine.xlsx config/game.xlsx # Linux only
0
$ (ulimit -f 8; trap '' XFSZ; sandbox tune.lua); cmp mine.xlsx config/game.xlsx # Linux only
mine.xlsx: cannot write: file too large
$ sandbox tune.lua; ls mine.*; cmp -s mine.xlsx config/game.xlsx
wrote mine.xlsx
mine.xlsx
[1]

$ sandbox scripts/units.lua --quiet | grep -c 'Units!'
2

# A tolerance is a number, or a share of the target. The hours are 35.01 now.
$ for within in 3% 2%; do sandbox scripts/sheet.lua --target 36 --tolerance $within --knobs Params!B9 --quiet 2>&1 | grep -o '^met\|^closest'; done
met
closest
$ sandbox scripts/sheet.lua --target 36 --tolerance 1 --knobs Params!B9 --quiet | grep '^met'
met: Hours to level 60 is 35.01; the target is 36

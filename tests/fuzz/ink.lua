local sandbox = require "sandbox"
local support = require "tests.support"

-- The runner's instructions, so that each meets values and stacks that no compiler would give it.
local INSTRUCTIONS = [[
  ev /ev out pop ->-> ~ret du str /str nop choiceCnt turn turns readc rnd srnd visit seq thread
  done end listInt range lrnd # /# <> void + - * / % _ == > < >= <= != ! && || MIN MAX POW FLOOR
  CEILING INT FLOAT ? !? L^ LIST_MIN LIST_MAX LIST_ALL LIST_COUNT LIST_VALUE LIST_INVERT
]]

local words = {}
for word in INSTRUCTIONS:gmatch "%S+" do
  words[#words + 1] = word
end

return {
  samples = {
    "config/ferry.ink.json",
    "tests/data/ink/dice.ink.json",
    "tests/data/ink/games/game_driven.ink.json",
    "tests/data/ink/games/tagged.ink.json",
    "tests/data/ink/inklecate/number_percent.ink.json",
    "tests/data/ink/lists.ink.json",
    "tests/data/ink/threads.ink.json",
  },
  words = words,
  run = function(path, probe)
    local options =
      { budget = 4, work = 1000000, runtime = ({ "inkjs", "csharp" })[math.random(3)] }
    local content = support.read(path) -- only some samples have entries, or tags
    options.entries = content:find '"baker"' and "auto" or nil
    options.endings = content:find "ending:" and "tag" or math.random(4) == 1 and "stitch" or nil
    require "tests.support.fuzz.story"(probe.load(sandbox.story.load, path, options), probe)
  end,
}

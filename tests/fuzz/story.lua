local sandbox = require "sandbox"

return {
  samples = {
    "config/story.json",
    "tests/data/story/small.json",
    "tests/data/story/hit_but_never_open.json",
  },
  run = function(path, probe)
    local story = probe.load(sandbox.story.load, path, { budget = 4 })
    story = require "tests.support.fuzz.story"(story, probe)
    probe.call(story, "classic_gates", { paths = 20 })
    probe.call(story, "classic_bench", { paths = 20 })
  end,
}

local sandbox = require "sandbox"

local OPTIONS = {
  {},
  {},
  { skip = 1 },
  { encoding = "ISO-8859-1" },
  { encoding = "GB18030" },
  { range = "B2:D9" },
  { header = false, comments = false },
}

return {
  samples = {
    "config/boss_levels.csv",
    "config/deck.csv",
    "tests/data/fuzz/notations.csv",
    "config/cards.json",
  },
  run = function(path, probe)
    local choice = path:find "%.json$" and 1 or math.random(#OPTIONS)
    local loaded = probe.load(sandbox.load, path, OPTIONS[choice])
    if not getmetatable(loaded) or type(loaded) ~= "table" then
      return probe.call({ save = function() sandbox.save("table.json", loaded) end }, "save")
    end
    probe.call(loaded, "save", "table.csv", "table.json", "table.md")
    probe.call(loaded, "sort", loaded:names()[1])
    probe.call(loaded, "group", loaded:names()[1])
  end,
}

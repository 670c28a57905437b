local sandbox = require "sandbox"

return {
  samples = {
    "config/boss_levels.csv",
    "config/deck.csv",
    "tests/data/fuzz/notations.csv",
    "config/cards.json",
  },
  run = function(path, probe)
    local options = { {}, { skip = 1 }, { encoding = "ISO-8859-1" } }
    local choice = path:find "%.json$" and 1 or math.random(#options)
    local loaded = probe.load(sandbox.load, path, options[choice])
    if type(loaded) ~= "table" or not getmetatable(loaded) then return end
    probe.call(loaded, "save", "table.csv", "table.json", "table.md")
    probe.call(loaded, "sort", loaded:names()[1])
  end,
}

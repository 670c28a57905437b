-- How does a first-time player fare with slower reactions, and which choices at launch help?
local sandbox = require "sandbox"

local options = sandbox.options {
  level = { sandbox.config "dodge.json", "level, JSON" },
  trials = { 100, "first-time runs for each case" },
}

local level = sandbox.dodge.load(options.level):with(sandbox.overrides)
local function runs(...) return { trials = options.trials, metrics = { ... } } end

-- Names each row for a picture's legend.
local function with_style(frame)
  return frame:derive("style", function(row)
    local way = row.usesDash and "with the dash" or "on foot"
    return way .. (row.playbackSpeed < 1 and ", half speed" or "")
  end)
end

local speeds, ways = { 0.5, 1 }, { false, true }

-- With lives to spare, a run is the whole level once. Giving up would put a ceiling on the hits.
local one_pass = level:with { lives = 100000 }
local reactions = with_style(one_pass:sweep({
  reaction = { 0.15, 0.2, 0.25, 0.3, 0.4 },
  playbackSpeed = speeds,
  usesDash = ways,
}, runs("hits", "clean")))
local choices = with_style(level:sweep({
  lives = { 1, 3 },
  checkpoints = { false, true },
  playbackSpeed = speeds,
  usesDash = ways,
}, runs("hits", "deaths", "clears", "seconds")))

reactions:save("dodge_sweep.csv", "dodge_sweep.json")
choices:save("dodge_launch.csv", "dodge_launch.json")

local walking = reactions:where { playbackSpeed = 1, usesDash = false }
local quick, slow = walking[1], walking[#walking]
local finding = "On foot, a reaction of %g s costs %.1f hits a run, and one of %g s costs %.1f"
local curves = reactions:lines {
  title = finding:format(quick.reaction, quick.hits, slow.reaction, slow.hits),
  subtitle = "A run is the whole level once, with endless lives.",
  x = "reaction",
  x_label = "reaction (s)",
  y = "hits",
  by = "style",
}
curves:save("dodge_sweep.svg", "dodge_sweep.png")

local named = choices:derive("choice", function(row)
  local lives = row.lives == 1 and "1 life" or row.lives .. " lives"
  return lives .. (row.checkpoints and ", checkpoints" or ", no checkpoints")
end)
local worst = named:sort("deaths", "descending")[1]
local title = ("Deaths peak at %.1f a run: %s, %s"):format(worst.deaths, worst.choice, worst.style)
local hopeless = #named:where { clears = 0 }
if worst.deaths == 0 then title = "No run died, whatever the choices at launch" end
if hopeless > 0 then title = ("No run finishes under %d of %d choices"):format(hopeless, #named) end
local limit = ("The player gives up after %d deaths."):format(level.knobs.maxAttempts)
local bars =
  named:bars { title = title, subtitle = limit, x = "choice", y = "deaths", by = "style" }
bars:save("dodge_launch.svg", "dodge_launch.png")

print(curves.title)
print(title)
print "\nHits in one pass, by reaction"
print(reactions:pivot { rows = "reaction", columns = "style", value = "hits" })
print "\nDeaths in a run, by the choices at launch"
print(named:pivot { rows = "choice", columns = "style", value = "deaths" })

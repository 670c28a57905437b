-- What did a patch do to each unit of a table, and which cell did it?
local sandbox = require "sandbox"

local options = sandbox.options {
  old = { sandbox.config "roster.csv", "the table before the patch, CSV or a workbook" },
  new = { sandbox.config "roster_patched.csv", "the table after it" },
  key = { "id", "the column that names the units" },
  rules = { sandbox.config "duel.lua", "gives function(a, b, rng): whether unit a beats unit b" },
  tolerance = { 0.1, "warn when a win rate moves further, or a new one is further from 0.5" },
}
local beats = dofile(options.rules)
if type(beats) ~= "function" then
  error(options.rules .. ": it must return function(a, b, rng)", 0)
end

local function league_of(path)
  local units = sandbox.book(path):table { key = options.key }
  local duel = sandbox.model {
    tables = { units = units },
    knobs = { mine = { choices = units:keys() }, theirs = { choices = units:keys() } },
    run = function(knobs, rng)
      return { win = beats(knobs.units[knobs.mine], knobs.units[knobs.theirs], rng) }
    end,
  }
  return duel:league { options = "mine", against = "theirs" }
end

local old, new = league_of(options.old), league_of(options.new):with(sandbox.overrides)
local matches = { metrics = "win", trials = 400 }
local blame = old:explain(new, matches)
local cells = blame:where(function(row) return row.low > 0.005 or row.high < -0.005 end)
if #blame.totals == 0 then error("sandbox: the two versions share no unit; check --key", 0) end
if #blame == 0 then return print "The two versions do not differ." end

local picture = blame:plot { metric = blame.totals[1].metric }
print(picture.title)
print(blame.totals)
for _, unit in ipairs(blame.totals) do
  if math.abs(unit.delta) > options.tolerance then
    sandbox.warn("%s moves by %+.3f, most of all through %s", unit.metric, unit.delta, unit.cause)
  end
end

local page =
  { "What the patch does", blame.totals, picture, "Effects of over half a point:", cells }
if #blame.summary.added > 0 then
  local function is_new(row) return not blame.summary.metrics[row.metric] end
  local added = new:run(matches):where(is_new)
  for _, unit in ipairs(added) do
    local line = ("%s is new, at %.3f"):format(unit.metric, unit.mean)
    table.insert(page, 2, line)
    print(line)
    if math.abs(unit.mean - 0.5) > options.tolerance then
      sandbox.warn("%s is far from even", unit.metric)
    end
  end
end
sandbox.save("patch.html", page)
sandbox.save("patch.md", page)
blame:save("patch.csv", "patch.json")
picture:save("patch.svg", "patch.png")

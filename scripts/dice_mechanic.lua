-- Would 2d10 in place of a d20 make our checks feel different? (A made-up game.)
local sandbox = require "sandbox"

local options = sandbox.options {
  now = { "1d20", "the roll as it is, such as 4d6kh3 or 2d6!+1" },
  instead = { "2d10", "the roll to try" },
}
assert(options.now ~= options.instead, "--now and --instead are the same roll")

local check = sandbox.model {
  name = "check",
  knobs = {
    dice = { choices = { options.now, options.instead } },
    bonus = { 3, min = -20, max = 20 },
    difficulty = 12,
  },
  run = function(knobs, rng)
    local total = rng:roll(knobs.dice) + knobs.bonus
    return { total = total, success = total >= knobs.difficulty }
  end,
}
check = check:with(sandbox.overrides)
local other = check:with { dice = options.instead }

print(("From %s to %s:"):format(options.now, options.instead))
print(check:compare(other, { method = "exact", metrics = { "success", "total", "total.sd" } }))

local before = check:distribution("total", { method = "exact" })
local after = other:distribution("total", { method = "exact" })
after:save "dice_mechanic_totals.csv"
after:plot():save("dice_mechanic_totals.svg", "dice_mechanic_totals.png")

local easiest = math.min(before[1].value, after[1].value)
local hardest = math.max(before.summary.p99, after.summary.p99) + 1
local odds = check:sweep(
  { difficulty = sandbox.range(easiest, hardest), dice = { options.now, options.instead } },
  { method = "exact", metrics = { "success" } }
)
local gap, difficulty = 0, easiest
for _, row in ipairs(odds:pivot { rows = "difficulty", columns = "dice", value = "success" }) do
  local change = row[options.instead] - row[options.now]
  if math.abs(change) > math.abs(gap) + 1e-9 then
    gap, difficulty = change, row.difficulty
  end
end
local title = ("%s changes the chance of success most at difficulty %d: by %+.0f points"):format(
  options.instead,
  difficulty,
  100 * gap
)
print("\n" .. title)
odds:save "dice_mechanic.csv"
odds
  :lines({ x = "difficulty", by = "dice", format = "percent", title = title })
  :save("dice_mechanic.svg", "dice_mechanic.png")

-- Would 2d10 in place of a d20 make our checks feel different? (A made-up game.)
local sandbox = require "sandbox"

local options = sandbox.options {
  old = { "1d20", "the roll as it is, such as 4d6kh3 or 2d6!+1" },
  new = { "2d10", "the roll to try" },
}
local rolls = { options.old, options.new }

local check = sandbox.model {
  name = "check",
  knobs = { dice = { choices = rolls }, bonus = 3, difficulty = 12 },
  run = function(knobs, rng)
    local total = rng:roll(knobs.dice) + knobs.bonus
    return { total = total, success = total >= knobs.difficulty }
  end,
}
check = check:with(sandbox.overrides)
local other = check:with { dice = options.new }

local before = check:distribution("total", { method = "exact" })
local after = other:distribution("total", { method = "exact" })
after:plot():save("dice_mechanic_totals.svg", "dice_mechanic_totals.png")

local easiest = math.min(before[1].value, after[1].value)
local hardest = math.max(before.summary.p99, after.summary.p99) + 1
local cases = { difficulty = sandbox.range(easiest, hardest), dice = rolls }
local odds = check:sweep(cases, { method = "exact", metrics = { "success" } })
odds:save "dice_mechanic.csv"

local gap, difficulty = 0, easiest
for _, row in ipairs(odds:pivot { rows = "difficulty", columns = "dice", value = "success" }) do
  local change = 100 * (row[options.new] - row[options.old])
  if math.abs(change) > math.abs(gap) + 1e-9 then
    gap, difficulty = change, row.difficulty
  end
end
local finding = "%s changes the chance of success most at difficulty %d: by %+.0f points"
local title = finding:format(options.new, difficulty, gap)
print(title)
print(("\nFrom %s to %s, at difficulty %d"):format(rolls[1], rolls[2], check.knobs.difficulty))
print(check:compare(other, { method = "exact", metrics = { "success", "total", "total.sd" } }))
local chart = odds:lines { x = "difficulty", by = "dice", format = "percent", title = title }
chart:save("dice_mechanic.svg", "dice_mechanic.png")

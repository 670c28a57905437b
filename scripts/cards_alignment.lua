-- Which knob moves which part of the player's motivation, and why do some move nothing?
local sandbox = require "sandbox"

local options = sandbox.options {
  cards = { sandbox.config "cards.json", "the game, or a deck as CSV" },
  alignment = { sandbox.config "alignment.json", "working point, seeds, strategy and knobs" },
  trials = { 1000, "fights with which to check the seeds' verdicts" },
}
local fight, study = sandbox.cards.load_study(options.cards, options.alignment)
fight = fight:with(sandbox.overrides)
local steps, components = study:steps(fight), study.components

local on_seeds = fight:alignment {
  knobs = steps,
  metrics = components,
  seeds = study.seeds,
  directions = "up",
  rule = "nonzero",
}
local report, found = study:report(fight, on_seeds)
local picture = found:plot()
print(picture.title)
print(found)

for _, row in ipairs(found:where { owner = "dead" }) do
  local why = row.reason == "unread" and "this fight never reads it"
    or row.wakesAt == nil and "it is read, but has no effect anywhere in its range"
    or ("it is read, but has no effect here; it wakes at %s"):format(row.wakesAt)
  print(("%s is dead: %s"):format(row.knob, why))
end
local columns = { "knob", "step", "note" }
for _, name in ipairs(components) do
  local shared = on_seeds:where(function(row) return row.owner == "shared" and row[name] ~= 0 end)
  local why = report.v0[name] == sandbox.null and "it has no interface until allyAttack is set"
    or #shared > 0 and "it shares " .. table.concat(shared:column "knob", ", ")
    or "none of these knobs moves it"
  if #report.ownOf[name] == 0 then print(("%s cannot be moved alone: %s"):format(name, why)) end
  table.insert(columns, { ["d" .. name:gsub("^.", string.upper)] = name })
end
if report.alignmentPermille < 1000 then
  print "the remedy is a new knob or field in the game's rules; no reweighting can help"
end

-- A few seeds and one direction can mislead: 16 wins of 16 fits a true rate of 81%.
local checked = fight:alignment { knobs = steps, metrics = components, trials = options.trials }
for index, row in ipairs(checked) do
  if row.owner ~= found[index].owner then
    local message = "%s is %s on the seeds, but %s over %d trials in both directions"
    sandbox.warn(message, row.knob, found[index].owner, row.owner, options.trials)
  end
end

sandbox.save("cards_alignment.json", report)
found:select(table.unpack(columns)):save "cards_alignment.csv"
picture:save("cards_alignment.svg", "cards_alignment.png")

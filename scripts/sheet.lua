-- Which cells of a workbook matter to this one, and what is the smallest change that hits a target?
local sandbox = require "sandbox"

local options = sandbox.options {
  book = { sandbox.config "game.xlsx", "the workbook" },
  metric = { nil, "the cell to study, such as Params!B10, or its defined name" },
  target = { nil, "the value that the cell should have", type = "real" },
  tolerance = { nil, "how far from the target is close enough, such as 0.5 or 1%" },
  knobs = { nil, "the only cells that may change, such as Params!B2,Params!B3" },
  percent = { 10.0, "how far to move each cell, to see what it does" },
  in_place = { false, "write the change into the workbook itself, and not under --out" },
}
local is_example = options.book == sandbox.config "game.xlsx"
local cell = options.metric or is_example and "Params!B10"
if not cell then error("sandbox: say which cell to study, as in --metric Sheet1!B10", 0) end

local sheet = sandbox.book(options.book):model { metrics = cell, knobs = options.knobs }
sheet = sheet:with(sandbox.overrides)

local effects = sheet:effects { percent = options.percent }
local picture = effects:plot()
print(picture.title)
print(effects)
effects:save("sheet.csv", "sheet.json")
picture:save("sheet.svg", "sheet.png")

if options.target then
  local targets = { [effects.summary.metric] = options.target }
  local tolerance = tonumber(options.tolerance or "") or options.tolerance
  local answer = sheet:solve(targets, { tolerance = tolerance })
  print("\n" .. answer:about().note)
  print(answer.model:changes())
  answer.model:changes():save "sheet_changes.csv"
  if answer.summary.status == "met" then
    answer.model:write { in_place = options.in_place }
  else
    sandbox.warn "the target is not met, so nothing is written; try --tolerance 1% or --knobs"
  end
end

-- Formulas against HyperFormula (node, with the module under NODE_PATH), loading against openpyxl,
-- and rules that read a table of knobs against the same rules on plain tables.
local json = require "sandbox.base.json"
local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local workbooks = require "tests.support.workbooks"

local LEVELS, PEER_CASES, CASES = 200, 200, 20000

--- A levelling curve of 1,000 formulas. A1, its growth, feeds them all; E1 is the result. In a
--- formula, @ stands for its own row and ~ for the one above.
local function curve()
  local rows = { { 1.02, 100, 12, 3.5, ("=E%d/60"):format(LEVELS + 1) } }
  for row = 2, LEVELS + 1 do
    rows[row] = lists.map({
      row == 2 and "=$B$1*$A$1" or "=A~*$A$1+5",
      "=$C$1+A@^0.6/4",
      "=ROUNDUP(A@/B@,0)",
      "=IF(C@>50,C@/$D$1*0.9,MAX(1,C@/$D$1))",
      row == 2 and "=D@" or "=E~+D@",
    }, function(formula) return (formula:gsub("~", row - 1):gsub("@", row)) end)
  end
  return rows
end

local function race_formulas(bench)
  local measure = "sweep of 1,000 formulas, times as fast as HyperFormula"
  if select(2, bench.support.shell [[node -e 'require("hyperformula")']]) ~= 0 then
    return bench.skip(measure, "no hyperformula under NODE_PATH")
  end
  local book = sandbox.book(workbooks.file { curve() })
  local model = book:model { knobs = { growth = "A1" }, metrics = { hours = "E1" } }
  local values = lists.map(sandbox.range(1, CASES), function(case) return 1 + case / 1000000 end)
  local peer = ("node tests/bench/peers/sheet.js %s %d"):format(
    bench.support.file("sheet.json", json.encode(curve())),
    PEER_CASES
  )
  local ratio, swept, peer_sum = bench.race(
    function() return model:sweep { growth = values } end,
    peer
  )
  local sum = 0
  for _, hours in ipairs(swept:head(PEER_CASES):column "hours") do
    sum = sum + hours
  end
  assert(math.abs(sum / peer_sum - 1) < 1e-12, "HyperFormula gives other values")
  bench.report(measure, ratio * CASES, { at_least = 100 })
end

local function race_loading(bench)
  local rows = lists.map(sandbox.range(1, 100000), function(id)
    local row = { a = id, b = "unit" .. id % 5000, c = id % 977 }
    for column in ("defghij"):gmatch "." do
      row[column] = (id * column:byte()) % 10007 / (column < "g" and 1 or 100)
    end
    return row
  end)
  local path = bench.support.folder() .. "/million.xlsx"
  sandbox.frame(rows):save(path)
  local measure = "load of a million cells, times as fast as openpyxl"
  bench.python(measure, "openpyxl", "workbook.py " .. path, function(_, peer_seconds, peer_sum)
    local seconds, frame = bench.seconds(function() return sandbox.load(path) end, 3)
    assert(frame:group({}, { c = "sum" })[1].c == tonumber(peer_sum), "openpyxl reads other values")
    bench.report(measure, peer_seconds / seconds, { at_least = 5 })
  end, 2)
  local code = bench.support.quote(("sandbox.load %q"):format(path))
  bench.report(
    "load of a million cells, MB",
    bench.megabytes("./sandbox -e " .. code),
    { at_most = 300 }
  )
end

--- A duel that reads its units at every blow, and copies nothing into locals.
local function duel(units, rng)
  local a, b = units.knight, units.archer
  local left_of_a, left_of_b = a.hp, b.hp
  while left_of_a > 0 and left_of_b > 0 do
    left_of_b = left_of_b - (a.attack - b.armour) * (rng:chance(a.crit) and 2 or 1)
    left_of_a = left_of_a - (b.attack - a.armour) * (rng:chance(b.crit) and 2 or 1)
  end
  return { win = left_of_a > left_of_b }
end

local function race_tables(bench)
  local units, plain = sandbox.book("config/game.xlsx"):table { sheet = "Units", key = "id" }, {}
  for _, unit in ipairs(units:frame()) do
    plain[unit.id] = unit
  end
  local models = {
    sandbox.model { run = function(_, rng) return duel(plain, rng) end },
    sandbox.model {
      tables = { units = units },
      run = function(knobs, rng) return duel(knobs.units, rng) end,
    },
  }
  local least, wins = { math.huge, math.huge }, {}
  for turn = 1, 18 do
    local side = turn % 2 + 1
    local seconds, result = bench.seconds(
      function() return models[side]:run { trials = 100000, method = "sampled" } end,
      1
    )
    least[side], wins[side] = math.min(least[side], seconds), result[1].mean
  end
  assert(wins[1] == wins[2], "the table gives other values")
  bench.report("rules that read a table, over plain tables", least[2] / least[1], { at_most = 1.5 })
end

return function(bench)
  race_formulas(bench)
  race_loading(bench)
  race_tables(bench)
end

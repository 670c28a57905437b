-- Loading tables: a workbook of a million cells against openpyxl, and how the costs grow.
local sandbox = require "sandbox"

local PEER = "/usr/bin/python3 tests/bench/peers/workbook.py"

local function workbook(bench)
  local path = bench.support.folder() .. "/units.xlsx"
  bench.run(("%s write %s"):format(PEER, path))
  local seconds, units = bench.seconds(function() return sandbox.load(path) end, 3)
  local peer_seconds, answer = bench.peer(("%s read %s"):format(PEER, path), 2)
  local sum = 0
  for _, value in ipairs(units:column "stat11") do
    sum = sum + value
  end
  assert(#units * #units:names() == 1000000 and sum == tonumber(answer), "openpyxl differs")
  bench.report(
    "workbook of a million cells, times as fast as openpyxl",
    peer_seconds / seconds,
    { at_least = 5 }
  )
  local megabytes = bench.megabytes(("./sandbox -e 'sandbox.load %q'"):format(path))
  bench.report("workbook of a million cells, MB", megabytes, { at_most = 300 })
end

--- Makes the work of loading a table of so many columns.
local function wide_table(bench, columns)
  local names = {}
  for column = 1, columns do
    names[column] = "c" .. column
  end
  local row = ("12,"):rep(columns - 1) .. "12\n"
  local path = bench.support.file("wide.csv", table.concat(names, ",") .. "\n" .. row:rep(10))
  return function() return sandbox.load(path) end
end

--- Makes the work of flow_curve.lua on so many levels, most of them out of flow.
local function long_curve(_, count)
  local levels = {}
  for level = 1, count do
    levels[level] = 10 + level * 37 % 61
  end
  return function()
    local curve = sandbox.flow.load(levels, "config/flow.json")
    return curve:findings(), curve:trace():plot():svg()
  end
end

--- Makes the work of smoothing so many levels with peaks and a huge band.
local function wide_band(_, count)
  local levels = {}
  for level = 1, count do
    levels[level] =
      { difficulty = 10 + level * 37 % 61, intent = level % 10 == 0 and "peak" or nil }
  end
  local settings = { abilityStart = 8, lag = 3, learnBonus = 1, flowBand = 1000000 }
  return function() return sandbox.flow.load(levels, settings):smooth() end
end

return function(bench)
  workbook(bench)
  for _, growth in ipairs {
    { "load, 2,000 to 20,000 columns", wide_table, 2000, repeats = 5 },
    { "flow curve, 20,000 to 200,000 levels", long_curve, 20000, repeats = 2 },
    { "smoothing with a huge band, 200 to 2,000 levels", wide_band, 200, repeats = 1 },
  } do
    local name, make, size = table.unpack(growth)
    local function seconds(count) return (bench.seconds(make(bench, count), growth.repeats)) end
    bench.report(name .. ", times the time", seconds(10 * size) / seconds(size), { at_most = 15 })
  end
end

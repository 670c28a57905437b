-- A file holds a formula on each line. They become a sheet beside one of data.
local formulas = require "tests.support.formulas"
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.formula"
local output = require "sandbox.run.output"
local sandbox = require "sandbox"
local support = require "tests.support"
local workbooks = require "tests.support.workbooks"

local random = math.random
local FUNCTIONS = lists.join(lists.keys(native.functions), { "IF", "ROW", "COLUMNS", "SINGLE" })
local VALUES, SIGNS = {}, {}
for word in
  ([[0 1 -1 0.5 2 255 1e9 1e15 1e308 -1e308 1e-308 1e999 "" "*" "~" "名" TRUE #REF! A1 A9
  Data!A:A Data!1:1 Data!A1:XFD1048576 Data!XFD1048576 Data!Z50:Z60 Data!E2 costs {1,"a";#N/A,TRUE}
  INDEX(Data!A1:Z99,50,0) ROW(1:99) Data!B1:B3*Data!A1:C1]]):gmatch "%S+"
do
  VALUES[#VALUES + 1] = word
end
for sign in ("( ) , : ! $ ' \" [ ] { } ; % ^ & < = - # @ "):gmatch "." do
  SIGNS[#SIGNS + 1] = sign
end

local function pick(list) return list[random(#list)] end

local function any_call()
  local arguments = {}
  for index = 1, random(0, 5) do
    arguments[index] = pick(VALUES)
  end
  return ("%s(%s)"):format(pick(FUNCTIONS), table.concat(arguments, ","))
end

local function mutate(bytes)
  local function change(word)
    if random(25) > 1 then return word end
    if word:find "%($" then return pick(FUNCTIONS) .. "(" end
    return pick {
      pick(VALUES),
      pick(VALUES),
      any_call(),
      any_call(),
      word .. pick(SIGNS),
      ("("):rep(300),
    }
  end
  return (bytes:gsub("[%w_.!$:]+%(?", change))
end

return {
  samples = { "tests/data/fuzz/formulas.txt" },
  mutate = mutate,
  run = function(path, probe)
    local sheet = { name = "Formulas" }
    for line in support.read(path):gmatch "[^\n]+" do
      sheet[#sheet + 1] = { "=" .. line }
    end
    local file = path .. ".xlsx"
    output.replace(file, workbooks.bytes { formulas.data(), sheet, names = formulas.NAMES })
    local book = probe.load(sandbox.book, file)
    for row = 1, #sheet do
      local model = probe.call(book, "model", { metrics = { result = "Formulas!A" .. row } })
      if model then probe.call(probe.strain(model), "run", { trials = 3 }) end
    end
    local model = probe.call(book, "model", { knobs = { b = "Data!B1" }, metrics = "Data!B1" })
    support.with_settings({ out = path .. ".out" }, probe.call, model:with { b = 1000 }, "write")
  end,
}

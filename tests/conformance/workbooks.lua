-- Our formulas and our writer, against other people's workbooks and against LibreOffice.
local Program = require "sandbox.input.book.formula"
local Workbook = require "sandbox.input.book.workbook"
local file = require "sandbox.native.file"
local formulas = require "tests.support.formulas"
local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"
local workbooks = require "tests.support.workbooks"

local folder = os.getenv "SANDBOX_DATA" .. "/workbooks/"

local function open(path) return Workbook.open(path, support.read(path)) end

--- What is wrong with each formula that does not give its saved value; then how many there are.
local function faults(path)
  local workbook, found = open(path), {}
  local outputs = Program.formula_cells(workbook)
  local program = Program.compile(workbook, { inputs = {}, outputs = outputs, computes_all = true })
  for _, node in ipairs(program.outputs) do
    local fault, text = node.fault, node.sheet.cells:formula(node.row, node.column).text
    found[#found + 1] = fault and fault.cell == node and ("%s: %s"):format(fault.cause, text) or nil
  end
  return found, #outputs
end

describe("the formulas in the public workbooks", function()
  it("give their saved values, or are refused for a reason", function()
    local total, refused = 0, {}
    for _, name in ipairs(file.list(folder)) do
      local found, count = faults(folder .. name)
      total = total + count
      lists.append(refused, lists.map(found, function(fault) return fault:match "^[^:]*" end))
    end
    assert.is_true(total >= 269)
    table.sort(refused)
    assert.same(
      { "it intersects ranges with a space", "it links to another workbook" },
      lists.distinct(refused)
    )
  end)
end)

describe("formulas chained 100,000 deep", function()
  it("are computed within 400 MB", function()
    local rows = { { 1 } }
    for row = 2, 100001 do
      rows[row] = { { ("=A%d+1"):format(row - 1), row } }
    end
    local code = ([[local book = sandbox.book %q
      local chain = book:model { knobs = { first = "A1" }, metrics = { last = "A100001" } }
      print(chain:with({ first = 5 }):run().summary.last)]]):format(workbooks.file { rows })
    assert.same(
      { "100005\n", 0 },
      { support.shell("./sandbox --memory 400 -e " .. support.quote(code)) }
    )
  end)
end)

if select(2, support.shell "command -v soffice") ~= 0 then
  pending "LibreOffice: install libreoffice-calc"
  return
end

local profile = support.folder()

--- The files as LibreOffice saves them. It computes only the formulas that have no saved value.
local function through_libreoffice(paths)
  local out = support.folder()
  local command =
    "timeout 600 soffice -env:UserInstallation=file://%s --headless --convert-to xlsx --outdir %s %s"
  assert.equal(0, select(2, support.shell(command:format(profile, out, table.concat(paths, " ")))))
  return lists.map(paths, function(path) return out .. path:match "/[^/]*$" end)
end

local function written(model, name)
  local out = support.folder()
  support.with_settings({ out = out }, model.write, model)
  return out .. "/" .. name
end

--- The cells in which two workbooks differ, past the digits that LibreOffice saves.
local function differences(path, other_path)
  local workbook, other, found = open(path), open(other_path), {}
  for _, tab in ipairs(workbook.tabs) do
    local cells, other_cells = workbook:sheet(tab.name).cells, other:sheet(tab.name).cells
    for row, column, value, kind in cells:each() do
      local theirs, their_kind = other_cells:get(row, column)
      if kind == "boolean" and math.type(theirs) then value = value and 1 or 0 end
      local is_near = math.type(value)
        and math.type(theirs)
        and math.abs(value - theirs) <= 1e-11 * math.max(1e-2, math.abs(value))
      if not (value == theirs or is_near or kind == "error" and their_kind == "error") then
        local formula = cells:formula(row, column)
        found[#found + 1] = ("row %d: %s, not %s: %s"):format(
          row,
          value,
          theirs,
          formula and formula.text
        )
      end
    end
  end
  return found
end

describe("random formulas", function()
  local COUNT = tonumber(os.getenv "FORMULAS") or 3000
  math.randomseed(sandbox.seed or 1)
  local sheet, before, after = formulas.sheet(COUNT), formulas.data(), formulas.data()
  local old, new = table.unpack(through_libreoffice {
    workbooks.file({ before, sheet, names = formulas.NAMES }, "old.xlsx"),
    workbooks.file({ after, sheet, names = formulas.NAMES }, "new.xlsx"),
  })

  it("give the values that LibreOffice gives", function()
    local found, count = faults(old)
    assert.same({}, found)
    assert.equal(COUNT, count)
  end)

  it("follow changed inputs as LibreOffice does", function()
    local data = sandbox.book(old):table { sheet = "Data", header = false }
    local changes = {}
    for row, values in ipairs(after) do
      for column, value in pairs(values) do
        changes[("data.%d.column%d"):format(row, column)] = math.type(value) and value or nil
      end
    end
    local model = sandbox.model { tables = { data = data }, run = function() end }
    assert.same({}, differences(written(model:with(changes), "old.xlsx"), new))
    assert.is_true(#differences(old, new) > COUNT / 4)
  end)
end)

describe("a written workbook", function()
  local model = sandbox.book("config/game.xlsx"):model { metrics = { hours = "Params!B10" } }
  local tuned = written(model:with { growth = 0.1, ["Base XP"] = 150 }, "game.xlsx")
  local frame =
    sandbox.frame { { name = "=1+1", n = 0.1 }, { name = "骑士 <&> _x0041_", won = true } }
  local plain = support.file("plain.xlsx", support.saved(frame, "plain.xlsx"))
  local opened = through_libreoffice { tuned, plain }

  it("opens in LibreOffice with the values that we saved", function()
    assert.same({}, differences(tuned, opened[1]))
    assert.same({}, differences(plain, opened[2]))
    assert.is_true(#differences("config/game.xlsx", opened[1]) > 200)
  end)

  it("keeps its chart and its styles", function()
    local archive = open(opened[1]).archive
    assert.matches("Minutes per level", archive:read "xl/charts/chart1.xml")
    assert.matches("DDE8F3", archive:read "xl/styles.xml")
    assert.matches('<c r="E2" s="[1-9]', archive:read "xl/worksheets/sheet2.xml")
  end)
end)

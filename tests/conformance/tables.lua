-- Tables from two open-source games, as their makers saved them.
local levels = require "sandbox.kernels.flow.levels"
local sandbox = require "sandbox"
local support = require "tests.support"

local folder = os.getenv "SANDBOX_DATA" .. "/tables/"

describe("StarForce's asteroids: UTF-16, tabs, and the header in a # row", function()
  local path = folder .. "starforce_Asteroid.txt"

  it(
    "ask for their encoding",
    function() assert.matches("--encoding NAME", support.error_of(levels.read, path), 1, true) end
  )

  it("load as levels", function()
    local read = levels.read(path, { encoding = "UTF-16", column = "MaxHP" })
    assert.same({ 300, 200, 100 }, read.difficulties)
    assert.same({ "60000", "60001", "60002" }, read.labels)
  end)

  it(
    "load as a frame",
    function()
      assert.same({ 200, 400, 600 }, sandbox.load(path, { encoding = "UTF-16" }):column "Attack")
    end
  )
end)

describe("a Godot game's towers: Chinese labels under the header", function()
  local path = folder .. "godot_towers.csv"

  it("ask for --skip", function()
    assert.matches("--skip 1", support.error_of(levels.read, path, { column = "cost" }), 1, true)
    assert.matches("--skip 1", support.error_of(sandbox.load, path), 1, true)
  end)

  it("load as levels, with every column", function()
    local read = levels.read(path, { column = "cost", skip = 1 })
    assert.same({ 50, 80, 70 }, { table.unpack(read.difficulties, 1, 3) })
    assert.equal(22, #read.table:names())
    assert.equal(10012.5, read.table[1]["战力"])
  end)
end)

local sandbox = require "sandbox"
local support = require "tests.support"
local surface = require "tests.support.surface"

describe("the public surface", function()
  it("keeps all that each release had", function()
    local current, checked = surface.find(), 0
    for path in support.shell("ls tests/data/released/*.json"):gmatch "%S+" do
      assert.same({}, surface.lost(sandbox.load(path), current))
      checked = checked + 1
    end
    assert.is_true(checked > 0)
  end)

  it("may grow, but not shrink or change a number", function()
    local released = { flags = { "--seed" }, report = { "win=12ab", "turns=77c0" } }
    local current = { flags = { "--seed", "--new" }, report = { "win=99ff" } }
    assert.same({ "report: win=12ab", "report: turns=77c0" }, surface.lost(released, current))
  end)
end)

local Run = require "sandbox.run"
local sandbox = require "sandbox"
local support = require "tests.support"

local die = sandbox.model {
  knobs = { sides = 6 },
  run = function(knobs, rng) return { roll = rng:int(1, knobs.sides) } end,
}

local function new_run(seed, sides)
  local lines = {}
  local settings = { seed = seed, set = { sides = sides }, out = support.folder(), quiet = true }
  return Run.new(settings, { line = function(line) lines[#lines + 1] = line end }), lines
end

local function roll_and_save()
  local result = die:with(sandbox.overrides):run()
  result:save "rolls.json"
  return result[1].mean
end

describe("a run", function()
  it("sees nothing of another in the same process", function()
    local first, first_lines = new_run(1, 4)
    local second, second_lines = new_run(2, 100)
    local table_path = support.file("t.csv", "a\n1\n")

    local first_mean = first:call(roll_and_save)
    first:call(sandbox.warn, "only the first")
    first:call(sandbox.load, table_path)
    assert.equal("sides", second.overrides:untaken())
    assert.is_nil(first.overrides:untaken())
    local second_mean = second:call(roll_and_save)

    assert.equal(die:with({ sides = 4 }):run({ seed = 1 })[1].mean, first_mean)
    assert.equal(die:with({ sides = 100 }):run({ seed = 2 })[1].mean, second_mean)
    assert.equal(first_mean, first:call(roll_and_save))
    assert.same({ 1, { "WARN only the first" } }, { first.warnings, first_lines })
    assert.same({ 0, {} }, { second.warnings, second_lines })
    assert.same({ { [table_path] = true }, {} }, { first.files_read, second.files_read })
    for run, seed in pairs { [first] = 1, [second] = 2 } do
      local path = run.settings.out .. "/rolls.json"
      assert.same({ [path] = true }, run.files_saved)
      assert.equal(seed, sandbox.load(path).summary.seed)
    end
  end)

  it("keeps its own place in math.random", function()
    local function draw() return math.random(1 << 40) end
    local alone, interleaved, other = new_run(7), new_run(7), new_run(8)
    local expected = { alone:call(draw), alone:call(draw) }
    local first = interleaved:call(draw)
    assert.are_not.equal(first, other:call(draw))
    assert.same(expected, { first, interleaved:call(draw) })
  end)

  it("gives way to the outer one after an error", function()
    local outer = Run.current()
    assert.has_error(function() new_run(1):call(error, "stop") end)
    assert.equal(outer, Run.current())
  end)
end)

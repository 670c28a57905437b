local Workers = require "sandbox.native.workers"
local sandbox = require "sandbox"
local support = require "tests.support"

local process = require "sandbox.native.process"

---Sweeps 40 cases that take long enough for workers to start. Gives what each returned, how many
---ran in a worker, and the lines printed.
local function sweep(jobs, rules)
  local model = sandbox.model {
    knobs = { k = 1 },
    run = function(knobs, rng)
      process.sleep(Workers.start_seconds / 2)
      return { x = rules(knobs.k, rng), away = knobs.k > 1 and Workers.is_worker() and 1 or 0 }
    end,
  }
  local lines, frame = support.with_settings(
    { jobs = jobs, quiet = false },
    support.warnings_of,
    function() return model:sweep({ k = sandbox.range(1, 40) }, { trials = 1 }) end
  )
  return frame:column "x", #frame:where(function(row) return row.away == 1 end), lines
end

describe("workers on Windows", function()
  it("get closures, coroutines, and the models and tables that C holds", function()
    local story = sandbox.story.load "config/ferry.ink.json"
    local curve = sandbox.flow.load "config/levels.csv"
    local double = coroutine.wrap(function(k)
      while true do
        k = coroutine.yield(2 * k)
      end
    end)
    local function rules(k, rng)
      local hoard = ("x"):rep(3 << 20) -- so that the heap grows there
      local told = story:run({ trials = 5, method = "sampled" })[1].mean
      return double(k)
        + told
        + curve:with({ lag = k }):trace().summary.flowCount
        + rng:float()
        + #hoard
    end
    local alone, shared, away = sweep(1, rules), sweep(3, rules)
    assert.same(alone, shared)
    assert.is_true(away > 30)
  end)

  it("leave a save and a picture to the main process, once", function()
    local _, away, lines = sweep(2, function(k)
      if k == 30 then sandbox.frame({ { x = 1, y = 1 } }):lines():save "第三十.png" end
      return k
    end)
    assert.is_true(away > 20)
    assert.equal(1, #lines)
    assert.matches("^wrote .*第三十.png$", lines[1])
  end)

  it("are not started while a file is open, which is said once", function()
    local log <close> = assert(io.open(support.file("log", ""), "w"))
    local function rules(k) return log:write(k) and k end
    local _, away, lines = sweep(2, rules)
    assert.equal(0, away)
    assert.equal(1, #lines)
    assert.matches("^running on one core: the script holds a file open", lines[1])
  end)

  it("are started once a forgotten file has been collected", function()
    collectgarbage "stop"
    io.open("README.md"):read()
    local _, away = sweep(2, function(k) return k end)
    collectgarbage "restart"
    assert.is_true(away > 30)
  end)

  it("that die are an error", function()
    local function rules(k) return k == 30 and Workers.is_worker() and os.exit(3) or k end
    assert.matches("a worker process died", support.error_of(sweep, 2, rules))
  end)

  it("print what one job prints", function()
    local code = support.quote [[print "begin"
      sandbox.model({ knobs = { k = 1 }, run = function(knobs)
        require("sandbox.native.process").sleep(0.02)
        if knobs.k == 30 then print "thirty" end
        return { x = knobs.k }
      end }):sweep { k = sandbox.range(1, 40) }]]
    assert.same({ "begin\nthirty\n", 0 }, { support.shell("./sandbox --jobs 2 -e " .. code) })
  end)
end)

-- For each finding, a level that raises it and one that just does not.
local levels = require "tests.support.dodge"
local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"

local function found(code, hazards, more)
  return levels.load(hazards, more):findings():where { code = code }
end

local function bomb(more)
  return lists.merge({ at = 2, warn = 1, lasts = 0.5, radius = 3, from = { 16, 9 } }, more)
end

local function shot(stage, at, more)
  local plain = { pattern = "shot", stage = stage, at = at, radius = 0.5, velocity = { 8, 0 } }
  return bomb(lists.merge(plain, more))
end

describe("dodge findings", function()
  it("unavoidable", function()
    local shut = found("unavoidable", levels.wall(0.25))
    assert.equal(1, #shut)
    assert.matches("the dash finds one$", shut[1].message)
    assert.same({ 1, 0 }, { shut.summary.walkHits, shut.summary.dashHits })
    assert.equal(0, #found("unavoidable", levels.wall(0.4)))
    local flood = { bomb { radius = 30, lasts = 0.6 } }
    assert.matches("the dash finds none either$", found("unavoidable", flood)[1].message)
  end)

  it("tight-gap", function()
    for _, case in ipairs { { 0.6, 5 }, { 0.6, 5.025 }, { 0.4, 7.01 }, { 0.5, 0 } } do
      local tight = found("tight-gap", levels.wall(case[1], case[2]))
      assert.equal(1, #tight)
      assert.near(case[1] - 0.3, tight[1].clearance, 0.011)
      assert.near(case[2] + case[1] / 2, tight[1].y, 0.05)
    end
    for _, case in ipairs { { 0.7, 5.025 }, { 0.7, 0 }, { 1, 5 }, { 0.25, 5 } } do
      assert.equal(0, #found("tight-gap", levels.wall(case[1], case[2])))
    end
  end)

  it("tight-gap, in a thin wall, at an edge and between bullets", function()
    local function widths(hazards, start)
      local more = { arena = { 6, 5 }, start = start, duration = 3, memorise = true }
      return found("tight-gap", hazards, more):column "width"
    end
    local function rising(x, shape)
      return lists.merge({ at = 1, lasts = 1.2, from = { x, 6 }, velocity = { 0, -6 } }, shape)
    end
    local function plank(left, right, thickness)
      return rising((left + right) / 2, { box = { right - left, thickness } })
    end
    local function bullets(x, shift)
      return rising(x, { radius = 0.5, ["repeat"] = { count = 8, shift = { shift, 0 } } })
    end
    for _, gap in ipairs { 0.4, 0.6, 0.7 } do
      local expected = { gap < 0.7 and gap or nil }
      assert.same(expected, widths { plank(0, 2, 0.05), plank(2 + gap, 6, 0.05) })
      assert.same(expected, widths { plank(gap, 6, 0.05) })
      assert.same(expected, widths({ plank(0, 6 - gap, 1) }, { 1.452, 2 }))
      assert.same(expected, widths { bullets(2, -0.5), bullets(3 + gap, 0.5) })
    end
  end)

  it("tight-gap, before and after a hit that cannot be avoided", function()
    local first, last = levels.wall(0.5, 5, 1, 20), levels.wall(0.6, 9, 6, 20)
    local tight =
      found("tight-gap", lists.join(first, levels.flashes(1, 0, 4), last), { duration = 9 })
    assert.same({ 0.5, 0.6 }, tight:column "width")
  end)

  it("short-warning", function()
    -- 15 ticks to react, and 13 to run 3.15 units, of which the last is the tick of the blast.
    local short = found("short-warning", { bomb { warn = 26 / 60 } })
    assert.equal("raise its warn to 0.45 s", short[1].remedy)
    assert.equal(0, #found("short-warning", { bomb { warn = 0.45 } }))
    local from_afar = bomb { warn = 0, lasts = 3, from = { -12, 9 }, velocity = { 15, 0 } }
    assert.equal(0, #found("short-warning", { from_afar }))
  end)

  it("grace-trap", function()
    assert.same({ 2.25 }, found("grace-trap", levels.flashes(2, 1.25)):column "time")
    assert.equal(0, #found("grace-trap", levels.flashes(2, 1.25 + 1 / 60)))
  end)

  it("memorisation", function()
    assert.same({ 2 }, found("memorisation", { bomb { warn = 0 } }):column "time")
    assert.equal(0, #found("memorisation", { bomb { warn = 0 } }, { memorise = true }))
    assert.equal(0, #found("memorisation", { bomb { warn = 0.5 } }))
    assert.equal(0, #found("memorisation", levels.wall(0.25)))
  end)

  it("untaught", function()
    assert.equal(1, #found("untaught", { shot("teach", 3), shot("test", 2) }))
    assert.equal(0, #found("untaught", { shot("test", 3), shot("teach", 2) }))
    assert.matches("is not safe", found("untaught", { shot("teach", 2, { warn = 0 }) })[1].message)
  end)

  it("double-twist", function()
    local function twisted(more)
      return found("double-twist", { shot("teach", 1), shot("twist", 3, more) })
    end
    assert.matches("speed and direction", twisted({ velocity = { 0, 9 } })[1].message)
    assert.matches("count and size", twisted({ radius = 1, ["repeat"] = { count = 2 } })[1].message)
    assert.equal(0, #twisted { velocity = { 0, 8 } })
  end)

  it("crowded", function()
    local function second_at(at)
      return { shot("teach", 0.5), shot("teach", at, { pattern = "雨" }) }
    end
    assert.equal(1, #found("crowded", second_at(5.5)))
    assert.equal(0, #found("crowded", second_at(5.52)))
  end)

  it("length", function()
    local function long(duration, checkpoints)
      return #found(
        "length",
        {},
        { arena = { 2, 2 }, duration = duration, checkpoints = checkpoints }
      )
    end
    assert.same({ 1, 0 }, { long(120.1, { 45, 90 }), long(120, { 90, 45 }) })
    assert.same({ 1, 0 }, { long(45.1), long(45) })
  end)

  it("dash-chain", function()
    assert.equal(1, #found("dash-chain", {}, { player = {} }))
    assert.equal(0, #found("dash-chain", {}, { player = { dashRecharge = 0.32 } }))
  end)

  it("draw a timeline of as many runs as were asked for, even when there are none", function()
    local findings = levels.load({}):findings { trials = 7 }
    assert.equal("A clean route exists on foot; no findings", findings:plot().title)
    assert.matches("7 trials of seed 1 each way", findings:plot()._figure.note)
  end)

  it("say what is sampled, and play memorisation's runs from the seeds given", function()
    local Study, level, played =
      require "sandbox.kernels.dodge.study", levels.load { bomb { warn = 0 } }, {}
    local hits = Study.hits
    finally(function() Study.hits = hits end)
    function Study.hits(plan)
      played[#played + 1] = ("%d/%d"):format(plan.seed, plan.first_trial)
      return hits(plan)
    end
    local summary = level:findings({ seeds = { 7, 9 } }).summary
    assert.same({ "7/1", "9/1", "7/2" }, lists.first(played, 3))
    assert.same({ "sampled", 2 }, { summary.method, summary.trials })
    assert.equal(5, level:findings({ seed = 5 }).summary.seed)
  end)

  it("are the example's two flaws", function()
    local findings = sandbox.dodge.load("config/dodge.json"):findings()
    assert.same({ "short-warning", "tight-gap" }, findings:column "code")
  end)
end)

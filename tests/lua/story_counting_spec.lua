local sandbox = require "sandbox"
local stories = require "tests.support.stories"
local support = require "tests.support"

local ALL = { "outcome", "taken", "seen", "final", "shape", "steps", "gatesHit" }

local function each_story(count, step_cap, body)
  for seed = 1, count do
    local file = stories.generate(seed, step_cap)
    local story = sandbox.story.load(file)
    local has_gates = #story.definition.data.gates > 0
    local metrics = has_gates and { "hit", "visited", "open", table.unpack(ALL) } or ALL
    body(story, metrics, file, "story " .. seed)
  end
end

local function case(name) return sandbox.story.load("tests/data/story/" .. name .. ".json") end

describe("exact counting", function()
  it("gives the known outcomes of a story with loops", function()
    local outcomes = case("small"):outcomes()
    local expected = sandbox.load("tests/data/story/small_outcomes.expected.json").rows
    assert.equal("exact", outcomes.summary.method)
    assert.equal(#expected, #outcomes)
    for index, row in ipairs(expected) do
      assert.equal(row.outcome, outcomes[index].outcome)
      assert.near(row.share, outcomes[index].share, 1e-11)
    end
  end)

  it("equals a sum over every path, in every metric", function()
    each_story(40, 6, function(story, metrics, file, name)
      local run, sums, gates = story:run { metrics = metrics, method = "exact" }, {}, story:funnel()
      local names = run:column "metric"
      stories.each_path(file, function(play, _, chance)
        play.gatesHit = 0
        for index, gate in ipairs(story.definition.data.gates) do
          local is_hit = play["peak " .. gates[index].var] >= gates[index].n
          play["hit." .. gate.name], play.gatesHit =
            is_hit and 1 or 0, play.gatesHit + (is_hit and 1 or 0)
        end
        for _, metric in ipairs(names) do
          sums[metric] = (sums[metric] or 0) + chance * (play[metric] or 0)
        end
      end)
      for _, metric in ipairs(names) do
        assert(math.abs(sums[metric] - run.summary[metric]) < 1e-10, name .. ": " .. metric)
      end
    end)
  end)

  it("agrees with sampling, as often as 95% intervals should", function()
    local inside, count = 0, 0
    each_story(25, 64, function(story, metrics, _, name)
      for _, player in ipairs { "uniform", "court.a" } do
        local options = { metrics = { "value.a[4]", table.unpack(metrics) }, trials = 1000 }
        local exact = story:with({ player = player }):run(options).summary
        options.method, options.seed = "sampled", count
        for _, row in ipairs(story:with({ player = player }):run(options)) do
          local error, margin = math.abs(row.mean - exact[row.metric]), row.high - row.low
          -- Trials that are all alike give no interval, and may have missed 1 play in 100.
          assert(error <= (margin > 0 and 1.5 * margin or 1), name .. ": " .. row.metric)
          if row.low < row.mean and row.mean < row.high and row.mean ~= exact[row.metric] then
            count = count + 1
            inside = inside
              + (row.low <= exact[row.metric] and exact[row.metric] <= row.high and 1 or 0)
          end
        end
      end
    end)
    assert.is_true(count > 1000)
    assert.near(0.95, inside / count, 0.025)
  end)

  it("merges values that no later test can tell apart", function()
    local file = { state = { vars = {} }, dialogue = {} }
    for index = 1, 40 do -- 2^40 states, unless each variable is forgotten after its test
      local name, after = "v" .. index, "t" .. index
      file.state.vars[name] = 0
      file.dialogue[2 * index - 1] = {
        id = "n" .. index,
        choices = {
          { id = "up", effects = { { "aff", name, 9 } }, ["goto"] = after },
          { id = "stay", ["goto"] = after },
        },
      }
      local test = { id = "on", when = { "aff", name, ">=", 5 }, ["goto"] = "n" .. index + 1 }
      file.dialogue[2 * index] =
        { id = after, choices = { test, { id = "off", ["goto"] = test["goto"] } } }
    end
    file.dialogue[81], file.stepCap = { id = "n41", ending = "end" }, 80
    local funnel = sandbox.story.load(file, { budget = 1 }):funnel { method = "exact" }
    assert.same(
      { site = "t40/on", var = "v40", n = 5, hit = 0.5, visited = 1, open = 0.5, taken = 0.25 },
      funnel[40]
    )
  end)

  it("falls back to sampling beyond its budget, and says so", function()
    local story = sandbox.story.load("tests/data/story/story.json", { budget = 1 })
    local why = "its states do not fit in the budget of 1 MiB (the option budget)"
    for _, method in ipairs { "outcomes", "funnel", "effects", "witnesses", "ranges", "shapes" } do
      local frame = story[method](story, { trials = 100 })
      support.assert_holds({ method = "sampled", fallback = why, trials = 100 }, frame.summary)
      assert.matches(why, tostring(frame), 1, true)
    end
    assert.equal(
      "story cannot be counted exactly: " .. why,
      support.error_of(story.outcomes, story, { method = "exact" })
    )
  end)
end)

describe("the tuned walks", function()
  local function rows(story, metrics)
    return support.saved(story:sample { metrics = metrics, trials = 150 }, "rows.csv")
  end

  it("equal the plain one, trial by trial", function()
    for seed = 1, 60 do
      local file, weights = stories.generate(seed, 12), {}
      for _, node in ipairs(file.dialogue) do
        for _, choice in ipairs(node.choices or {}) do
          weights[node.id .. "/" .. choice.id] = choice.weight or 1
        end
      end
      local story = sandbox.story.load(
        file,
        { players = { plain = function(choice) return weights[choice.site] end } }
      )
      for _, metrics in ipairs { { "outcome", "steps" }, ALL } do
        assert.equal(rows(story:with { player = "plain" }, metrics), rows(story, metrics))
      end
    end
  end)

  it("count the classic way as the plain rules do", function()
    each_story(60, 9, function(story, _, file, name)
      local plays = stories.classic_paths(file, 77, 40)
      for _, gate in ipairs(story:classic_gates({ paths = 40, seed = 77 }).gate_hits) do
        local hits = 0
        for _, play in ipairs(plays) do
          hits = hits + (play["peak " .. gate.var] >= gate.n and 1 or 0)
        end
        assert.equal(hits, gate.hit_paths, name)
      end
    end)
  end)
end)

describe("a witness", function()
  local function assert_replays(story, witness, name)
    local play = story:play(witness.path).summary
    local claim = { outcome = play.outcome, ["dead end"] = play.deadEnd }
    for _, gate in ipairs(play.gatesOpened) do
      if gate == witness.name then claim.gate = gate end
    end
    assert.equal(witness.name, claim[witness.kind], name)
    assert.equal(witness.steps, play.steps, name)
  end

  it("replays to what it claims, whether counted or sampled", function()
    local kinds = {}
    each_story(60, 64, function(story, _, _, name)
      for _, method in ipairs { "exact", "sampled" } do
        for _, witness in ipairs(story:witnesses { method = method, trials = 50 }) do
          if witness.steps then
            kinds[witness.kind] = true
            assert_replays(story, witness, name)
          end
        end
      end
    end)
    assert.same({ outcome = true, gate = true, ["dead end"] = true }, kinds)
  end)

  it("is a shortest path, and exists for every outcome that can happen", function()
    each_story(40, 6, function(story, _, file, name)
      local fewest, found = {}, {}
      stories.each_path(
        file,
        function(play, outcome) fewest[outcome] = math.min(fewest[outcome] or 99, play.steps) end
      )
      fewest["(step cap)"] = nil
      for _, witness in ipairs(story:witnesses():where { kind = "outcome" }) do
        found[witness.name] = witness.steps
      end
      assert.same(fewest, found, name)
    end)
  end)
end)

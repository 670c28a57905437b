-- Small games made at random, against a solver that tries every way to play them.
local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"

local GAMES, SAMPLED_GAMES = 300, 40

--- A state is a list of equally likely situations. Each has a player and options, and an option is
--- a list of equally likely outcomes: a state to go to, or an ending's score, and some gold.
local function make_rules(seed)
  math.randomseed(seed)
  local size, players = math.random(1, 4), math.random(1, 2)
  local scores_on_the_way = seed % 3 == 0 -- then every option may end, so that none runs away
  local function some(most, make) return lists.map(sandbox.range(1, math.random(most)), make) end
  local function outcome(_, position)
    local ends = math.random(4) == 1 or (scores_on_the_way and position == 1)
    return {
      to = not ends and math.random(size) or nil,
      score = (ends or scores_on_the_way) and math.random(-2, 2) or 0,
      gold = math.random(0, 2),
    }
  end
  local function situation()
    return {
      player = math.random(players),
      options = some(2, function() return some(2, outcome) end),
    }
  end
  local states = lists.map(sandbox.range(1, size), function() return some(2, situation) end)
  local endless = ({ 0, 0.5, -3, 3, -1 })[math.random(5)]
  return { states = states, players = players, endless = endless, sign = seed % 2 * 2 - 1 }
end

local function as_game(rules)
  return sandbox.game {
    players = rules.players,
    payoff = "score",
    better = rules.sign > 0 and "higher" or "lower",
    endless = rules.endless,
    step_cap = 400,
    start = function() return { at = 1 } end,
    step = function(state, _, rng, play)
      local situation = rng:pick(rules.states[state.at])
      local outcome = rng:pick(play:choose(situation.options, situation.player))
      if outcome.gold > 0 then play:add("gold", outcome.gold) end
      if not outcome.to then return { score = outcome.score } end
      if outcome.score ~= 0 then play:add("score", outcome.score) end
      state.at = outcome.to
    end,
  }
end

--- Each state's outcomes with their chances, when `picks` has an option for some situations and
--- the others are played at random.
local function chain_of(rules, picks)
  return lists.map(rules.states, function(situations)
    local ways = {}
    for _, situation in ipairs(situations) do
      local options = picks[situation] and { picks[situation] } or situation.options
      for _, option in ipairs(options) do
        for _, outcome in ipairs(option) do
          ways[#ways + 1] = { outcome = outcome, chance = 1 / #situations / #options / #option }
        end
      end
    end
    return ways
  end)
end

--- From each state, the mean sum of `gain`, which counts as 0 once a play can no longer end.
local function gather(chain, gain)
  local size, can_end, rows = #chain, {}, {}
  for _ = 1, size do
    for state, ways in ipairs(chain) do
      can_end[state] = lists.find(
        ways,
        function(way) return can_end[way.outcome.to] or not way.outcome.to end
      )
    end
  end
  for state, ways in ipairs(chain) do
    local row = { 0, 0, 0, 0, 0 }
    row[state] = 1
    for _, way in ipairs(can_end[state] and ways or {}) do
      local to = way.outcome.to
      if to then row[to] = row[to] - way.chance end
      row[5] = row[5] + way.chance * gain(way.outcome)
    end
    rows[state] = row
  end
  for pivot = 1, size do
    for other = 1, size do
      local factor = other ~= pivot and rows[other][pivot] / rows[pivot][pivot] or 0
      for column = 1, 5 do
        rows[other][column] = rows[other][column] - factor * rows[pivot][column]
      end
    end
  end
  return lists.map(rows, function(row, state) return row[5] / row[state] end)
end

local function payoff_of(rules, picks)
  local function gain(outcome) return outcome.score - (outcome.to and 0 or rules.endless) end
  return gather(chain_of(rules, picks), gain)[1] + rules.endless
end

--- The payoff when these players, in this order, each try all their ways to play.
local function brute_force(rules, players)
  local situations, picks = {}, {}
  for _, player in ipairs(players) do
    local function is_theirs(situation) return situation.player == player end
    lists.append(situations, lists.filter(lists.join(table.unpack(rules.states)), is_theirs))
  end
  local function try(position)
    local situation = situations[position]
    if not situation then return payoff_of(rules, picks) end
    local sign, best = situation.player == 1 and rules.sign or -rules.sign, -math.huge
    for _, option in ipairs(situation.options) do
      picks[situation] = option
      best = math.max(best, sign * try(position + 1))
    end
    return sign * best
  end
  return try(1)
end

local function at_random(rules)
  return { player1 = "random", player2 = rules.players == 2 and "random" or nil }
end

local function quietly(model, options)
  return select(2, support.warnings_of(model.run, model, options))
end

describe("a game made at random", function()
  it("has the value that trying every strategy gives", function()
    local stalled = 0
    for seed = 1, GAMES do
      local rules = make_rules(seed)
      local game = as_game(rules)
      local summary = quietly(game).summary
      assert.equal("exact", summary.method)
      assert.near(brute_force(rules, { 1, 2 }), summary.score, 1e-10, "seed " .. seed)
      stalled = stalled + (summary.unfinished > 0 and summary.unfinished < 1 and 1 or 0)
      local reply = quietly(game:with { player1 = "random" }).summary
      assert.near(brute_force(rules, { 2 }), reply.score, 1e-10, "the reply, seed " .. seed)
    end
    assert.is_true(stalled > GAMES / 50)
  end)

  it("has the totals that its equations give, over the plays that end", function()
    for seed = 1, GAMES do
      local rules = make_rules(seed)
      local summary, chain =
        quietly(as_game(rules):with(at_random(rules))).summary, chain_of(rules, {})
      local ends = gather(chain, function(outcome) return outcome.to and 0 or 1 end)
      local function mean(amount)
        return gather(chain, function(outcome) return amount(outcome) * (ends[outcome.to] or 1) end)[1]
          / ends[1]
      end
      assert.near(1 - ends[1], summary.unfinished, 1e-12, "seed " .. seed)
      if ends[1] > 0 then
        assert.near(mean(function() return 1 end), summary.steps, 1e-9, "seed " .. seed)
        assert.near(mean(function(outcome) return outcome.gold end), summary.gold or 0, 1e-9)
      end
    end
  end)

  it("is sampled within its intervals", function()
    local held, count = 0, 0
    for seed = 1, SAMPLED_GAMES do
      local rules = make_rules(seed)
      local game = as_game(rules):with(seed % 4 < 2 and at_random(rules) or {})
      local exact = quietly(game).summary
      for _, row in ipairs(quietly(game, { method = "sampled", trials = 400, seed = seed })) do
        local truth = exact[row.metric]
        if row.low and row.low < row.high then
          count = count + 1
          held = held + (row.low - 1e-9 <= truth and truth <= row.high + 1e-9 and 1 or 0)
          assert.near(truth, row.mean, 1.25 * (row.high - row.low), row.metric .. ", seed " .. seed)
        end
      end
    end
    assert.is_true(count > 2 * SAMPLED_GAMES)
    assert.is_true(held / count > 0.95 - 3 * math.sqrt(0.95 * 0.05 / count))
  end)
end)

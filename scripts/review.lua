-- Which of the game's goals are met, and what should change for those that are not?
-- The game and its goals are made up. With --strict, a missed goal exits 3.
local sandbox = require "sandbox"

local options = sandbox.options { trials = { 1000, "for each sampled goal that gives no count" } }

local config, set = sandbox.config, sandbox.overrides
local curve = sandbox.flow.load(config "levels.json", config "flow.json"):with(set)
local story = sandbox.story.load(config "story.json"):with(set)
local fight = sandbox.cards.load(config "cards.json"):with(set)
local level = sandbox.dodge.load(config "dodge.json"):with(set)
local rewards = sandbox.rewards.load(config "rewards.json"):with(set)
local economy = sandbox.economy.load(config "economy.json"):with(set)

-- stylua: ignore
local goals = {
  { "a steady challenge", model = curve, metric = "flowPermille", min = 700,
    knobs = { "difficulty" }, checks = "difficulty curve" },
  { "the secret ending is rare, not hidden", model = story, metric = "outcome.whistleblower",
    min = 0.05, max = 0.15, knobs = { "gate" } },
  { "the boss is beatable, barely", model = fight, metric = "win", min = 0.4, max = 0.6,
    knobs = { "playerHp", "enemyHp", "enemyAttack" }, checks = "balance" },
  { "a newcomer clears the dodge level", model = level, metric = "clears", min = 0.9,
    knobs = { "lives", "grace", "dashRecharge" }, checks = "first-time experience", trials = 200 },
  { "a chest within 40 actions for 99 in 100", model = rewards.chest, metric = "p99", max = 40,
    checks = "reward timing" },
  { "even the unlucky find a pearl", model = rewards.pearl, metric = "p95", max = 60,
    checks = "reward timing" },
  { "the first workshop comes early", model = economy, metric = "sessionsTo.workshop", max = 3 },
  { "gems keep their worth", model = economy, metric = "ratio.gems", min = 0.9, max = 1.3,
    knobs = { "costume", "quests", "event" }, checks = "balance", trials = 200 },
}

local review = sandbox.review {
  title = "Merge Island",
  goals = goals,
  trials = options.trials,
  models = rewards, -- their findings count too, with or without a goal
  loop = {
    input = { 16, "drag one item onto another" },
    process = { 34, "they merge" },
    feedback = { 80, "a flash and a chime" },
    reward = { 400, "coins fly to the purse" },
  },
  pictures = { curve:trace():plot(), rewards:waits():plot(), economy:balances():plot() },
}

print(review)
review:save("review.html", "review.json")

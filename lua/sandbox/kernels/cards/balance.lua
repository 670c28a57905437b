-- Balance: enemies that put a deck to the test, and what each card is worth against them.
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.cards.knobs"
local plot = require "sandbox.kernels.cards.picture"

local Frame, engine, lists, sides = kit.Frame, kit.engine, kit.lists, kit.sides

local balance = {}

local EVEN = { win = { min = 0.45, max = 0.75 } }
local TUNING_TRIALS = 100

---The value of an enemy's knob that makes the most even fight.
---@param model Model
---@param name "enemyHp"|"enemyAttack"
---@param most integer
---@param sampling Options
---@return integer
local function even_value(model, name, most, sampling)
  local range = { min = 1, max = math.min(most, knobs.LARGEST) }
  return model:solve(EVEN, lists.merge(sampling, { knobs = { [name] = range } }))[1].to
end

---Where every strategy wins, or none does, nothing tells them apart. So each made-up enemy is tuned
---until mostDamage wins a little over half of its fights.
---@param model CardsModel
---@param options? Options
---@return Frame
function balance.enemies(model, options)
  local sampling = engine.sampling(options, {}, TUNING_TRIALS)
  model = model:with { strategy = "mostDamage" }
  local hp, attack, player_hp = model.knobs.enemyHp, model.knobs.enemyAttack, model.knobs.playerHp
  local function even_attack(enemy_hp)
    return even_value(model:with { enemyHp = enemy_hp }, "enemyAttack", 2 * player_hp, sampling)
  end
  local tank_hp = even_value(model, "enemyHp", math.max(20 * hp, 1000), sampling)
  local frail_hp = (hp + 1) // 2
  local all = {
    { name = "as designed", enemyHp = hp, enemyAttack = attack },
    { name = "tank", enemyHp = tank_hp, enemyAttack = attack },
    { name = "brute", enemyHp = hp, enemyAttack = even_attack(hp) },
    { name = "glass cannon", enemyHp = frail_hp, enemyAttack = even_attack(frail_hp) },
  }
  local note = "all but the first are made up, and tuned towards an even fight for mostDamage"
  local names = { "name", "enemyHp", "enemyAttack" }
  return Frame.from_rows(names, all, { note = note })
end

---@class cards.Match
---@field against any the enemy's label
---@field model CardsModel that enemy, met with the strategy that wins most often

---@param model CardsModel
---@param against any as for `dominance`
---@param payoffs Frame of `dominance` among the strategies against them
---@return cards.Match[]
function balance.best_matches(model, against, payoffs)
  local enemies = sides.against(model, against)
  return lists.map(enemies.labels, function(label, index)
    local best = payoffs:where({ against = label }):sort("mean", "descending")[1].option
    return { against = label, model = model:with(enemies.changes[index]):with { strategy = best } }
  end)
end

---@param matches cards.Match[]
---@param options Options
---@return Frame
function balance.ban_each(matches, options)
  local ids, rows, about = matches[1].model.definition.data.description.ids, {}, nil
  local bans = lists.map(ids, function(id) return id .. ".allowed" end)
  for _, match in ipairs(matches) do
    local asked = lists.merge(options, { knobs = bans, directions = "down", metrics = "win" })
    local moves = match.model:perturb(asked)
    local strategy = match.model.knobs.strategy
    for index, id in ipairs(ids) do
      local names = { card = id, against = match.against, strategy = strategy }
      rows[#rows + 1] = lists.merge(moves[index], names)
    end
    about = engine.about_of(moves, { plot = plot })
  end
  local names = { "card", "against", "strategy", "base", "result", "delta", "low", "high" }
  return Frame.from_rows(names, rows, about)
end

---@param model CardsModel
---@param options Options?
---@return Frame
function balance.restricted_play(model, options)
  options = engine.sampling(options, { "against" })
  local payoffs = model:dominance(lists.merge(options, { options = "strategy", metric = "win" }))
  local sampling = lists.merge(options)
  sampling.against = nil
  return balance.ban_each(balance.best_matches(model, options.against, payoffs), sampling)
end

return balance

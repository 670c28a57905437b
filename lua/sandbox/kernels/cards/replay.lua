-- One fight, turn by turn.
local kit = require "sandbox.kit"
local native = require "sandbox.native.cards"

local Frame, Model, engine, fail, lists = kit.Frame, kit.Model, kit.engine, kit.fail, kit.lists
local sample = kit.sample

local NAMES = { "turn", "hand", "plays", "dealt", "block", "ally", "taken", "enemyHp", "playerHp" }

---@param turns table[] gains a row for each turn
---@return cards.Watcher
local function recorder(turns)
  local opening, latest, plays
  return function(event, fight, card)
    if event == "dealt" then
      opening, latest, plays = fight, fight, {}
    elseif event == "played" then
      latest, plays[#plays + 1] = fight, card
    else
      turns[#turns + 1] = {
        turn = fight.turn,
        hand = table.concat(lists.pluck(opening.hand, "id"), ", "),
        plays = table.concat(plays, ", "),
        dealt = opening.enemyHp - latest.enemyHp,
        block = fight.block,
        ally = latest.enemyHp - fight.enemyHp,
        taken = opening.playerHp - fight.playerHp,
        enemyHp = fight.enemyHp,
        playerHp = fight.playerHp,
      }
    end
  end
end

---The model with a kernel that tells of its fights, and plays each only once.
---@param model Model
---@param watch cards.Watcher
---@return Model
local function watched(model, watch)
  local kernel = native.kernel(lists.merge(model.definition.data.description, { watch = watch }))
  return Model.redefine(model, { kernel = kernel, calls_lua = false })
end

---@param model Model
---@param last table the last turn
---@return string
local function ending(model, last)
  return last.enemyHp == 0 and "won"
    or last.playerHp == 0 and "lost at 0 health"
    or last.turn == model.knobs.turnLimit and "lost at the turn limit"
    or "lost as the pattern ran out"
end

---@param model Model
---@param options? { seed: integer?, trial: integer? }
---@return Frame
return function(model, options)
  options = fail.check_options(options, { "seed", "trial" })
  local trial, turns = fail.check_whole("trial", options.trial or 1, 1, 1 << 52), {}
  local seed = engine.seed(options)
  local summary =
    sample(watched(model, recorder(turns)), { seed = seed, first = trial, trials = 1 })[1]
  summary.seed, summary.ending = seed, ending(model, turns[#turns])
  local finding = ("%s %s on turn %d"):format(model.knobs.strategy, summary.ending, #turns)
  local source = ("trial %d of seed %d"):format(trial, seed)
  local function plot(frame, given)
    local chart = { x = "turn", y = { "playerHp", "enemyHp" }, y_label = "health after the turn" }
    return frame:lines(lists.merge(chart, { title = given.title or finding, subtitle = source }))
  end
  local about = { summary = summary, note = ("%s (%s)"):format(finding, source), plot = plot }
  return Frame.from_rows(NAMES, turns, about)
end

-- `game:advise`: what each option is worth at the first choice from a state.
local draws = require "sandbox.kernels.game.draws"
local kit = require "sandbox.kit"
local learner = require "sandbox.kernels.game.learner"
local record = require "sandbox.kernels.game.record"
local seats = require "sandbox.kernels.game.seats"
local words = require "sandbox.kernels.game.words"

local fail, lists = kit.fail, kit.lists

local NAMES = { "option", "value", "best" }
local PLAYS_TO_A_CHOICE, MOST_ROUNDS, NEGLIGIBLE = 200, 100000, 1e-15
local ASK_ABOUT_ONE = "to ask about one fall of them, give its values, as in { draws = { 5 } }"

---@param played game.Record
---@return game.Option?
local function first_taken(played)
  local last = played.steps[#played.steps]
  return last and last.taken[1]
end

---The player who chooses first, and a trial in which they do.
---@param model Model
---@param seed integer
---@return integer? player
---@return integer? trial
---@return boolean? has_draws whether some come before the choice in that trial
local function first_chooser(model, seed)
  local at_random, has_drawn = draws.watch(model:with(seats.all(model.definition.data, "random")))
  for trial = 1, PLAYS_TO_A_CHOICE do
    local taken = first_taken(record(at_random, { seed = seed, first = trial }, first_taken))
    if taken then return taken.player, trial, has_drawn() end
  end
end

---The choices that plays from the start come to first, each with its chance.
---@param native NativeGame
---@return { look: game.Look, chance: number }[]
local function first_choices(native)
  local found, front = {}, { 1.0 }
  for _ = 1, MOST_ROUNDS do
    local following = {}
    for number, chance in pairs(front) do
      local look = native:look_at(number)
      found[#found + 1] = look.pick and { look = look, chance = chance }
      for _, way in ipairs(not look.pick and chance > NEGLIGIBLE and look or {}) do
        if way.to then following[way.to] = (following[way.to] or 0) + chance * way.probability end
      end
    end
    if not next(following) then break end
    front = following
  end
  return found
end

---@param session game.Session
---@param player integer
---@return table[] rows
---@return boolean has_draws whether the values are means over the draws before the choice
local function exact_rows(session, player)
  local rows, by_option, choices = {}, {}, first_choices(session.native)
  for _, choice in ipairs(choices) do
    for position, way in ipairs(choice.look) do
      local option = session.option_at[way.option]
      if option.player ~= player then break end
      local row = by_option[option] or { option = option.name, sum = 0, offered = 0, taken = 0 }
      if not by_option[option] then
        by_option[option], rows[#rows + 1] = row, row
      end
      local payoff = way.runaway == 0 and way.payoff or way.runaway * math.huge
      row.sum, row.offered = row.sum + choice.chance * payoff, row.offered + choice.chance
      row.taken = row.taken + (position == choice.look.pick and choice.chance or 0)
    end
  end
  local best = lists.best(rows, function(row) return row.taken end)
  for _, row in ipairs(rows) do
    local value = session.case.map.sign * row.sum / row.offered + 0.0
    row.value, row.best = math.abs(value) < math.huge and value or nil, row == best
  end
  return rows, #choices > 1
end

---@param game game.Rules
---@param player integer
---@return string
local function meaning(game, player)
  local wish = game.payoff.signs[player] > 0 and "high" or "low"
  local format = "value is the mean of %s after each option of player %d, who wants it %s"
  return format:format(game.payoff.names[player], player, wish)
end

---@param model Model
---@param player integer
---@return Frame
local function by_counting(model, player)
  local seated = model:with { [seats.knob(player)] = "best" }
  return learner.watch(seated, { method = "exact" }, { name = "advise" }, function(session, _, plan)
    local rows, has_draws = exact_rows(session, player)
    local note = meaning(session.game, player)
    if has_draws then
      note = note
        .. "\ndraws come first: values are means over them, and best is the option most "
        .. "often best\n"
        .. ASK_ABOUT_ONE
    end
    local about = kit.engine.about(plan, { summary = { player = player }, note = note })
    return words.frame(NAMES, rows, about)
  end)
end

---@param model Model
---@param player integer
---@param options Options
---@param has_draws boolean? before the choice
---@return Frame
local function by_search(model, player, options, has_draws)
  local game = model.definition.data
  local seated = model:with { [seats.knob(player)] = "search" }
  local thought = record(seated, options, function(played) return played.thought end).thought
  if not thought then fail.call "advise: no play from that state had more than one option" end
  ---@cast thought game.Thought
  local rows = lists.map(
    thought.options,
    function(option, index)
      return {
        option = words.option(option),
        value = thought.values[index],
        best = index == thought.pick,
      }
    end
  )
  local format = "%s\nby search, with %s of seed %d: rough values, for ranking the options"
  if has_draws then
    format = format
      .. "\ndraws come first: values are for the way they fell in one play\n"
      .. ASK_ABOUT_ONE
  end
  local playouts = kit.text.count(model.knobs.thinking, "playout")
  return words.frame(NAMES, rows, {
    summary = { method = "search", player = player, seed = options.seed },
    note = format:format(meaning(game, player), playouts, options.seed),
  })
end

---@param model Model
---@param state table?
---@param options { draws: any[]?, seed: integer? }?
---@return Frame
return function(model, state, options)
  options = fail.check_options(options, { "draws", "seed" })
  local game, seed, given = model.definition.data, kit.engine.seed(options), options.draws
  if given ~= nil and (type(given) ~= "table" or #given ~= #lists.keys(given)) then
    fail.expected("draws", "a list with a value for each draw, such as { 5 }", given)
  end
  if game.players == 0 then fail.call("advise: %s has no players", model.name) end
  if type(state or {}) ~= "table" then fail.expected("advise", "a state, as a table", state) end
  kit.engine.check_knobs(model)
  if state then model = learner.variant(model, { start = function() return state end }) end
  if given then model = draws.fix(model, given) end
  local player, trial, has_draws = first_chooser(model, seed)
  if not player then
    local format = "advise: none of %d plays from that state came to a choice; if only rare draws "
      .. "lead to one, give their values, as in { draws = { 5 } }"
    fail.call(format, PLAYS_TO_A_CHOICE)
  end
  ---@cast player integer
  if seats.first(seats.read(game, model.knobs), "search") then
    return by_search(model, player, { seed = seed, first = trial }, has_draws)
  end
  return by_counting(model, player)
end

-- Plays that are in no result. They look at the rules before long work rests on them.
local kit = require "sandbox.kit"
local watch_outside = require "sandbox.kernels.game.outside"
local words = require "sandbox.kernels.game.words"

local fail, lists, text = kit.fail, kit.lists, kit.text

local rehearsal = {}

local STEPS_CHECKED, PLAYS_TO_END, TRIES_TO_GO_ON, STATES_COMPARED = 64, 20, 100, 50

---@param outcome string|table
---@return string|false
local function state_in(outcome) return type(outcome) == "string" and outcome end

---Plays some steps, and then the same ones backwards. Anything kept outside the state shows.
---@param session game.Session
function rehearsal.check_memory(session)
  local game, native = session.game, session.native
  local strategies = lists.map(
    lists.keys(game.strategies),
    function(name) return game.strategies[name] end
  )
  local function spell(outcome) return state_in(outcome) or kit.inspect(outcome) end
  local state, steps = native:rehearse(0), {}
  local changed = watch_outside(lists.join({ game.author }, strategies))
  while state and #steps < STEPS_CHECKED do
    local outcome = native:rehearse(#steps + 1, state)
    steps[#steps + 1], state = { from = state, to = spell(outcome) }, state_in(outcome)
  end
  local names = changed()
  for seed = #steps, 1, -1 do
    if spell(native:rehearse(seed, steps[seed].from)) ~= steps[seed].to then
      session.refusals.refuse_memory(names)
    end
  end
  local done = session:done_in_run()
  if #names == 0 or done.changes_outside then return end
  done.changes_outside = true
  kit.log.warn(
    "%s: the rules change %s, outside the state. If play depends on that, the results are wrong; "
      .. "put it in the table that start returns",
    fail.place_of(game.author),
    text.list(names, 4)
  )
end

---The result of some play that ends, if one is found.
---@param session game.Session
---@return table?
function rehearsal.find_ending(session)
  local native, cap = session.native, session.game.step_cap
  for play = 1, PLAYS_TO_END do
    local outcome = native:rehearse(play << 32)
    for step = 1, cap do
      outcome = native:rehearse((play << 32) + step, outcome --[[@as string]])
      if type(outcome) == "table" then return outcome end
    end
  end
end

---Follows a play that avoids every ending. If it never meets a state twice, the states are endless
---or far too many, and counting would only find that out by filling the budget.
---@param session game.Session
---@return string? field the one that varies most, if so
function rehearsal.find_endless(session)
  local native, cap = session.native, session.game.step_cap
  local state, seed, seen, kept = native:rehearse(0), 0, {}, {}
  local room, stride = session.game.budget // 16, cap // STATES_COMPARED + 1
  for step = 1, cap do
    if not state or seen[state] then return nil end
    seen[state], room = true, room - #state
    if step % stride == 0 or room < 0 then kept[#kept + 1] = state end
    if room < 0 then break end
    local from, last = state, seed + TRIES_TO_GO_ON
    repeat
      seed = seed + 1
      state = state_in(native:rehearse(seed, from))
    until state or seed == last
  end
  if not state then return nil end
  return words.most_varied(lists.map(kept, function(bytes) return native:decode(bytes) end))
end

return rehearsal

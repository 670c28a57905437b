-- A game within one experiment: it gives the kernel of plain rules a trial to run, or a count.
local Map = require "sandbox.kernels.game.map"
local Native = require "sandbox.native.game"
local Payoff = require "sandbox.kernels.game.payoff"
local kit = require "sandbox.kit"
local make_refusals = require "sandbox.kernels.game.refusals"
local rehearsal = require "sandbox.kernels.game.rehearsal"
local seats = require "sandbox.kernels.game.seats"
local words = require "sandbox.kernels.game.words"

local fail, lists, text = kit.fail, kit.lists, kit.text

---What is known of the knobs that were last played.
---@class game.Case
---@field knobs table<string, any>
---@field seats game.Seat[]
---@field best integer? the first player who is "best"
---@field search integer? likewise
---@field endings table[]? some results with which plays end
---@field map game.Map?
---@field why string? that there is no map
---@field outcomes game.Outcomes?
---@field is_ready boolean? false if the checks of the case failed

---An option of a player, in a game that is watched. It has a counter, and then one for `taken`.
---@class game.Option
---@field player integer
---@field name string|number
---@field counter integer

---@class Run
---@field games table<function, table<string, true>>? see `Session:done_in_run`

---@class game.Session
---@field game game.Rules
---@field native NativeGame
---@field refusals table<string, function>
---@field names string[] of the counters: `steps`, and what `play:add` has met
---@field counters table<string, integer>
---@field options game.Option[] in the order met
---@field option_at table<integer, game.Option> by counter
---@field case game.Case
---@field collector any the mode to go back to, after a long count
local Session = {}
Session.__index = Session

---@param self game.Session
---@param payoff_counters table<integer, integer> by player
local function count_names(self, payoff_counters)
  local function add(counters, name)
    if name == "unfinished" or (name == "steps" and #self.names > 0) then
      fail.call("play:add: every game counts %s by itself; use another name", name)
    end
    self.names[#self.names + 1], self.counters[name] = name, #self.names + 1
    for player, wanted in ipairs(self.game.payoff.names) do
      if wanted == name then payoff_counters[player] = #self.names end
    end
    if name ~= "steps" then counters[name] = #self.names end
    return #self.names
  end
  local counters = setmetatable({}, { __index = add })
  add(counters, "steps")
  return counters
end

---For each player, a table that gives any option its counter.
---@param self game.Session
---@param counters table<string, integer>
---@return table[]
local function count_options(self, counters)
  return lists.map(self.game.payoff.names, function(_, player)
    local function add(known, value)
      local name = words.option(value)
      local counter = counters[("offered %d %s"):format(player, name)]
      if not self.option_at[counter] then
        assert(counters[("taken %d %s"):format(player, name)] == counter + 1)
        self.option_at[counter] = { player = player, name = name, counter = counter }
        self.options[#self.options + 1] = self.option_at[counter]
      end
      if type(value) ~= "table" then known[value] = counter end
      return counter
    end
    return setmetatable({}, { __index = add })
  end)
end

---@param game game.Rules
---@return game.Session
function Session.new(game)
  local self = { game = game, names = {}, counters = {}, options = {}, option_at = {} }
  self.refusals = make_refusals(game)
  setmetatable(self, Session)
  local payoff_counters = {}
  local counters = count_names(self, payoff_counters)
  local hooks = lists.merge(self.refusals, game.observer and game.observer(self))
  self.native = Native.new(lists.merge(hooks, {
    start = game.start,
    step = game.step,
    players = game.players,
    budget = game.budget,
    step_cap = game.step_cap,
    is_watched = game.is_watched,
    is_observed = game.observer ~= nil,
    names = self.names,
    counters = counters,
    payoff_counters = payoff_counters,
    offers = count_options(self, counters),
    prepare = function(knobs) self:prepare(knobs) end,
    unfinished = function(added) return self:capped(added) end,
    payoffs = function(result) return self:payoffs(result) end,
    on_progress = function(states) self:on_long_count(states) end,
    refuse_answer = function(...) self:refuse_answer(...) end,
  }))
  return self
end

---Steps make only short-lived tables, so a long count is quicker with the generational collector.
---@param states integer so far
function Session:on_long_count(states)
  self.collector = self.collector or collectgarbage "generational"
  local so_far = text.count(states, "state")
  kit.Progress.open_ended(("counting %s: %s so far"):format(self.game.name, so_far))
end

---@param answer any
---@param options any[]
---@param player integer
function Session:refuse_answer(answer, options, player)
  local seat = self.case.seats[player]
  fail.input(
    fail.place_of(seat.strategy --[[@as function]]),
    "the strategy %s returned %s; expected one of its options: %s",
    seat.name,
    text.describe(answer),
    text.list(lists.map(options, words.value), 8, "or")
  )
end

---@param result table
---@param name string a payoff's
---@return number
function Session:amount(result, name)
  local amount = Payoff.read(result, name)
  if amount or self.counters[name] then return amount or 0 end
  local own = lists.merge(result)
  own.steps, own.unfinished = nil, nil
  local format = "step ended the game with %s, which has no number or boolean for the payoff %s"
  return self.refusals.refuse(format, words.value(own), name)
end

---Each player's payoff from a playout.
---@param result table
---@return number ...
function Session:payoffs(result)
  local amounts = {}
  for player, name in ipairs(self.game.payoff.names) do
    amounts[player] = result.unfinished and (result[name] or 0) + self:endless()
      or self:amount(result, name)
  end
  return table.unpack(amounts)
end

---The checks and warnings that these rules have had, so that a run has each once.
---@return table<string, true>
function Session:done_in_run()
  local run, step = kit.Run.current(), self.game.author
  run.games = run.games or {}
  run.games[step] = run.games[step] or {}
  return run.games[step]
end

---@param sentence string says how it is known
function Session:warn_never_ends(sentence)
  local done = self:done_in_run()
  if done.never_ends then return end
  done.never_ends = true
  local place = fail.place_of(self.game.author)
  kit.log.warn("%s: %s; step must return the metrics to end the game", place, sentence)
end

---Some results with which plays end.
---@return table[]
function Session:endings()
  local case = self.case
  case.endings = case.endings or { rehearsal.find_ending(self) }
  return case.endings
end

---What a play that never ends gets.
---@return number
function Session:endless() return self.game.payoff:when_endless(self:endings()) end

---The metrics of a play that never ends.
---@param added table<string, number> what it had added up
---@return table
function Session:unfinished(added)
  local result = { unfinished = true }
  for _, name in ipairs(self.game.payoff.names) do
    local example = self.counters[name] and { [name] = 0 } or self:endings()[1] or {}
    Payoff.write(result, name, (added[name] or 0) + self:endless(), example)
  end
  return result
end

---@param knobs table<string, any>
---@return game.Case
function Session:enter(knobs)
  if not self.native:enter(knobs) and self.case.is_ready then return self.case end
  local game = self.game
  local all = seats.read(game, knobs)
  local case = { seats = all, best = seats.first(all, "best"), search = seats.first(all, "search") }
  self.case, case.knobs = case, knobs
  local conflict = seats.conflict(game, all)
  if conflict then fail.call("%s: %s", game.name, conflict) end
  self.native:forget()
  self.native:seat(all, case.search and knobs.thinking)
  local done, cast = self:done_in_run(), table.concat(lists.pluck(all, "name"), " ")
  if not done[cast] then rehearsal.check_memory(self) end
  done[cast] = true
  if case.search and #self:endings() == 0 then
    local format = "no play at random ended in %s (the option step_cap), so search has nothing "
      .. "to go by; step must return the metrics to end the game"
    self.refusals.refuse(format, text.count(game.step_cap, "step"))
  end
  case.is_ready = true
  return case
end

---The case's map, solved. Best play cannot do without.
---@return game.Map?
function Session:map()
  local case = self.case
  if not (case.map or case.why) then
    case.map, case.why = Map.make(self)
  end
  if case.why and case.best then
    local format = 'best play cannot be counted: %s. To play it by tree search, set %s to "search"'
    local knobs = lists.keys(seats.all(self.game, "search"))
    self.refusals.refuse(format, case.why, text.list(knobs))
  end
  return case.map
end

---Before the trials of a case.
---@param knobs table<string, any>
function Session:prepare(knobs)
  if self:enter(knobs).best then self:map() end
end

---The metrics of a sampled play that met the step cap.
---@param added table<string, number>
---@return table
function Session:capped(added)
  if #self:endings() == 0 then
    local cap = text.count(self.game.step_cap, "step")
    self:warn_never_ends(("no play that was tried ended in %s (the option step_cap)"):format(cap))
  end
  return self:unfinished(added)
end

---All the results of the case, each with its chance; or nil and why it must be sampled.
---@param knobs table<string, any>
---@param is_spread fun(name: string): any whether more than a metric's mean is wanted
---@return game.Outcomes?
---@return string?
function Session:count(knobs, is_spread)
  local case = self:enter(knobs)
  if case.search then return nil, "search plays by sampling" end
  if case.outcomes and not lists.find(case.outcomes.means, is_spread) then return case.outcomes end
  local map = self:map()
  if not map then return nil, case.why end
  local outcomes, why = map:outcomes(is_spread)
  case.outcomes = outcomes
  if outcomes and map.is_large and not self.game.is_watched then case.map = map:close() end
  return outcomes, why
end

return Session

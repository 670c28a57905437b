-- The map of one case of a game: every state, with best play solved and every play followed.
local Payoff = require "sandbox.kernels.game.payoff"
local kit = require "sandbox.kit"
local rehearsal = require "sandbox.kernels.game.rehearsal"
local words = require "sandbox.kernels.game.words"

local fail, lists, text = kit.fail, kit.lists, kit.text

---@class game.Map
---@field session game.Session
---@field native NativeGame
---@field is_large boolean? whether its memory should be given back soon
---@field endings table[] each distinct result
---@field unexplored number the most that one step leaves out
---@field payoff string? the metric that it is solved for
---@field sign integer 1 if the first side wants that high
---@field worth game.Worth of the start, for the first side
---@field chances number[] of each ending
---@field sums number[] for each counter, what the plays that end add to it
---@field trap integer? a state in a loop that some plays never leave
local Map = {}
Map.__index = Map

---@class game.Outcomes
---@field results table[] each holds some of the metrics
---@field chances number[]
---@field means string[] the metrics of which they give only the mean
---@field unexplored number

local STATES_COMPARED, MOST_STEPS_SHOWN = 400, 6
local LEAST_CHANCE = 1e-15
local LARGE_BYTES = 32 << 20
local UNCOUNTABLE = "the draw at %s has no list of ways to fall; in place of rng:float, rng:normal "
  .. "or math.random(), use rng:chance, int, roll or weighted"
local USE_ADD = "; if it only keeps count, count with play:add"

-- Lua does not know how much these hold, and would let several pile up.
local large = setmetatable({}, { __mode = "k" })

---@param session game.Session
---@return string
local function most_varied(session)
  local count, states = session.native:size(), {}
  for number = 1, count, count // STATES_COMPARED + 1 do
    states[#states + 1] = session.native:look_at(number).state
  end
  return words.most_varied(states)
end

---@param session game.Session
---@param field string
---@return string
local function too_deep(session, field)
  local format = "the step at %s keeps changing %s, so a play can meet new states for more than %s "
    .. "(the option step_cap)"
  local place = kit.paths.name(fail.place_of(session.game.author))
  return format:format(place, field, text.count(session.game.step_cap, "step")) .. USE_ADD
end

---@param session game.Session
---@param problem game.Problem?
---@return string
local function explain(session, problem)
  local budget = ("the budget of %s MiB"):format(text.count(session.game.budget >> 20))
  if problem == "deep" then return too_deep(session, most_varied(session)) end
  if problem == "slow" then
    return ("it takes more work than %s allows (the option budget)"):format(budget)
  elseif problem == "wide" then
    return "one step can fall in more than 2,000,000 ways, or make more than 200 choices; "
      .. "return from step more often, or roll dice together with rng:roll or rng:dice"
  end
  local format = "its states do not fit in %s (the option budget), and %s varies most"
  return format:format(budget, most_varied(session)) .. USE_ADD
end

---@param session game.Session
---@return table[]? endings
---@return any unexplored or why there is no map
local function explore(session)
  local native = session.native
  local endless = rehearsal.find_endless(session)
  if endless then return nil, too_deep(session, endless) end
  if next(large) then collectgarbage() end
  local failure, found = fail.try(function() return { native:explore() } end)
  if session.collector then collectgarbage(session.collector) end
  session.collector = nil
  if failure and not native:met_uncountable() then failure:raise() end
  if failure then return nil, UNCOUNTABLE:format(kit.paths.name(failure.place or "it")) end
  large[native] = select(2, native:size()) > LARGE_BYTES or nil
  return found[1], found[1] and found[2] or explain(session, found[2])
end

---@param session game.Session
---@return game.Map?
---@return string? why not
function Map.make(session)
  local self = setmetatable({ session = session, native = session.native }, Map)
  local endings, unexplored = explore(session)
  local why = unexplored
  if endings then
    self.endings, self.unexplored, session.case.endings = endings, unexplored, endings
    self.is_large, why = large[self.native], self:settle()
  end
  if not why then return self end
  self:close()
  return nil, why
end

function Map:close()
  self.native:forget()
  large[self.native] = nil
end

---What each ending gives a metric.
---@param name string
---@param is_needed boolean? whether every ending must give it
---@return number[]
function Map:amounts(name, is_needed)
  return lists.map(
    self.endings,
    function(result)
      return is_needed and self.session:amount(result, name) or Payoff.read(result, name) or 0
    end
  )
end

---Finds best play for the payoff, with one option banned or none.
---@param banned? game.Option
---@return game.Worth?
---@return game.Problem?
function Map:solve(banned)
  local session, name = self.session, self.payoff
  local amounts = name and self:amounts(name, session.case.best ~= nil) or {}
  local counter, endless = session.counters[name], session:endless()
  return self.native:solve(amounts, counter, self.sign, endless, banned and banned.counter)
end

---Solves the map and follows its plays.
---@return string? why it could not
function Map:settle()
  local session, payoff = self.session, self.session.game.payoff
  local side = not payoff.is_contest and session.case.best or 1
  self.payoff, self.sign = payoff.names[side], payoff.signs[side] or 1
  local worth, problem = self:solve()
  if not worth then return explain(session, problem) end
  local chances, sums, trap = self.native:follow()
  if not chances then return explain(session, sums) end
  self.worth, self.chances, self.sums, self.trap = worth, chances, sums, trap
  if trap and self:way_on(trap).runaway ~= 0 then self:refuse_runaway() end
  if #self.endings == 0 then session:warn_never_ends "no play can ever end" end
end

---The way that is picked from a state, or else the most likely one.
---@param number integer
---@return game.Way
---@return game.Look
function Map:way_on(number)
  local look = self.native:look_at(number)
  return look[look.pick] or lists.best(look, function(way) return way.probability end), look
end

---The steps of a loop that plays never leave.
---@param trap integer
---@return string
function Map:describe_loop(trap)
  local parts, seen, number = {}, {}, trap
  while number and not seen[number] do
    local way, look = self:way_on(number)
    local option = self.session.option_at[way.option]
    parts[#parts + 1] = look.state and words.value(look.state)
    parts[#parts + 1] = option and ("player %d takes %s"):format(option.player, option.name)
    seen[number], number = true, way.to
  end
  local shown = table.concat(lists.first(parts, 2 * MOST_STEPS_SHOWN), " > ")
  return shown .. (#parts > 2 * MOST_STEPS_SHOWN and " > ..." or " > and again")
end

---Only a map that is watched knows its options by name, so that is the one to say it.
function Map:refuse_runaway()
  local session, trap = self.session, self.trap --[[@as integer]]
  if session.case.best and not session.game.is_watched then
    self:close()
    local watched = session.new(lists.merge(session.game, { is_watched = true }))
    watched:enter(session.case.knobs)
    watched:map()
  end
  local direction = self:way_on(trap).runaway * self.sign > 0 and "rises" or "falls"
  local format = "the payoff %s %s without limit in a loop: %s; give the loop a cost or an end"
  session.refusals.refuse(format, self.payoff, direction, self:describe_loop(trap))
end

---The mean of a metric that plays add to.
---@param name string
---@param finished number the chance that a play ends
---@return number?
function Map:mean(name, finished)
  if name == self.payoff then return self.sign * self.worth.payoff + 0.0 end
  local sum = self.sums[self.session.counters[name]] or 0
  for ending, result in ipairs(self.endings) do
    local own = result[name] ~= nil and self.session.refusals.sum(result[name], 0, name) or 0
    sum = sum + self.chances[ending] * own
  end
  return finished > 0 and sum / finished or nil
end

---@param is_spread fun(name: string): any whether more than a metric's mean is wanted
---@return game.Outcomes?
---@return string? why not
function Map:outcomes(is_spread)
  local session, results, chances, finished = self.session, {}, {}, 0
  local function add(result, chance)
    if chance > 0 then
      results[#results + 1], chances[#chances + 1] = result, chance
    end
  end
  local function without_totals(result)
    local own = {}
    for name, value in next, result do
      if not session.counters[name] then own[name] = value end
    end
    return own
  end
  for ending, result in ipairs(self.endings) do
    if result.unfinished ~= nil then session.refusals.sum(result.unfinished, 0, "unfinished") end
    add(without_totals(result), self.chances[ending])
    finished = finished + self.chances[ending]
  end
  add({ unfinished = false }, finished)
  if self.trap then add(without_totals(session:unfinished {}), self.worth.unfinished) end

  local unexplored = self.unexplored * (1 + self.worth.steps)
  for counter, name in ipairs(session.names) do
    ---@type number[]?, any, number
    local values, shares, left_out = { self:mean(name, finished) }, { 1 }, 0
    if is_spread(name) then
      local sign = name == self.payoff and self.sign or nil
      values, shares, left_out = self.native:spread(self:amounts(name), counter, sign)
      if not values then return nil, ("%s has too many totals to follow"):format(name) end
    end
    unexplored = unexplored + left_out
    for index, value in ipairs(values or {}) do
      local is_cut_short = left_out > 0 and shares[index] < LEAST_CHANCE
      unexplored = unexplored + (is_cut_short and shares[index] or 0)
      if not is_cut_short then add({ [name] = value }, shares[index]) end
    end
  end
  local means = lists.filter(session.names, function(name) return not is_spread(name) end)
  return { results = results, chances = chances, means = means, unexplored = unexplored }
end

return Map

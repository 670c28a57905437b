-- What is wrong with a game, when every seat is played as well as it can be.
local kit = require "sandbox.kit"
local learner = require "sandbox.kernels.game.learner"
local seats = require "sandbox.kernels.game.seats"

local lists, text = kit.lists, kit.text

local finding = kit.findings.maker {
  ["never-worth-taking"] = {
    "no variety",
    "make it stronger or cheaper, or cut it, unless it is there as a forced move",
  },
  ["seat-advantage"] = { "frustrating", "give the others a head start, which solve can find" },
  ["luck-over-skill"] = {
    "boring",
    "let choices change more, or let players see luck before they choose",
  },
  ["stall"] = { "frustrating", "give the loop a cost, or limit the turns" },
}

local EVEN = 0.02 -- of a share; any other payoff is scaled by twice its standard deviation
local LEAST_SKILL = 0.05 -- likewise
local ROUNDING_ERROR = 1e-9

---@class game.Inquiry
---@field game game.Rules
---@field model Model with the strongest player in every seat
---@field strongest "best"|"search"
---@field options Options
---@field even number
---@field found Finding[]
---@field estimates table<string, Estimate> of that model
---@field is_share boolean
---@field has_both_signs boolean whether the payoff can be above 0 and below it

---@param inquiry game.Inquiry
---@param ... string a finding's code, place and message
local function report(inquiry, ...) table.insert(inquiry.found, finding(...)) end

---@param inquiry game.Inquiry
---@param value any a number
---@return string
local function spell(inquiry, value)
  return inquiry.is_share and ("%.1f%%"):format(100 * value) or text.number(value)
end

---@param inquiry game.Inquiry
---@param session game.Session
local function find_useless(inquiry, session)
  local useless = lists.map(
    session.native:find_useless(),
    function(counter) return session.option_at[counter] end
  )
  for _, same in ipairs(lists.group(useless, function(option) return option.name end)) do
    local players = lists.pluck(same, "player")
    table.sort(players)
    local whose = #players < inquiry.game.players and " to player " .. text.list(players) or ""
    local message = ("wherever the choice matters%s, another option is better"):format(whose)
    report(inquiry, "never-worth-taking", tostring(same[1].name), message)
  end
end

---A player can stall if they could reach a loop that never ends, were that all they wanted.
---@param inquiry game.Inquiry
---@param map game.Map
local function find_stalls(inquiry, map)
  local game, usual = inquiry.game, text.percent(map.worth.unfinished)
  for player = 1, math.max(game.players, 1) do
    local worth = map.native:solve({}, nil, 1, player == 1 and 1 or -1)
    local trap = worth and select(3, map.native:follow())
    if worth and trap and worth.unfinished > ROUNDING_ERROR then
      local where, message = game.name, text.percent(worth.unfinished) .. " of plays go on for ever"
      if game.players > 0 then
        where = seats.knob(player)
        message = ("player %d can make %s (%s do under best play)"):format(player, message, usual)
      end
      return report(inquiry, "stall", where, message .. ": " .. map:describe_loop(trap))
    end
  end
end

---@param inquiry game.Inquiry
---@param session game.Session
local function inspect(inquiry, session)
  local map, unfinished = session.case.map, inquiry.estimates.unfinished.mean or 0
  if map and inquiry.game.players > 0 then find_useless(inquiry, session) end
  if map then return find_stalls(inquiry, map) end
  if unfinished == 0 then return end
  local cap = text.count(inquiry.game.step_cap, "step")
  local message = ("%s of the sampled plays had not ended after %s"):format(
    text.percent(unfinished),
    cap
  )
  report(inquiry, "stall", inquiry.game.name, message)
end

---What a difference of 1 in a share is like, for the payoff.
---@param inquiry game.Inquiry
---@return number
local function scale_of(inquiry)
  if inquiry.is_share then return 1 end
  local metric = inquiry.game.payoff.names[1] .. ".sd"
  local at_random = inquiry.model:with(seats.all(inquiry.game, "random"))
  return 2 * (at_random:run(lists.merge(inquiry.options, { metrics = metric }))[1].mean or 0)
end

---A contest for a number is taken to be even at 0, if both players can get ahead of that.
---@param inquiry game.Inquiry
---@return number?
local function even_payoff(inquiry)
  local payoff = inquiry.game.payoff
  if payoff.is_contest then
    return inquiry.is_share and 0.5 or inquiry.has_both_signs and 0 or nil
  end
  local sum = 0
  for _, name in ipairs(payoff.names) do
    sum = sum + ((inquiry.estimates[name] or {}).mean or 0)
  end
  return sum / #payoff.names
end

---@param inquiry game.Inquiry
---@param scale number
local function find_advantage(inquiry, scale)
  local payoff, even = inquiry.game.payoff, even_payoff(inquiry)
  for player, name in ipairs(even and payoff.names or {}) do
    local estimate, sign = inquiry.estimates[name] or {}, payoff.signs[player]
    local least = (sign > 0 and estimate.low or estimate.high) or estimate.mean
    if least and sign * (least - even) > inquiry.even * scale + ROUNDING_ERROR then
      local format = 'with "%s" in every seat, %s is %s, where %s would be even'
      local message =
        format:format(inquiry.strongest, name, spell(inquiry, estimate.mean), spell(inquiry, even))
      report(inquiry, "seat-advantage", seats.knob(player), message)
    end
  end
end

---@param inquiry game.Inquiry
---@param scale number
local function find_luck(inquiry, scale)
  local game, largest = inquiry.game, nil
  local at_random = inquiry.model:with(seats.all(game, "random"))
  for player, name in ipairs(game.payoff.names) do
    local skilled = at_random:with { [seats.knob(player)] = inquiry.strongest }
    local row = at_random:compare(skilled, lists.merge(inquiry.options, { metrics = name }))[1]
    local most = math.max(math.abs(row.low or row.delta or 0), math.abs(row.high or 0))
    if not row.delta or most > LEAST_SKILL * scale then return end
    if not largest or most > largest.most then largest = lists.merge(row, { most = most }) end
  end
  local format = '%s is %s at random, and only %s for "%s"%s'
  local message = format:format(
    largest.metric,
    spell(inquiry, largest.base),
    spell(inquiry, largest.result),
    inquiry.strongest,
    game.players > 1 and " against random" or ""
  )
  report(inquiry, "luck-over-skill", game.name, message)
end

---@param session game.Session
---@param name string
---@return boolean
local function has_both_signs(session, name)
  local function has_sign(sign)
    return lists.find(
      session:endings(),
      function(result) return sign * (session.game.payoff.read(result, name) or 0) > 0 end
    ) ~= nil
  end
  return has_sign(1) and has_sign(-1)
end

---@param model Model
---@param options Options
---@return Finding[]
---@return About
return function(model, options)
  local game = model.definition.data --[[@as game.Rules]]
  local can_count = (game.players < 2 or game.payoff.is_contest)
    and not seats.first(seats.read(game, model.knobs), "search")
  local inquiry = { game = game, found = {}, strongest = can_count and "best" or "search" }
  inquiry.model = model:with(seats.all(game, inquiry.strongest))
  inquiry.even = kit.fail.check_positive("even", options.even or EVEN)
  options = lists.merge(options)
  options.even = nil
  inquiry.options = kit.engine.sampling(options, nil, seats.usual_trials(game, inquiry.model.knobs))

  local function look(session, estimates, plan)
    local name = game.payoff.names[1]
    local metric = name and plan.model.definition.metrics:find(name)
    inquiry.found, inquiry.estimates = {}, estimates
    inquiry.is_share = metric and metric.kind == "share"
    inquiry.has_both_signs = name and has_both_signs(session, name)
    inspect(inquiry, session)
    return kit.engine.about(plan)
  end
  local about = learner.watch(inquiry.model, inquiry.options, { name = "findings" }, look)
  if game.players > 0 then
    local scale = scale_of(inquiry)
    if game.players > 1 then find_advantage(inquiry, scale) end
    find_luck(inquiry, scale)
  end
  local own = game.findings and kit.findings.checked(game.findings(model) or {}, model)
  return lists.join(inquiry.found, own), about
end

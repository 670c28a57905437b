-- The verdicts of `dominance` as sentences.
local lists = require "sandbox.base.lists"
local roster = require "sandbox.experiments.dominance.roster"
local text = require "sandbox.base.text"

local words = {}

local MOST_OPTIONS_NAMED = 8

local SEATS = {
  first = "the first seat has an advantage: %s",
  second = "the second seat has an advantage: %s",
  none = "no advantage is seen for either seat: %s",
  undecided = "one seat may have an advantage, and more trials would tell: %s",
}

---@param summary table
---@param entrants roster.Entrant[]?
---@return string
function words.headline(summary, entrants)
  local seat = summary.firstSeat and summary.firstSeat.verdict
  local function subject(names, one, many)
    return text.list(names, 4) .. (#names > 1 and many or one)
  end
  if summary.dominant ~= nil then
    return ("%s dominates every other option"):format(summary.dominant)
  elseif entrants and entrants[1].is_too_strong then
    return roster.headline(entrants)
  elseif #summary.dominated > 0 then
    return "no option dominates all the others, but "
      .. subject(summary.dominated, " is dominated", " are dominated")
  elseif #summary.neverBest > 0 then
    return "no option dominates, but "
      .. subject(summary.neverBest, " is", " are")
      .. " never the best reply"
  elseif seat == "first" or seat == "second" then
    return ("no option dominates, but the %s seat has an advantage"):format(seat)
  end
  return next(summary.mayDominate) and "no option is shown to dominate" or "no option dominates"
end

---@param summary table
---@param option any
---@return string?
local function of_option(summary, option)
  local name, parts = tostring(option), {}
  local function add(format, names)
    if names and #names > 0 then parts[#parts + 1] = format:format(text.list(names, 4)) end
  end
  add("dominates %s", option ~= summary.dominant and summary.dominates[name])
  add("may dominate %s (more trials would tell)", summary.mayDominate[name])
  if lists.index_of(summary.neverBest, option) then
    parts[#parts + 1] = "is never the best reply"
  end
  local knob = summary.against and not summary.isMirror and summary.against .. " " or ""
  add("is countered by " .. knob:gsub("%%", "%%%%") .. "%s", summary.counters[name])
  return #parts > 0 and name .. " " .. table.concat(parts, "; ") or nil
end

---@param summary table
---@return string?
function words.seat(summary)
  local seat = summary.firstSeat
  if not seat then return nil end
  if not seat.verdict then
    local advice = "in mirror matches %s is %s; to judge the seats, "
      .. "give a fair match's payoff as even (0.5 for a win rate without draws)"
    return advice:format(summary.metric, text.number(seat.mean, 3))
  end
  local margin = (seat.high - seat.low) / 2
  local figures = ("in mirror matches %s is %s%s, where %s is even"):format(
    summary.metric,
    text.number(seat.mean, 3),
    margin > 0 and " ± " .. text.number(margin, 2) or "",
    text.number(seat.even, 3)
  )
  return SEATS[seat.verdict]:format(figures)
end

---@param summary table
---@return string
function words.limits(summary)
  local gaps = ("; gaps up to %s count as ties"):format(text.number(summary.tolerance, 2))
  return "verdicts hold only among these options and situations"
    .. (summary.tolerance > 0 and gaps or "")
end

---@param summary table
---@param entrants roster.Entrant[]?
---@return string
function words.note(summary, entrants)
  local lines = { words.headline(summary, entrants) }
  for rank = 1, math.min(#summary.ranking, MOST_OPTIONS_NAMED) do
    lines[#lines + 1] = of_option(summary, summary.ranking[rank])
  end
  if #summary.ranking > MOST_OPTIONS_NAMED then
    lines[#lines + 1] = "the other options' verdicts are in the summary"
  end
  lines[#lines + 1] = entrants and roster.describe_mix(entrants)
  lines[#lines + 1] = words.seat(summary)
  lines[#lines + 1] = words.limits(summary)
  return table.concat(lines, "\n")
end

return words

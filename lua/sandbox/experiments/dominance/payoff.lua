-- The options that say what a payoff is, for `dominance` and `league`.
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"

local payoff = { TRIALS_TO_LEARN = 16 }

---The payoff when none is named: `win`, or the only metric.
---@param catalogue Catalogue
---@return string
function payoff.default(catalogue)
  local function is_single(metric) return not metric.length and not metric.on_request end
  local names = lists.pluck(lists.filter(catalogue.entries, is_single), "name")
  return #names == 1 and names[1]
    or lists.index_of(names, "win") and "win"
    or fail.call("metric: name the payoff, one of %s", text.list(names, 12, "or"))
end

---@param given table with `metric`, `better` and `even`, or without
---@return table copy with `better`
function payoff.check(given)
  if given.metric ~= nil and type(given.metric) ~= "string" then
    fail.expected("metric", "one name", given.metric)
  end
  if given.even ~= nil and (type(given.even) ~= "number" or given.even - given.even ~= 0) then
    fail.expected("even", "a number", given.even)
  end
  return lists.merge(
    given,
    { better = fail.check_choice("better", given.better, { "higher", "lower" }) }
  )
end

return payoff

-- What the players of a game want, and how much of it a result gives them.
local kit = require "sandbox.kit"

local fail, lists = kit.fail, kit.lists

---@class game.Payoff
---@field names string[] the metric of each player
---@field signs integer[] 1 for a player who wants theirs high, and -1 for low
---@field is_contest boolean whether two players want the opposite of one metric
---@field endless number? if it was given
---@field is_declared_share boolean
local Payoff = {}
Payoff.__index = Payoff

---@param given any
---@param players integer
---@return string[]
local function names_of(given, players)
  if type(given) == "string" and players <= 2 then
    return { given, players == 2 and given or nil }
  end
  if given == nil and players == 0 then return {} end
  local function is_name(name) return type(name) == "string" end
  if type(given) ~= "table" or #lists.filter(given, is_name) ~= math.max(players, 1) then
    local wanted = players <= 2 and 'the metric that players play for, such as "win"'
      or ("a list of %d metrics, one for each player"):format(players)
    fail.expected("payoff", wanted, given)
  end
  return lists.join(given)
end

---@param rules GameRules
---@param players integer
---@param metrics Metric[] as declared
---@return game.Payoff
function Payoff.new(rules, players, metrics)
  local names = names_of(rules.payoff, players)
  local sign = fail.check_choice("better", rules.better, { "higher", "lower" }) == "lower" and -1
    or 1
  local is_contest = players == 2 and type(rules.payoff) == "string"
  local declared = lists.find(metrics, function(metric) return metric.name == names[1] end)
  return setmetatable({
    names = names,
    signs = is_contest and { sign, -sign } or lists.map(names, function() return sign end),
    is_contest = is_contest,
    endless = rules.endless,
    is_declared_share = declared ~= nil and declared.kind == "share",
  }, Payoff)
end

---The table and key at which a result holds a metric such as `win`, `win.orc` or `gold[2]`; and for
---the share of a text, that text.
---@param result table
---@param name string
---@return table? holder
---@return any key
---@return string? text
local function locate(result, name)
  if result[name] ~= nil then return result, name end
  local list, index = name:match "^([^.]*)%[(%d+)%]$"
  if list and type(result[list]) == "table" then return result[list], math.tointeger(index) end
  local first, rest = name:match "^(.-)%.(.*)"
  if type(result[first]) == "string" then return result, first, rest end
  if type(result[first]) == "table" then return locate(result[first], rest) end
end

---@param result table
---@param name string
---@return number? amount
---@return boolean is_share
function Payoff.read(result, name)
  local holder, key, text = locate(result, name)
  local value = holder and holder[key]
  if text then value = value == text end
  if type(value) == "boolean" then return value and 1 or 0, true end
  return type(value) == "number" and value - value == 0 and value or nil, false
end

---What a play that never ends gets.
---@param endings table[] some results of plays that do end
---@return number
function Payoff:when_endless(endings)
  if self.endless or not self.is_contest then return self.endless or 0 end
  local function is_share(result) return select(2, Payoff.read(result, self.names[1])) end
  return (self.is_declared_share or #endings == 0 or lists.find(endings, is_share)) and 0.5 or 0
end

---Sets a metric in the shape that it has in another result. The share of a text cannot be set.
---@param result table
---@param name string
---@param amount number
---@param example table
function Payoff.write(result, name, amount, example)
  local first, rest = name:match "^(.-)%.(.*)"
  local list, index = name:match "^([^.]*)%[(%d+)%]$"
  if example[name] ~= nil or not (first or list) then
    result[name] = amount
  elseif type(example[first or list]) == "table" then
    local inner = result[first or list] or {}
    result[first or list] = inner
    if list then inner[math.tointeger(index)] = amount end
    if first then Payoff.write(inner, rest, amount, example[first]) end
  end
end

return Payoff

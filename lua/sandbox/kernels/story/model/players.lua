-- Who plays: the choices of the knob `player`, and the calls to a designer's own.
local kit = require "sandbox.kit"

local fail, lists, text = kit.fail, kit.lists, kit.text

local players = {}

local BY_WEIGHT, COURTING, SCRIPTED, EXPLORING = 0, 1, 2, 3 -- as in src/kernel/story/story.h
local LARGEST_WEIGHT = 1e100

---How much a player wants an open choice. It must depend on its arguments alone.
---@alias story.Player fun(choice: story.Choice, state: table<string, any>): number|boolean

---@class story.Cast
---@field names string[]
---@field fields integer[] each player's kind and id
---@field weigh fun(player: integer, marks: integer[], values: number[]): number[]

---@param name string
---@param choice story.Choice
---@param weight any
---@return number
local function checked_weight(name, choice, weight)
  if type(weight) == "boolean" then return weight and 1 or 0 end
  if type(weight) ~= "number" or not (weight >= 0 and weight <= LARGEST_WEIGHT) then
    local message = "the player %s gave %s for %s; expected a weight of 0 or more"
    fail.call(message, name, text.describe(weight), choice.site)
  end
  return weight
end

---@param variables story.Variable[]
---@return fun(values: number[]): table<string, number|boolean>
local function state_reader(variables)
  local names = lists.pluck(variables, "name")
  local strict = {
    __index = function(_, name)
      if not lists.index_of(names, name) then fail.unknown("variable", name, names) end
    end,
  }
  return function(values)
    local state = {}
    for index = #variables, 1, -1 do -- a variable wins over a flag of the same name
      local value = values[index] --[[@as number|boolean]]
      if variables[index].is_flag then value = value ~= 0 end
      state[names[index]] = value
    end
    return setmetatable(state, strict)
  end
end

---@param parts story.Parts
---@param own any the designer's players by name
---@return story.Cast
function players.cast(parts, own)
  local names, fields, read_state = {}, {}, state_reader(parts.variables)
  local function add(name, kind, id)
    names[#names + 1] = name
    lists.append(fields, { kind, id })
  end
  add("uniform", BY_WEIGHT, 0)
  for position, variable in ipairs(parts.variables) do
    if not variable.is_flag then add("court." .. variable.name, COURTING, position - 1) end
  end
  own = fail.check_functions("players", own, "a function(choice, state)", names)
  for name in pairs(own) do
    add(name, SCRIPTED, #names + 1)
  end
  if not own.explorer then add("explorer", EXPLORING, 0) end

  local function weigh(id, marks, values)
    local name, state = names[id], read_state(values)
    return lists.map(marks, function(mark)
      local choice = parts.choice_at[mark]
      return checked_weight(name, choice, own[name](choice, state))
    end)
  end
  return { names = names, fields = fields, weigh = weigh }
end

return players

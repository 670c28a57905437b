-- `game:play`: one game, step by step.
local kit = require "sandbox.kit"
local record = require "sandbox.kernels.game.record"
local words = require "sandbox.kernels.game.words"

local lists, text = kit.lists, kit.text

local OWN_COLUMNS = { "step", "player", "option" }
local MOST_FIELDS = 24 -- beyond that, each of the state's tables is one column of text

---@param steps game.Step[]
---@param is_flat boolean
---@return table[] for each step, its state by column
---@return string[] names
local function state_columns(steps, is_flat)
  local names = {}
  local states = lists.map(steps, function(step)
    local row = {}
    local function add(name, value)
      if lists.index_of(OWN_COLUMNS, name) then name = "state." .. name end
      if not names[name] then
        names[#names + 1], names[name] = name, true
      end
      row[name] = type(value) == "table" and words.line(value) or value
    end
    if is_flat then words.each_field(step.state, "", add) end
    for key, value in pairs(is_flat and {} or step.state) do
      add(words.place("", { key }), value)
    end
    return row
  end)
  if is_flat and #names > MOST_FIELDS then return state_columns(steps, false) end
  local function padded(name)
    return (name:gsub("%d+", function(digits) return ("%20s"):format(digits) end))
  end
  names = lists.join(names)
  table.sort(names, function(a, b) return padded(a) < padded(b) end)
  return states, names
end

---@param result Frame
---@return table<string, any> summary
---@return string in words
local function outcome(result)
  local summary, parts = {}, {}
  for _, name in ipairs(result:names()) do
    local value = result[1][name]
    if
      value ~= nil
      and name ~= "trial"
      and not (name:find "^offered %d" or name:find "^taken %d")
    then
      summary[name], parts[#parts + 1] = value, ("%s = %s"):format(name, text.describe(value))
    end
  end
  return summary, table.concat(parts, ", ")
end

---@param model Model
---@param options { seed: integer?, first: integer? }?
---@return Frame
return function(model, options)
  options = kit.fail.check_options(options, { "seed", "first" })
  local played, rows = record(model, options), {}
  local states, names = state_columns(played.steps, true)
  for number, step in ipairs(played.steps) do
    for index = 1, math.max(#step.taken, 1) do
      local option = step.taken[index] or {}
      local own = { step = number, player = option.player, option = option.name }
      rows[#rows + 1] = lists.merge(states[number], own)
    end
  end
  local summary, result = outcome(played.result)
  summary.seed = kit.engine.seed(options)
  local note = ("one play of seed %d; each row has the state before its step\n%s"):format(
    summary.seed,
    result
  )
  local has_players = model.definition.data.players > 0
  names = lists.join(has_players and OWN_COLUMNS or { "step" }, names)
  return words.frame(names, rows, { summary = summary, note = note })
end

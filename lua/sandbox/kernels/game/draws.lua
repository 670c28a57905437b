-- The draws that come before a game's first choice: finding them, and fixing how they fall.
local kit = require "sandbox.kit"
local learner = require "sandbox.kernels.game.learner"
local words = require "sandbox.kernels.game.words"

local fail, lists, text = kit.fail, kit.lists, kit.text

local draws = {}

-- While some of the given draws are left, the state says between steps how many have been used.
local USED = "(draws used)"

---@param value any
---@return integer?
local function whole(value) return math.type(value) and math.tointeger(value) end

---@param value any
---@param low number
---@param high number
---@return integer?
local function whole_within(value, low, high)
  return whole(value) and value >= low and value <= high and whole(value) or nil
end

---For each draw of `rng`: the given value as that draw would return it, or nil if it cannot.
---@type table<string, fun(value: any, ...): any>
local READERS = { roll = whole, int = whole_within }

function READERS.chance(value) return lists.index_of({ true, false }, value) and value end
function READERS.normal(value) return math.type(value) and value end
function READERS.float(value) return math.type(value) and value // 1 == 0 and value or nil end
function READERS.pick(value, list) return list[lists.index_of(list, value)] end
function READERS.weighted(value, weights) return (weights[value] or 0) > 0 and value or nil end

function READERS.dice(value, count, sides)
  if type(value) ~= "table" or #value ~= count then return nil end
  local faces = {}
  for index, face in ipairs(value) do
    faces[index] = whole_within(face, 1, sides)
    if not faces[index] then return nil end
  end
  table.sort(faces, function(a, b) return a > b end)
  return faces
end

function READERS.draw(value, counts, count)
  if type(value) ~= "table" then return nil end
  local hand = {}
  for kind in pairs(lists.merge(counts, value)) do
    hand[kind] = whole_within(value[kind] or 0, 0, counts[kind] or -1)
    if not hand[kind] then return nil end
    count = count - hand[kind]
  end
  return count == 0 and hand or nil
end

function READERS.shuffle(value, list)
  if type(value) ~= "table" or #value ~= #list then return nil end
  local left = lists.join(list)
  for _, item in ipairs(value) do
    local position = lists.index_of(left, item)
    if not position then return nil end
    table.remove(left, position)
  end
  return table.move(value, 1, #value, 1, list)
end

---@alias game.OnDraw fun(rng: Rng, name: string, ...): any

---@param rng Rng
---@param on_draw game.OnDraw
---@return Rng
local function intercept(rng, on_draw)
  local own = { stream = function(_, name) return intercept(rng:stream(name), on_draw) end }
  for name in pairs(READERS) do
    own[name] = function(_, ...) return on_draw(rng, name, ...) end
  end
  return own
end

---@param play table
---@param on_choice function called before each
---@return table
local function announce(play, on_choice)
  return {
    add = function(_, ...) return play:add(...) end,
    choose = function(_, ...)
      on_choice()
      return play:choose(...)
    end,
  }
end

---The same game, in which the first draws give these values.
---@param model Model
---@param given any[]
---@return Game
function draws.fix(model, given)
  local game = model.definition.data

  ---@return game.OnDraw
  local function answering(progress)
    return function(rng, name, ...)
      if progress.used == #given then return rng[name](rng, ...) end
      progress.used = progress.used + 1
      local value = READERS[name](given[progress.used], ...)
      if value ~= nil then return value end
      local format = "advise: draws[%d] is %s, which this rng:%s cannot give"
      fail.call(format, progress.used, words.value(given[progress.used]), name)
    end
  end

  local function start(knobs, rng)
    local progress = { used = 0 }
    local state = game.start(knobs, intercept(rng, answering(progress)))
    if progress.used == #given or type(state) ~= "table" then return state end
    return lists.merge(state, { [USED] = progress.used })
  end

  local function step(state, knobs, rng, play)
    if not state[USED] then return game.step(state, knobs, rng, play) end
    local progress = { used = state[USED] }
    local function check_all_used()
      if progress.used == #given then return end
      local format = "advise: draws has %s, but the choice comes after %s"
      fail.call(format, text.count(#given, "value"), text.count(progress.used, "draw"))
    end
    state[USED] = nil
    local result =
      game.step(state, knobs, intercept(rng, answering(progress)), announce(play, check_all_used))
    state[USED] = progress.used < #given and progress.used or nil
    return result
  end

  return learner.variant(model, { start = start, step = step })
end

---The same game, which tells whether its latest play drew before its first choice.
---@param model Model
---@return Game
---@return fun(): boolean
function draws.watch(model)
  local game, has_drawn, has_chosen = model.definition.data, false, false
  local function on_draw(rng, name, ...)
    has_drawn = has_drawn or not has_chosen
    return rng[name](rng, ...)
  end
  local function on_choice() has_chosen = true end
  local function start(knobs, rng)
    has_drawn, has_chosen = false, false
    return game.start(knobs, intercept(rng, on_draw))
  end
  local function step(state, knobs, rng, play)
    return game.step(state, knobs, intercept(rng, on_draw), announce(play, on_choice))
  end
  return learner.variant(model, { start = start, step = step }), function() return has_drawn end
end

return draws

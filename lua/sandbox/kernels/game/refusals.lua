-- What to say about rules that are wrong. The binding calls these by name.
local kit = require "sandbox.kit"
local words = require "sandbox.kernels.game.words"

local fail, lists, text = kit.fail, kit.lists, kit.text

local PLAIN = "numbers, text, booleans and tables of them"
local PROBLEMS = {
  type = "{place} is a {type}; {whole} holds only " .. PLAIN,
  key = "{place} has a {type} as a key; use a name or a number",
  metatable = "{place} has a metatable; {whole} holds only " .. PLAIN,
  deep = "{place} holds itself, or tables more than 32 deep",
  large = "{place} has had more than 1,000,000 different keys",
  shared = "{place} and {other} are the same table; give each a copy, or keep a name or a position",
}
local MOST_KEYS_SHOWN = 4

---@param game game.Rules
---@return table<string, function>
return function(game)
  local function refuse(format, ...) fail.input(fail.place_of(game.author), format, ...) end
  local refusals = { refuse = refuse }

  local function about(root, whole)
    return function(problem, value, keys, other)
      local places = lists.map(
        { keys, other },
        function(path)
          return words.place(root, problem == "deep" and lists.first(path, MOST_KEYS_SHOWN) or path)
        end
      )
      if problem == "shared" then table.sort(places) end
      local fields = { place = places[1], other = places[2], type = type(value), whole = whole }
      refuse("%s", (PROBLEMS[problem]:gsub("{(%a+)}", fields)))
    end
  end
  refusals.refuse_in_state = about("state", "a state")
  refusals.refuse_in_result = about("result", "what step returns")

  function refusals.refuse_start(value)
    local format = "start returned %s; expected the first state, as a table"
    fail.input(fail.place_of(game.start), format, text.describe(value))
  end

  function refusals.refuse_result(value)
    local wanted =
      "nothing, to go on, or a table of metrics such as { win = true }, to end the game"
    refuse("step returned %s; expected %s", text.describe(value), wanted)
  end

  ---@param names string[]? of what it changes outside the state
  function refusals.refuse_memory(names)
    refuse(
      "the same state and the same draws gave another result, so the rules keep something "
        .. "outside the state%s; put it in the table that start returns",
      names and #names > 0 and ": " .. text.list(names, 4) or ""
    )
  end

  ---The value of a metric that is both returned and added to.
  function refusals.sum(value, total, name)
    if name == "steps" or name == "unfinished" then
      refuse("step returned %s, which every game counts by itself; use another name", name)
    end
    if type(value) == "boolean" then value = value and 1 or 0 end
    if type(value) ~= "number" then
      refuse("step returned %s for %s, which play:add adds to", text.describe(value), name)
    end
    return value + total
  end

  return refusals
end

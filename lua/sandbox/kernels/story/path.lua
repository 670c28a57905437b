-- A path through a story: the choices taken, each counted from 1 among those open, and what chance
-- drew on the way. As text it reads "2 1 r4 3", where r4 is a draw.
local kit = require "sandbox.kit"

local fail, lists, text = kit.fail, kit.lists, kit.text

local path = {}

local LARGEST = 0xffffffff
local LONGEST_ROUTE, LONGEST_NAME, FIRST_NAMES, LAST_NAMES = 160, 30, 1, 4

---@class story.Path
---@field [integer] integer
---@field draws integer[]

---@param name string
---@param list any
---@return integer[]
local function checked(name, list)
  if type(list) ~= "table" then
    fail.expected(name, "a list of numbers, such as { 2, 1, 3 }", list)
  end
  return lists.map(
    list,
    function(option, index)
      return fail.check_whole(("%s[%d]"):format(name, index), option, 1, LARGEST)
    end
  )
end

---@param words string
---@return story.Path
local function parse(words)
  local parsed = { draws = {} }
  for word in words:gmatch "[^%s,]+" do
    local prefix, digits = word:match "^(r?)(%d+)$"
    if not digits then fail.expected("path", 'numbers, such as "2 1 3"', word) end
    table.insert(prefix == "r" and parsed.draws or parsed, tonumber(digits))
  end
  return parsed
end

---@param given any a list, or a path as text
---@return story.Path
function path.read(given)
  if type(given) == "string" then given = parse(given) end
  local choices = checked("path", given) --[[@as story.Path]]
  choices.draws = checked("draws", given.draws or {})
  return choices
end

---A survey's moves as text, and as the names of the choices.
---@param parts story.Parts
---@param moves { option: integer, mark: integer? }[] the last first
---@return string path
---@return string route
function path.spell(parts, moves)
  local words, names = {}, {}
  for index = #moves, 1, -1 do
    local choice = parts.choice_at[moves[index].mark]
    words[#words + 1] = (choice and "" or "r") .. moves[index].option
    names[#names + 1] = choice
      and (choice.id or choice.text or ("(a choice in %s)"):format(choice.place))
  end
  return table.concat(words, " "), table.concat(names, " > ")
end

---A long route loses its middle: plays begin alike, and their last choices lead to the fault.
---@param route string
---@return string
local function shorten(route)
  if text.clip(route, LONGEST_ROUTE) == route then return route end
  local names = {}
  for name in (route .. " > "):gmatch "(.-) > " do
    names[#names + 1] = text.clip(name, LONGEST_NAME)
  end
  if #names > FIRST_NAMES + LAST_NAMES + 1 then
    local skipped = ("(%d more)"):format(#names - FIRST_NAMES - LAST_NAMES)
    local last = table.move(names, #names - LAST_NAMES + 1, #names, 1, {})
    names = lists.join(lists.first(names, FIRST_NAMES), { skipped }, last)
  end
  return table.concat(names, " > ")
end

---A witness's route, to end a sentence with.
---@param witness table
---@return string
function path.way_there(witness)
  if witness.route == "" then return "before any choice" end
  return "by " .. shorten(text.one_line(witness.route))
end

return path

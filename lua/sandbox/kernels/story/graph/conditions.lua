-- The rows of `conditions`: each choice that has a `when`, spelt as a sentence.
local kit = require "sandbox.kit"

local lists = kit.lists

---Each comparison's threshold is a knob, named as graph/compile.lua names them.
---@param when any[]
---@param threshold fun(group: string): number the next of the site's `gate` or `limit` knobs
---@param is_inner boolean?
---@return string
local function spell(when, threshold, is_inner)
  local kind = when[1]
  if kind == "flag" then return when[2] end
  if kind == "aff" then
    return ("%s %s %d"):format(when[2], when[3], threshold(when[3] == ">=" and "gate" or "limit"))
  end
  local parts = lists.map(
    { table.unpack(when, 2) },
    function(part) return spell(part, threshold, true) end
  )
  if kind == "not" then return "not " .. parts[1] end
  local whole = table.concat(parts, " " .. kind .. " ")
  return is_inner and "(" .. whole .. ")" or whole
end

---@param story StoryModel
---@param when_of table<story.Choice, any[]>
---@return story.ConditionRow[]
return function(story, when_of)
  local guarded = lists.filter(story.definition.data.choices, function(it) return when_of[it] end)
  return lists.map(guarded, function(choice)
    local site, uses = choice.site, { gate = 0, limit = 0 }
    local function threshold(group)
      uses[group] = uses[group] + 1
      return story.knobs[group .. "." .. site .. (uses[group] > 1 and "." .. uses[group] or "")]
    end
    local metrics =
      { visited = "seen." .. choice.place, open = "open." .. site, taken = "taken." .. site }
    local test = spell(when_of[choice], threshold)
    return { site = site, where = choice.place, test = test, text = choice.text, metrics = metrics }
  end)
end

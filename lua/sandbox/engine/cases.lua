-- Lists of cases. A case is the working point with a few knobs set otherwise.
local Column = require "sandbox.native.column"
local lists = require "sandbox.base.lists"

---@class Cases
---@field count integer
---@field width integer settings in each
---@field fill fun(job: Job, first: integer, count: integer) hands some of them to a job
---@field together integer? so many in a row must be in one block, with all their trials
---@field most integer? a block holds no more than so many
---@field per_round integer? after this many cases, the next get fresh trials
---@field may_repeat boolean? whether many cases may be the same
---@field facts (fun(): string[])? for the cache: what tells this list from any other
---@field whole Cases? the list that this is a slice of
---@field skipped integer? how many of its cases come before

local cases = {}

---@param settings SettingColumn[]
---@param count integer
---@return Cases
function cases.from_columns(settings, count)
  return {
    count = count,
    width = #settings,
    facts = function()
      return lists.map(settings, function(one) return one.knobs:bytes() .. one.values:bytes() end)
    end,
    fill = function(job, first, some) job:gather(settings, first, some) end,
  }
end

---@param list Cases
---@param first integer
---@param count integer
---@return Cases
function cases.slice(list, first, count)
  local function fill(job, from, some) list.fill(job, first + from - 1, some) end
  return lists.merge(list, { count = count, fill = fill, whole = list, skipped = first - 1 })
end

---The working point alone.
cases.base = cases.from_columns({}, 1)

---@param model Model
---@param list table<integer, number>[] for each case, knobs' numbers by their slots
---@return Cases
function cases.from_list(model, list)
  local slots, width = lists.map(list, lists.keys), 0
  for _, own in ipairs(slots) do
    width = math.max(width, #own)
  end
  local settings = {}
  for place = 1, width do
    local knobs, values = Column.new(#list), Column.new(#list)
    for case, own in ipairs(slots) do
      local slot = own[place] or own[1] or 0 -- a short case repeats itself
      knobs:set(case, slot)
      values:set(case, list[case][slot] or model.point:get(slot + 1))
    end
    settings[place] = { knobs = knobs, values = values }
  end
  return cases.from_columns(settings, #list)
end

return cases

-- The names of a model's knobs or metrics, and the slot that each has in a batch.
-- An entry with a length stands for `name[1]`, `name[2]`, ..., which are made only on request, so a
-- million levels cost nothing. Such an entry is a group, and so is whatever comes before a dot.
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"

---@class Entry
---@field name string
---@field length integer?
---@field first_index integer? that of its first member, 1 by default
---@field slot integer? counted from 0; the catalogue sets it
---@field position integer? on a member of an entry with a length

---@class Catalogue
---@field kind string "knob" or "metric"
---@field entries Entry[]
---@field size integer how many slots there are
---@field by_name table<string, Entry>
local Catalogue = {}
Catalogue.__index = Catalogue

---@param kind string
---@param entries Entry[]
---@return Catalogue
function Catalogue.new(kind, entries)
  local self = setmetatable({ kind = kind, entries = entries, size = 0, by_name = {} }, Catalogue)
  for _, entry in ipairs(entries) do
    if self.by_name[entry.name] then fail.call('two %ss are named "%s"', kind, entry.name) end
    self.by_name[entry.name], entry.slot = entry, self.size
    self.size = self.size + (entry.length or 1)
  end
  return self
end

---A copy that leaves the slots of some entries empty.
---@param dropped Entry[]
---@return Catalogue
function Catalogue:without(dropped)
  local copy = setmetatable(lists.merge(self, { by_name = lists.merge(self.by_name) }), Catalogue)
  for _, entry in ipairs(dropped) do
    copy.by_name[entry.name] = nil
  end
  copy.entries = lists.filter(self.entries, function(entry) return copy.by_name[entry.name] end)
  return copy
end

---The indices in the names of an entry's first and last members.
---@param entry Entry
---@return integer first
---@return integer last
function Catalogue.indices(entry)
  local first = entry.first_index or 1
  return first, first + entry.length - 1
end

---@param entry Entry
---@param position integer
---@return any
local function member(entry, position)
  local name = ("%s[%d]"):format(entry.name, Catalogue.indices(entry) + position - 1)
  local fields = { name = name, slot = entry.slot + position - 1, position = position }
  return setmetatable(fields, { __index = entry })
end

---Each single knob or metric of the entries.
---@param entries Entry[]
---@return any[]
function Catalogue.members(entries)
  local members = {}
  for _, entry in ipairs(entries) do
    for position = 1, entry.length or 1 do
      members[#members + 1] = entry.length and member(entry, position) or entry
    end
  end
  return members
end

---@param name string such as "turns.p95" or "turns.sd"
---@return string? stem
---@return Statistic?
local function split_statistic(name)
  local stem, percent = name:match "^(.+)%.p(%d+%.?%d*)$"
  if stem and tonumber(percent) <= 100 then return stem, tonumber(percent) / 100 end
  return name:match "^(.+)%.(sd)$"
end

---A percentile or the `sd` of a metric. It has that metric's slot, being made from its trials.
---@param name string
---@return Metric?
---@private
function Catalogue:find_statistic(name)
  local stem, statistic = split_statistic(name)
  local source = self.kind == "metric" and self:find(stem)
  if not source or source.statistic or source.from then return nil end
  local found = { name = name, slot = source.slot, statistic = statistic, caveat = source.caveat }
  found.min, found.max =
    statistic == "sd" and 0 or source.min, statistic ~= "sd" and source.max or nil
  return found
end

---One knob or metric, never a group.
---@param name any
---@return any?
function Catalogue:find(name)
  local entry = self.by_name[name]
  if entry or type(name) ~= "string" then return entry and not entry.length and entry or nil end
  local stem, digits = name:match "^(.*)%[(%d+)%]$"
  local index = math.tointeger(digits)
  entry = self.by_name[stem]
  if not (index and entry and entry.length) then return self:find_statistic(name) end
  local first, last = Catalogue.indices(entry)
  return index >= first and index <= last and member(entry, index - first + 1) or nil
end

---@param slot integer
---@return any
function Catalogue:at(slot)
  local low, high = 1, #self.entries
  while low < high do
    local middle = (low + high + 1) // 2
    if self.entries[middle].slot <= slot then
      low = middle
    else
      high = middle - 1
    end
  end
  local entry = self.entries[low]
  if not entry or slot < entry.slot or slot >= entry.slot + (entry.length or 1) then return nil end
  return entry.length and member(entry, slot - entry.slot + 1) or entry
end

---What a name stands for: itself, a group's members, or all that fit it where `*` is any text.
---Empty if it is not known.
---@param name any
---@return any[]
function Catalogue:matches(name)
  local single = self:find(name)
  if single or type(name) ~= "string" then return { single } end
  if self.by_name[name] then return Catalogue.members { self.by_name[name] } end
  local pattern = "^" .. name:gsub("%p", "%%%0"):gsub("%%%*", ".*") .. "%."
  local function is_inside(entry) return (entry.name .. "."):find(pattern) end
  local inside, stem =
    Catalogue.members(lists.filter(self.entries, is_inside)), split_statistic(name)
  if #inside > 0 or not stem then return inside end
  for _, source in ipairs(self:matches(stem)) do
    inside[#inside + 1] = self:find(source.name .. name:sub(#stem + 1))
  end
  return inside
end

---@return string[]
function Catalogue:names() return lists.pluck(self.entries, "name") end

---Raises the error for a name that `find` does not know.
---@param name any
function Catalogue:refuse(name)
  local entry = self.by_name[tostring(name):match "^(.*)%[.*%]$" or name]
  if entry and entry.length then
    local first, last = member(entry, 1), member(entry, entry.length)
    fail.call("%s: expected one of %s to %s", name, first.name, last.name)
  end
  local inside = self:matches(name)[1]
  if inside then
    fail.call("%s is a group: name one %s, such as %s", name, self.kind, inside.name)
  end
  if tostring(name):find "%*" then
    fail.call('no %s matches "%s"; there are %s', self.kind, name, text.list(self:names(), 12))
  end
  fail.unknown(self.kind, name, self:names())
end

---@param name any
---@return any
function Catalogue:get(name) return self:find(name) or self:refuse(name) end

---@param name any
---@return any[]
function Catalogue:expand(name)
  local members = self:matches(name)
  if #members == 0 then self:refuse(name) end
  return members
end

return Catalogue

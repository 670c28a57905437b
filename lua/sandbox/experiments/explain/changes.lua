-- What differs between two models, as changes that can be made one at a time.
local Catalogue = require "sandbox.model.catalogue"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"

---A knob with two values; or, with no settings, all else that sets two definitions apart.
---@class explain.Change
---@field name string
---@field from any
---@field to any
---@field made? { slot: integer, number: number } makes it in the old model
---@field undone? { slot: integer, number: number } takes it back in the new

---@class explain.Changes
---@field [integer] explain.Change
---@field added string[] rows, or knobs, that only the new model has
---@field removed string[]

local UNSET = 0 / 0

---A value of one model's knob as a setting of the other's, if that can take it.
---@param found Knob
---@param value any
---@return { slot: integer, number: number }?
local function setting(found, value)
  local number = value
  if found.choices then
    number = (lists.index_of(found.choices, value) or UNSET) - 1
  elseif value == nil then
    return found.optional and { slot = found.slot, number = UNSET } or nil
  end
  local fits = type(number) == "number" and number == number and knob.clamp(found, number) == number
  return fits and { slot = found.slot, number = number } or nil
end

---@param model Model
---@param found Knob
---@return any
local function value_of(model, found) return knob.decode(found, model.point:get(found.slot + 1)) end

---A cell's row, whose column may have a dot in its heading; or whatever comes before the last dot.
---@param found table a knob
---@return string?
local function group_of(found)
  local ending = found.field and "." .. found.field
  if ending and found.name:sub(-#ending) == ending then return found.name:sub(1, -#ending - 1) end
  return found.name:match "^(.*)%."
end

---The knobs that `other` lacks. Where it lacks a whole group, such as a table's row, that is named.
---@param model Model
---@param other Model
---@return string[]
local function only_in(model, other)
  local theirs, groups, names = other.definition.knobs, {}, {}
  for _, entry in ipairs(theirs.entries) do
    groups[group_of(entry) or ""] = true
  end
  for _, found in ipairs(Catalogue.members(model.definition.knobs.entries)) do
    local group = group_of(found)
    if not theirs:find(found.name) then
      table.insert(names, group and not groups[group] and group or found.name)
    end
  end
  return lists.distinct(names)
end

---@param old Model
---@param new Model
---@return explain.Changes
return function(old, new)
  local changes = { added = only_in(new, old), removed = only_in(old, new) }
  for _, before in ipairs(Catalogue.members(old.definition.knobs.entries)) do
    local after = new.definition.knobs:find(before.name)
    local from, to = value_of(old, before), after and value_of(new, after)
    if after and from ~= to then
      local made, undone = setting(before, to), setting(after, from)
      local change = { name = before.name, from = from, to = to, made = made, undone = undone }
      changes[#changes + 1] = made and undone and change or nil
    end
  end
  return changes
end

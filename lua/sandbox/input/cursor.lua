-- Where a check has got to in a document, so that every complaint can name its place.

local controls = require "sandbox.base.controls"
local fail = require "sandbox.base.fail"
local log = require "sandbox.run.log"
local text = require "sandbox.base.text"

local MAX_DEPTH = 200
local KEYS_SHOWN = 12

---@class input.Cursor
---@field name string the source's name
---@field private keys (string|integer)[] the way down from the top
---@field private values any[] what each of those keys holds
---@field private depth integer
---@field private said table<string, true>
local Cursor = {}
Cursor.__index = Cursor

---@param name string
---@return input.Cursor
function Cursor.new(name)
  return setmetatable({ name = name, keys = {}, values = {}, depth = 0, said = {} }, Cursor)
end

---Names a place inside a source, as `story.json: dialogue[3].goto`. Lists count from 1.
---@param name string
---@param ... string|integer the keys that lead there
---@return string
function Cursor.join(name, ...)
  local steps = {}
  for i, key in ipairs { ... } do
    if i > KEYS_SHOWN then
      steps[i] = "..."
      break
    end
    steps[i] = type(key) == "string" and (i > 1 and "." or "") .. key or ("[%s]"):format(key)
  end
  return #steps > 0 and name .. ": " .. table.concat(steps) or name
end

---The current place. Nobody counts to entry 3,412, so the id of the entry comes with it.
---@return string
function Cursor:place()
  local place = Cursor.join(self.name, table.unpack(self.keys, 1, self.depth))
  for depth = 1, self.depth do
    local value = self.values[depth]
    if type(value) == "table" and type(value.id) == "string" then
      return ("%s (in %s)"):format(place, text.describe(value.id))
    end
  end
  return place
end

---Refuses the value at the current place.
---@param format string
---@param ... any
function Cursor:fail(format, ...) fail.input(self:place(), format, ...) end

---Says a message at the first place where it arises: it may hold for 100,000 more.
---@private
---@param say fun(format: string, ...: any)
---@param message string
function Cursor:say_once(say, message)
  if not self.said[message] then say("%s: %s", self:place(), message) end
  self.said[message] = true
end

---@param message string
function Cursor:warn_once(message) self:say_once(log.warn, message) end

---@param message string
function Cursor:note_once(message) self:say_once(log.notice, message) end

---A copy of a value whose texts show their control characters as symbols, with a note if any do.
---@param value any
---@return any
function Cursor:show_controls(value)
  if controls.are_in(value) then
    self:note_once "this text holds a control character, which is shown as a symbol, such as ␛"
    return controls.shown(value)
  elseif type(value) ~= "table" then
    return value
  end
  local copy, rule = {}, { check = function(_, inner) return self:show_controls(inner) end }
  for key, inner in pairs(value) do
    copy[self:show_controls(key)] = self:descend(key, rule, inner)
  end
  return copy
end

---Checks the value found under `key` of the current place, and gives its clean copy.
---@param key string|integer
---@param rule input.Rule
---@param value any
---@return any
function Cursor:descend(key, rule, value)
  local depth = self.depth + 1
  if depth > MAX_DEPTH then self:fail("nested more than %d deep", MAX_DEPTH) end
  self.depth, self.keys[depth], self.values[depth] = depth, key, value
  local clean = rule:check(value, self)
  self.depth = depth - 1
  return clean
end

return Cursor

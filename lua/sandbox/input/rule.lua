-- What every part of a schema has in common: how it treats an absent value and words a refusal.

local null = require "sandbox.base.null"
local text = require "sandbox.base.text"

---@class input.RuleOptions
---@field optional? boolean the value may be absent or null
---@field default? any what an absent value becomes; implies `optional`
---@field min? number the least value, or the least length
---@field max? number
---@field above? number a real number must be greater than this
---@field open? boolean a record keeps the keys that it does not name, without a warning
---@field rest? input.Rule what may follow the fixed items of a tuple

---@class input.Rule
---@field choices? table<string, string> each word of a `one_of`, by itself
---@field kind string the name of the schema function that made it
---@field wanted string what it takes, in a designer's words
---@field optional boolean
---@field default any
---@field accept fun(value: any, at: input.Cursor): any the clean copy, or nil for a wrong value
---@field advise? fun(value: any): string? what to add to the refusal of a value
local Rule = {}
Rule.__index = Rule

---@param kind string
---@param wanted string
---@param options input.RuleOptions
---@param accept fun(value: any, at: input.Cursor): any
---@param advise? fun(value: any): string?
---@return input.Rule
function Rule.new(kind, wanted, options, accept, advise)
  return setmetatable({
    kind = kind,
    wanted = wanted,
    optional = options.optional or options.default ~= nil,
    default = options.default,
    accept = accept,
    advise = advise,
  }, Rule)
end

---Whether a table has the keys 1 to n and no others. An empty one has.
---@param value any
---@return boolean
function Rule.is_list(value)
  if type(value) ~= "table" then return false end
  local count = 0
  for _ in next, value do
    count = count + 1
    if rawget(value, count) == nil then return false end
  end
  return true
end

---Whether a table is made of named values. An empty one is.
---@param value any
---@return boolean
function Rule.is_object(value) return type(value) == "table" and value[1] == nil end

---A value as a message shows it, with brackets for those who have never met the word "object".
---@param value any
---@return string
function Rule.describe(value)
  if type(value) ~= "table" or getmetatable(value) then
    return text.describe(value)
  elseif next(value) == nil then
    return "empty brackets"
  end
  return Rule.is_list(value) and "a list [...]" or "an object {...}"
end

---To a designer null may mean "none", which the default seldom is.
---@param at input.Cursor
function Rule:note_null(at)
  if self.default == nil then return end
  local meant = type(self.default) == "table" and "the default" or text.describe(self.default)
  at:note_once(
    ("null is read as %s, as if this were left out; write the value that you mean"):format(meant)
  )
end

---Gives the clean copy of a value, or fails at the cursor.
---@param value any
---@param at input.Cursor
---@return any
function Rule:check(value, at)
  local given = value
  if given == nil or given == null then
    if self.optional and self.default == nil then return nil end
    if given == null then self:note_null(at) end
    given = self.default
  end
  if given ~= nil then
    local clean = self.accept(given, at)
    if clean ~= nil then return clean end
  end
  local advice = self.advise and self.advise(value) or ""
  at:fail("expected %s, got %s%s", self.wanted, Rule.describe(value), advice)
end

return Rule

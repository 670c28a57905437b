-- Checks one table of a description against its declared options, so that every error reads alike.
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local wording = require "sandbox.picture.wording"

local check = {}

---Each option's type: "text", "number", "boolean", "table", "any", or a list of choices.
---@alias picture.Schema table<string, string|string[]>

local WANTED = { text = "text", number = "a number", boolean = "true or false", table = "a table" }

---@param value any
---@param wanted string
---@return boolean
local function has_type(value, wanted)
  if wanted == "text" then return type(value) == "string" or type(value) == "number" end
  if wanted == "number" then return type(value) == "number" and not wording.is_missing(value) end
  return wanted == "any" or type(value) == wanted
end

---@param place string
---@param kind string
---@param name any
---@param candidates string[]
function check.unknown(place, kind, name, candidates)
  fail.call("%s: %s", place, fail.describe_unknown(kind, name, candidates))
end

---Returns a copy of `given`, in which text is ready to show and empty text is left out.
---@param given any
---@param schema picture.Schema
---@param place string
---@return table
function check.options(given, schema, place)
  if type(given) ~= "table" then fail.expected(place, "a table", given) end
  local copy = {}
  for name, value in pairs(given) do
    local wanted = schema[name]
    if not wanted then
      check.unknown(place, "option", name, lists.keys(schema))
    elseif type(wanted) == "table" then
      if not lists.index_of(wanted, value) then check.unknown(place, name, value, wanted) end
    elseif not has_type(value, wanted) then
      fail.expected(place .. "." .. name, WANTED[wanted], value)
    end
    if wanted ~= "text" then
      copy[name] = value
    elseif value ~= "" then
      copy[name] = wording.line(value)
    end
  end
  return copy
end

---@param value number?
---@param low integer
---@param high integer
---@param place string
---@return integer?
function check.whole(value, low, high, place)
  return value and fail.check_whole(place, value, low, high)
end

return check

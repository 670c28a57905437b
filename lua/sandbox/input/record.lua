-- The rule for an object with named fields, and its care for mistyped keys.

local Rule = require "sandbox.input.rule"
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"

local record = {}

local KEYS_NAMED = 20

---The keys of `value` that are no fields. JSON has no comments, so people write "_note" or "//".
---@param value table
---@param fields table<string, input.Rule>
---@return string[]
local function unknown_keys(value, fields)
  local unknown = {}
  for key in next, value do
    if not fields[key] and not tostring(key):find "^[_$/#]" then
      unknown[#unknown + 1] = tostring(key)
    end
  end
  table.sort(unknown)
  return unknown
end

---@param at input.Cursor
---@param name string
---@param value table
---@param fields table<string, input.Rule>
local function refuse_missing(at, name, value, fields)
  for _, key in ipairs(unknown_keys(value, fields)) do
    if text.nearest(key, { name }) then
      at:fail('missing key "%s" (is %s meant to be it?)', name, text.describe(key))
    end
  end
  at:fail('missing key "%s": expected %s', name, fields[name].wanted)
end

---An object with named fields. Any other key is left out, with a warning that suggests a field.
---@param fields table<string, input.Rule>
---@param options? input.RuleOptions `open` keeps other keys instead
---@return input.Rule
function record.new(fields, options)
  options = options or {}
  local names, complaints = lists.keys(fields), {}
  local function warn_about_unknown(at, value)
    local unknown = unknown_keys(value, fields)
    for index, key in ipairs(unknown) do
      if index > KEYS_NAMED then
        return at:warn_once("and " .. text.count(#unknown - KEYS_NAMED, "more unknown key"))
      end
      complaints[key] = complaints[key]
        or ("unknown key %s%s"):format(text.describe(key), text.suggest(key, names))
      at:warn_once(complaints[key])
    end
  end
  return Rule.new("record", "an object {...}", options, function(value, at)
    if not Rule.is_object(value) then
      return nil
    elseif fields.version then
      at:descend("version", fields.version, value.version)
    end
    local clean = {}
    for i = 1, #names do
      local name = names[i]
      local field, given = fields[name], value[name]
      if given ~= nil or field.default ~= nil then
        clean[name] = at:descend(name, field, given)
      elseif not field.optional then
        refuse_missing(at, name, value, fields)
      end
    end
    for key, other in next, value do
      if not fields[key] and options.open then
        clean[key] = other
      elseif not fields[key] then
        warn_about_unknown(at, value)
        break
      end
    end
    return clean
  end)
end

return record

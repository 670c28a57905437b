-- The words in which a loader states the shape of its file. docs/loaders.md has an example.
--
-- Each function gives a rule, and takes `optional = true` or `default = VALUE` among its options.

local Rule = require "sandbox.input.rule"
local lists = require "sandbox.base.lists"
local record = require "sandbox.input.record"
local text = require "sandbox.base.text"

local schema = {}

-- Frames and JSON hold numbers as doubles, which count exactly up to here.
local LARGEST_WHOLE = (1 << 53) - 1

---@param min number?
---@param max number?
---@return string
local function range_words(min, max)
  if not max then
    return text.limit(min --[[@as number]]) .. " or more"
  end
  if not min then return text.limit(max) .. " or less" end
  return min == max and text.limit(min) or text.limit(min) .. " to " .. text.limit(max)
end

---@param at input.Cursor
---@param value number
---@param noun string
---@param min number?
---@param max number?
local function check_range(at, value, noun, min, max)
  if (min and value < min) or (max and value > max) then
    local joint = min and max and "from" or "of"
    at:fail("expected %s %s %s, got %s", noun, joint, range_words(min, max), text.describe(value))
  end
end

---@param at input.Cursor
---@param count integer
---@param min number?
---@param max number?
local function check_length(at, count, min, max)
  if count < (min or 0) or count > (max or count) then
    local found = count == 0 and "an empty list" or text.count(count)
    local noun = min == 1 and max == 1 and "entry" or "entries"
    at:fail("expected %s %s, got %s", range_words(min or 0, max), noun, found)
  end
end

---@param value any
---@return boolean
local function is_finite(value) return type(value) == "number" and value - value == 0 end

---@param value any
---@return string?
local function advise_unquoting(value)
  local meant = type(value) == "string" and (tonumber(value) or value == "true" or value == "false")
  return meant and " (write it without quotes)" or nil
end

---A whole number; 12.0 becomes 12.
---@param options? input.RuleOptions `min`, `max`
---@return input.Rule
function schema.integer(options)
  options = options or {}
  local min, max = options.min, options.max
  local low, high = min or -LARGEST_WHOLE, max or LARGEST_WHOLE
  return Rule.new("integer", "a whole number", options, function(value, at)
    if type(value) ~= "number" or value % 1 ~= 0 then
      return nil
    elseif value < low or value > high then
      check_range(at, value, "a whole number", min, max)
      check_range(at, value, "a whole number", low, high)
    end
    return value | 0
  end, advise_unquoting)
end

---A finite number.
---@param options? input.RuleOptions `min`, `max`, `above`
---@return input.Rule
function schema.number(options)
  options = options or {}
  return Rule.new("number", "a number", options, function(value, at)
    if not is_finite(value) then
      return nil
    elseif options.above and value <= options.above then
      at:fail("expected a number above %s, got %s", text.limit(options.above), text.describe(value))
    end
    check_range(at, value, "a number", options.min, options.max)
    return value
  end, advise_unquoting)
end

---Text.
---@param options? input.RuleOptions
---@return input.Rule
function schema.text(options)
  return Rule.new(
    "text",
    "text",
    options or {},
    function(value) return type(value) == "string" and value or nil end
  )
end

---What something is called: text that is not empty, or a number, which becomes text.
---@param options? input.RuleOptions
---@return input.Rule
function schema.label(options)
  return Rule.new("label", "a name", options or {}, function(value)
    if type(value) == "string" then return value ~= "" and value or nil end
    return is_finite(value) and text.describe(math.tointeger(value) or value) or nil
  end)
end

---True or false.
---@param options? input.RuleOptions
---@return input.Rule
function schema.boolean(options)
  return Rule.new("boolean", "true or false", options or {}, function(value)
    if type(value) == "boolean" then return value end
  end, advise_unquoting)
end

---One of a few words.
---@param choices string[]
---@param options? input.RuleOptions
---@return input.Rule
function schema.one_of(choices, options)
  local known = {}
  for _, choice in ipairs(choices) do
    known[choice] = choice
  end
  local rule = Rule.new(
    "one_of",
    text.list(lists.map(choices, text.describe), 12, "or"),
    options or {},
    function(value) return known[value] end,
    function(value) return type(value) == "string" and text.suggest(value, choices) or nil end
  )
  rule.choices = known
  return rule
end

---The `version` of a file: optional, and refused when newer than `known`. A record checks it first,
---since a newer file may be wrong in any other way.
---@param known integer
---@return input.Rule
function schema.version(known)
  local whole = schema.integer { min = 1 }
  return Rule.new("version", whole.wanted, { default = known }, function(value, at)
    local version = whole:check(value, at)
    if version > known then
      at:fail("this file is version %d, and this sandbox reads up to version %d", version, known)
    end
    return version
  end)
end

---@param first input.Rule[] for the first entries
---@param rest input.Rule?
---@param min number?
---@param max number?
---@return fun(value: any, at: input.Cursor): any[]?
local function entries(first, rest, min, max)
  return function(value, at)
    if not Rule.is_list(value) then return nil end
    check_length(at, #value, min, max)
    local clean = {}
    for i = 1, #value do
      clean[i] = at:descend(i, first[i] or rest, value[i])
    end
    return clean
  end
end

---A list whose entries all follow one rule.
---@param entry input.Rule
---@param options? input.RuleOptions `min` and `max` limit its length
---@return input.Rule
function schema.list(entry, options)
  options = options or {}
  return Rule.new("list", "a list [...]", options, entries({}, entry, options.min, options.max))
end

---A list in which no name comes twice.
---@param entry input.Rule a name, or a record that holds one
---@param options? input.RuleOptions as for `list`
---@param key? string where a record holds it; "id" by default
---@return input.Rule
function schema.distinct(entry, options, key)
  local list = schema.list(entry, options)
  return Rule.new("list", list.wanted, options or {}, function(value, at)
    local clean, first = list.accept(value, at), {}
    for index, item in ipairs(clean or {}) do
      local name = type(item) == "table" and item[key or "id"] or item
      if first[name] then
        at:fail("%s is listed twice, as entries %d and %d", text.describe(name), first[name], index)
      end
      first[name] = index
    end
    return clean
  end)
end

---A list with a rule for each position, such as `[x, y]`.
---@param items input.Rule[]
---@param options? input.RuleOptions `rest` is the rule for any number of further entries
---@return input.Rule
function schema.tuple(items, options)
  options = options or {}
  local most = not options.rest and #items or nil
  return Rule.new("tuple", "a list [...]", options, entries(items, options.rest, #items, most))
end

---An object whose names are the designer's own, and whose values all follow one rule.
---@param entry input.Rule
---@param options? input.RuleOptions `min` and `max` limit its size
---@return input.Rule
function schema.map(entry, options)
  options = options or {}
  return Rule.new("map", "an object {...}", options, function(value, at)
    if not Rule.is_object(value) then return nil end
    local names, clean = lists.keys(value), {}
    check_length(at, #names, options.min, options.max)
    for _, name in ipairs(names) do
      if type(name) ~= "string" then
        at:fail("expected names as keys, got %s", text.describe(name))
      end
      clean[name] = at:descend(name, entry, value[name])
    end
    return clean
  end)
end

schema.record = record.new

---One of several records, or tuples, told apart by the word under a key.
---@param tag string|integer such as "kind", or 1 for tuples
---@param cases table<string, input.Rule> the rule for each word; it names the tag too
---@param options? input.RuleOptions
---@return input.Rule
function schema.variant(tag, cases, options)
  local word = schema.one_of(lists.keys(cases))
  local fits = type(tag) == "string" and Rule.is_object or Rule.is_list
  local wanted = type(tag) == "string" and "an object {...}" or "a list [...]"
  return Rule.new(
    "variant",
    wanted,
    options or {},
    function(value, at)
      return fits(value) and cases[at:descend(tag, word, value[tag])]:check(value, at) or nil
    end
  )
end

---The first of several rules that takes this type of value.
---@param rules input.Rule[]
---@param options? input.RuleOptions
---@return input.Rule
function schema.either(rules, options)
  local wanted = table.concat(lists.pluck(rules, "wanted"), ", or ")
  return Rule.new("either", wanted, options or {}, function(value, at)
    for _, rule in ipairs(rules) do
      local clean = rule.accept(value, at)
      if clean ~= nil then return clean end
    end
  end)
end

---Any other shape, recursive ones included. `accept` gives the clean value, or nil to refuse it. It
---may call `rule:check(value, at)`, `at:descend(key, rule, value)` and `at:fail(format, ...)`.
---@param wanted string what it takes, as in "expected a condition"
---@param accept fun(value: any, at: input.Cursor): any
---@param options? input.RuleOptions
---@return input.Rule
function schema.custom(wanted, accept, options)
  return Rule.new("custom", wanted, options or {}, accept)
end

---Anything at all, kept as it is.
---@param options? input.RuleOptions
---@return input.Rule
function schema.any(options)
  return Rule.new("any", "a value", options or {}, function(value) return value end)
end

return schema

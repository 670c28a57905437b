-- Checks the shape of the options that only ink has. Their names are checked later.
local kit = require "sandbox.kit"

local fail, lists, text = kit.fail, kit.lists, kit.text

local PLAIN = { boolean = true, number = true, string = true }

---@class ink.Flattening
---@field start string? a knot, or "knot.stitch"
---@field entries "auto"|string[]|nil
---@field guesses_entries boolean? whether a top level that leads nowhere means "auto"
---@field inputs table<string, any[]>
---@field externals table<string, function|any[]>
---@field endings "knot"|"stitch"|"tag"|string[]
---@field runtime "inkjs"|"csharp"|nil
---@field follows "plot"|"text"|nil to mark every block; with "text", to pass over no wording too

---@param name string
---@param given any
---@param wanted string
---@return any[]
local function check_list(name, given, wanted)
  if type(given) ~= "table" or #given == 0 or #lists.keys(given) ~= #given then
    fail.expected(name, wanted, given)
  end
  for _, value in ipairs(given) do
    if type(value) == "number" and value - value ~= 0 then fail.expected(name, wanted, value) end
  end
  return lists.join(given)
end

---@param name string
---@param given any
---@param example string
---@param check fun(place: string, value: any, key: string): any
---@return table<string, any>
local function check_each(name, given, example, check)
  local checked = {}
  if type(given or {}) ~= "table" then fail.expected(name, "a table such as " .. example, given) end
  for key, value in pairs(given or {}) do
    if type(key) ~= "string" then fail.call("%s: each needs a name, as in %s", name, example) end
    checked[key] = check(name .. "." .. key, value, key)
  end
  return checked
end

---@param place string
---@param external any
---@param name string
---@return function|any[]
local function check_external(place, external, name)
  local wanted = "a function, or a list of values such as { 0, 5 }"
  if type(external) ~= "function" then
    return lists.map(check_list(place, external, wanted), function(value)
      if not PLAIN[type(value)] then fail.expected(place, wanted, value) end
      return value
    end)
  end
  return function(...)
    local result = external(...)
    if result == nil or PLAIN[type(result)] then return result end
    local results = "a number, a string, true, false or nothing"
    fail.call("EXTERNAL %s gave %s; expected %s", name, text.describe(result), results)
  end
end

---@param name string
---@param given any
---@param words string[] the first is the default
---@return string|string[]
local function check_word_or_knots(name, given, words)
  if type(given) == "table" then return check_list(name, given, "a list of knots") end
  if given ~= nil and not lists.index_of(words, given) then
    local spelt = table.concat(lists.map(words, text.describe), ", ")
    fail.call(
      "%s: expected %s or a list of knots, got %s%s",
      name,
      spelt,
      text.describe(given),
      text.suggest(given, words)
    )
  end
  return given or words[1]
end

---@param options story.Options
---@return ink.Flattening
return function(options)
  if type(options.start or "") ~= "string" then
    fail.expected("start", "a knot's name in quotes", options.start)
  end
  local function check_input(place, given) return check_list(place, given, "a list of values") end
  return {
    start = options.start,
    entries = options.entries and check_word_or_knots("entries", options.entries, { "auto" }),
    guesses_entries = (options --[[@as story.FlagOptions]]).guesses_entries,
    inputs = check_each("inputs", options.inputs, '{ quest = { "new", "done" } }', check_input),
    externals = check_each("externals", options.externals, "{ purse = { 0, 5 } }", check_external),
    endings = check_word_or_knots("endings", options.endings, { "knot", "stitch", "tag" }),
    runtime = options.runtime
      and fail.check_choice("runtime", options.runtime, { "inkjs", "csharp" }),
  }
end

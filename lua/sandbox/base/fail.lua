-- Checks of arguments, and ways to refuse: one line that begins with the place to look at.
local Failure = require "sandbox.base.failure"
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"

local fail = { caller = Failure.script_line, try = Failure.try, refusal = Failure.refusal }

---"file:line" of a designer's function.
---@param body function
---@return string
function fail.place_of(body)
  local where = debug.getinfo(body, "S")
  return ("%s:%d"):format(where.source:match "^@(.*)" or where.short_src, where.linedefined)
end

---Raises an error about a place in a data file.
---@param place string such as "levels.csv:7: difficulty"
---@param format string
---@param ... any
function fail.input(place, format, ...)
  Failure.new("input", text.one_line(place), text.one_line(format:format(...))):raise()
end

---Raises an error about the script's call into the library.
---@param format string
---@param ... any
function fail.call(format, ...)
  Failure.new("call", Failure.script_line(), text.one_line(format:format(...))):raise()
end

---Raises an error about the command line.
---@param format string
---@param ... any
function fail.usage(format, ...) Failure.new("usage", "sandbox", format:format(...)):raise() end

---Ends the run early, and well.
function fail.exit() Failure.new("exit", nil, ""):raise() end

---Raises an error about an argument: "trials: expected a whole number, got "many"".
---@param name string
---@param wanted string
---@param value any
function fail.expected(name, wanted, value)
  fail.call("%s: expected %s, got %s", name, wanted, text.describe(value))
end

---Says that a name is not known, and suggests the nearest or lists those that are.
---@param kind string such as "knob"
---@param name any
---@param candidates any[]
---@return string
function fail.describe_unknown(kind, name, candidates)
  local hint = text.suggest(name, candidates)
  if hint == "" and #candidates > 0 then hint = "; expected " .. text.list(candidates, 12, "or") end
  return ("unknown %s %s%s"):format(kind, text.describe(name), hint)
end

---Raises an error about a name that is not known.
---@param kind string
---@param name any
---@param candidates any[]
---@param place? string
function fail.unknown(kind, name, candidates, place)
  fail.call("%s%s", place and place .. ": " or "", fail.describe_unknown(kind, name, candidates))
end

---Each option's type: "text", "number", "boolean", "table", "any", or a list of choices.
---@alias OptionTypes table<string, string|string[]>

local WANTED = { text = "text", number = "a number", boolean = "true or false", table = "a table" }

---@param value any
---@param wanted string
---@return boolean
local function has_type(value, wanted)
  if wanted == "text" then return type(value) == "string" or type(value) == "number" end
  if wanted == "number" then return type(value) == "number" and math.abs(value) <= 1e300 end
  return wanted == "any" or type(value) == wanted
end

---Refuses a table of options with a name that is not listed, or a value of the wrong type.
---@generic T: table
---@param options T?
---@param known string[]|OptionTypes their names, or their types by name
---@param place? string where the table stands in a larger one
---@return T options or an empty table
function fail.check_options(options, known, place)
  if options == nil then return {} end
  if type(options) ~= "table" then
    fail.expected(place or "options", "a table in braces", options)
  end
  local names = known[1] and known or lists.keys(known)
  for key, value in pairs(options) do
    if type(key) ~= "string" then
      fail.call("%s needs an option's name: %s", text.describe(value), text.list(names, 12, "or"))
    end
    if not lists.index_of(names, key) then fail.unknown("option", key, names, place) end
    local wanted = known[key] or "any"
    if type(wanted) == "table" then
      if not lists.index_of(wanted, value) then fail.unknown(key, value, wanted, place) end
    elseif not has_type(value, wanted) then
      fail.expected(place and place .. "." .. key or key, WANTED[wanted], value)
    end
  end
  return options
end

---@param name string
---@param value any
---@param lowest integer
---@param highest? integer
---@return integer
function fail.check_whole(name, value, lowest, highest)
  local whole = type(value) == "number" and math.tointeger(value)
  if not whole or whole < lowest or whole > (highest or whole) then
    local range = highest and ("from %s to %s"):format(text.count(lowest), text.count(highest))
    fail.expected(name, "a whole number " .. (range or ("of %d or more"):format(lowest)), value)
  end
  return whole --[[@as integer]]
end

---@param name string
---@param value any
---@return number
function fail.check_positive(name, value)
  if type(value) ~= "number" or not (value > 0 and value < math.huge) then
    fail.expected(name, "a number above 0", value)
  end
  return value
end

---@param name string
---@param value any
---@param choices string[] the first is the default
---@return string
function fail.check_choice(name, value, choices)
  for _, choice in ipairs(choices) do
    if value == nil or value == choice then return choice end
  end
  return fail.unknown(name, value, choices) --[[@as string]]
end

---An option that holds a designer's functions by name.
---@param name string
---@param given any
---@param wanted string such as "a function(player, rng)"
---@param taken? string[] names that are not free
---@return table<string, function> copy
function fail.check_functions(name, given, wanted, taken)
  if given == nil then return {} end
  if type(given) ~= "table" then fail.expected(name, "a table of functions by name", given) end
  for key, body in pairs(given) do
    if type(key) ~= "string" then fail.call("%s: each needs a name, as in { mine = ... }", name) end
    if type(body) ~= "function" then fail.expected(name .. "." .. key, wanted, body) end
    if lists.index_of(taken or {}, key) then fail.call('%s: the name "%s" is taken', name, key) end
  end
  return lists.merge(given)
end

---Refuses a method that was called with a dot.
---@param self any
---@param method string
function fail.check_self(self, method)
  if type(self) ~= "table" or not getmetatable(self) then
    fail.call("call %s with a colon, not a dot: x:%s(...)", method, method)
  end
end

return fail

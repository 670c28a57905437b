-- Errors, each one line that begins with the place to look at.
local lists = require "sandbox.lists"
local text = require "sandbox.text"

local fail = {}

local LIBRARY_POSITION = "^%[lua/sandbox/[^%]]*%]:%d+: "

---"file:line: " for the innermost call outside the library.
---@return string
local function script_position()
  for level = 2, math.huge do
    local call = debug.getinfo(level, "Sl")
    if not call then break end
    if call.currentline > 0 and not call.source:find "^=%[lua/sandbox/" then
      return ("%s:%d: "):format((call.source:match "^@(.*)" or call.short_src), call.currentline)
    end
  end
  return ""
end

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
  local message = place .. ": " .. format:format(...)
  error(text.one_line(message), 0)
end

---"file:line" of the script's call into the library.
---@return string
function fail.caller() return (script_position():gsub(": $", "")) end

---An error's first line, without the script's line that leads it.
---@param message string
---@return string
function fail.cause(message) return (message:match("[^\n]*"):gsub("^.-:%d+: ", "")) end

---Raises an error about the script's call into the library.
---@param format string
---@param ... any
function fail.call(format, ...) error(script_position() .. text.one_line(format:format(...)), 0) end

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
function fail.unknown(kind, name, candidates)
  fail.call("%s", fail.describe_unknown(kind, name, candidates))
end

---Refuses a table of options with a name that is not listed.
---@generic T: table
---@param options T?
---@param names string[]
---@return T options or an empty table
function fail.check_options(options, names)
  if options == nil then return {} end
  if type(options) ~= "table" then fail.expected("options", "a table in braces", options) end
  for key, value in pairs(options) do
    if type(key) ~= "string" then
      fail.call("%s needs an option's name: %s", text.describe(value), text.list(names, 12, "or"))
    end
    if not lists.index_of(names, key) then fail.unknown("option", key, names) end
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

---An error that ends the run with a given exit code.
---@class Exit
---@field code integer
---@field message string?
local Exit = { __tostring = function(exit) return exit.message or "" end }

---@param code integer
---@param message? string
function fail.exit(code, message) error(setmetatable({ code = code, message = message }, Exit)) end

---Raises an error about the command line.
---@param format string
---@param ... any
function fail.usage(format, ...) fail.exit(2, "sandbox: " .. format:format(...)) end

---A handler for xpcall that gives any error the script's line in place of the library's.
---@param problem any
---@return string|Exit
function fail.locate(problem)
  if getmetatable(problem) == Exit then return problem end
  if os.getenv "SANDBOX_TRACEBACK" then return debug.traceback(tostring(problem), 2) end
  if type(problem) ~= "string" then
    local class = getmetatable(problem)
    local message = class and class.__tostring and tostring(problem) or text.describe(problem)
    return script_position() .. "error: " .. message
  end
  local message, count = problem:gsub(LIBRARY_POSITION, "")
  -- Lua gives no position to what goes wrong inside a C function, such as a sort's comparison.
  local lacks_position = count > 0 or message:find "^attempt to "
  return lacks_position and script_position() .. message or message
end

return fail

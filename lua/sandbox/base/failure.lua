-- An error with its kind. The library decides by the kind, and never by the words.
--
-- What is raised is still a string, since a script's own `pcall` expects one. The last failure
-- raised is kept beside it, as C keeps `errno`, and `Failure.of` puts the two together again.
local text = require "sandbox.base.text"

---@alias FailureKind
---| "input" # something wrong in a data file
---| "call" # a wrong call from the script into the library
---| "script" # raised by the script's own code, or by Lua about it
---| "trial" # any of those, inside a trial
---| "syntax" # the script does not compile
---| "usage" # a wrong command line
---| "memory"
---| "bug" # Lua's own complaint about the library's code
---| "exit" # the run is over, and nothing is wrong
---| "budget" # a search has used up its trials
---| "restart" # an experiment begins again with a better plan

---@class Failure
---@field kind FailureKind
---@field place string? such as "levels.csv:7: difficulty"
---@field cause string
---@field traceback string? under SANDBOX_TRACEBACK
local Failure = {}
Failure.__index = Failure

local LIBRARY = "^=%[lua/sandbox/"
local REFUSALS = { input = true, call = true, script = true, trial = true }

---@type Failure?
local last_raised

---@param kind FailureKind
---@param place string?
---@param cause string
---@return Failure
function Failure.new(kind, place, cause)
  local traceback = os.getenv "SANDBOX_TRACEBACK" and debug.traceback("", 2)
  return setmetatable({ kind = kind, place = place, cause = cause, traceback = traceback }, Failure)
end

function Failure:__tostring() return (self.place and self.place .. ": " or "") .. self.cause end

function Failure:raise()
  last_raised = self
  error(tostring(self), 0)
end

---Whether the designer's data or code is at fault, so that other work may go on without it.
---@return boolean
function Failure:is_refusal() return REFUSALS[self.kind] == true end

---The innermost Lua function that passes a test, from a level of the stack.
---@param first integer
---@param test fun(call: debuginfo): any
---@return debuginfo?
local function find_call(first, test)
  for level = first + 1, math.huge do
    local call = debug.getinfo(level, "Sl")
    if not call or (call.currentline > 0 and test(call)) then return call end
  end
end

---"file:line" of the innermost call outside the library.
---@return string?
function Failure.script_line()
  local call = find_call(2, function(one) return not one.source:find(LIBRARY) end)
  return call and ("%s:%d"):format(call.source:match "^@(.*)" or call.short_src, call.currentline)
end

---What a message handler was given, as a failure. One that Lua or the script raised gets its kind
---from whose code was running, and the script's line in place of the library's.
---@param problem any
---@param depth? integer how many calls lie between this one and the error: 1 if a handler calls it
---@return Failure
function Failure.of(problem, depth)
  if last_raised and problem == tostring(last_raised) then return last_raised end
  if type(problem) ~= "string" then
    local class = getmetatable(problem)
    local words = class and class.__tostring and tostring(problem) or text.describe(problem)
    return Failure.new("script", Failure.script_line(), "error: " .. words)
  end
  local level = 2 + (depth or 0)
  local running = find_call(level, function() return true end)
  local place, cause = problem:match "^([^\n]-:%d+): (.*)"
  if running and running.source:find(LIBRARY) then
    return Failure.new("bug", Failure.script_line(), cause or problem)
  end
  local is_deliberate = debug.getinfo(level, "f").func == error -- `error(text, 0)` wants no place
  if not (place or is_deliberate) then place = Failure.script_line() end
  return Failure.new("script", place, cause or problem)
end

---Calls `body`, and gives its failure, or else nil and its result.
---@param body function
---@param ... any
---@return Failure?
---@return any
function Failure.try(body, ...)
  local is_done, result = xpcall(body, Failure.of, ...)
  if is_done then return nil, result end
  -- Lua calls no handler when memory runs out.
  return getmetatable(result) == Failure and result or Failure.new("memory", nil, result)
end

---Like `try`, but only a refusal is caught. A bug, or the end of the run, passes through.
---@param body function
---@param ... any
---@return Failure?
---@return any
function Failure.refusal(body, ...)
  local failure, result = Failure.try(body, ...)
  if failure and not failure:is_refusal() then failure:raise() end
  return failure, result
end

return Failure

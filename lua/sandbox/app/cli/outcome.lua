-- How a piece of work ended: what to print, and the exit code.
local fail = require "sandbox.base.fail"
local log = require "sandbox.run.log"
local memory = require "sandbox.native.memory"
local process = require "sandbox.native.process"

local outcome = { DONE = 0, FAILED = 1, USAGE = 2, WARNED = 3, INTERRUPTED = 130 }

local CODES = { exit = outcome.DONE, usage = outcome.USAGE }

---@param failure Failure
---@return string
local function describe(failure)
  local message = tostring(failure)
  if failure.kind == "memory" then
    message = ("%s (--memory allows %d MB)"):format(message, memory.limit())
  elseif failure.kind == "script" or failure.kind == "trial" then
    message = require "sandbox.app.help.hint"(message)
  end
  return message .. (failure.traceback or "")
end

---Runs `body`, and prints its error if it has one.
---@param body fun(): integer?
---@param adjust? fun(failure: Failure) may change it before it is printed
---@return integer code the body's own, if it gave one
function outcome.of(body, adjust)
  local is_interrupted, failure, code = process.protect(fail.try, body)
  if is_interrupted then return outcome.INTERRUPTED end
  if not failure then return code or outcome.DONE end
  if adjust then adjust(failure) end
  if failure.kind ~= "exit" then log.line(describe(failure)) end
  return CODES[failure.kind] or outcome.FAILED
end

return outcome

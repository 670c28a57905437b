-- How a piece of work ended: what to print, and the exit code.
local fail = require "sandbox.fail"
local log = require "sandbox.log"
local memory = require "sandbox.native.memory"
local process = require "sandbox.native.process"

local outcome = { DONE = 0, FAILED = 1, WARNED = 3, INTERRUPTED = 130 }

local NOT_ASCII = "near a character that is not ASCII; outside text, names and punctuation "
  .. 'must be: type ( ) , " in place of （ ） ， “'

---Runs `body`, and prints its error if it has one.
---@param body fun(): integer?
---@param reword? fun(message: string): string
---@return integer code the body's own, if it gave one
function outcome.of(body, reword)
  local ending, result = process.protect(body, fail.locate)
  if ending == "done" then return result or outcome.DONE end
  local message = ending == "interrupted" and "interrupted" or tostring(result)
  if message:find "not enough memory$" then
    message = ("%s (--memory allows %d MB)"):format(message, memory.limit())
  end
  if reword then message = reword(message) end
  if message:find "a nil value %(" then message = require "sandbox.help.hint"(message) end
  message = message:gsub("near '<\\2%d%d>'", NOT_ASCII)
  if message ~= "" then log.line(message) end
  if ending == "interrupted" then return outcome.INTERRUPTED end
  return type(result) == "table" and result.code or outcome.FAILED
end

return outcome

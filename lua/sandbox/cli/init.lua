-- The command line: from its words to an exit code.
local fail = require "sandbox.fail"
local log = require "sandbox.log"
local options = require "sandbox.cli.options"
local output = require "sandbox.output"
local overrides = require "sandbox.overrides"
local process = require "sandbox.native.process"
local script = require "sandbox.cli.script"
local settings = require "sandbox.settings"

local cli = {}

local EXIT = { done = 0, failed = 1, warned = 3, interrupted = 130 }

---@param chunk function
local function run_script(chunk)
  output.hold_until(function() return options.are_settled() and not overrides.untaken() end)
  chunk()
  options.settle()
  overrides.check_all_taken()
  output.release()
end

---@param words string[]
local function run(words)
  local given = options.read(words)
  if given.host.version then
    print("sandbox " .. process.version)
  elseif given.script and given.host.e then
    fail.usage "give a script or -e, not both"
  elseif given.script then
    run_script(script.from_file(given.script))
  elseif given.host.e then
    run_script(script.from_code(given.host.e))
  else
    options.settle()
    fail.usage "no script to run; try --help"
  end
end

---@param words string[] the arguments, with the program's name at 0
---@return integer code
function cli.main(words)
  local outcome, problem = process.protect(function() run(words) end, fail.locate)
  if outcome == "done" then
    return settings.strict and log.warnings > 0 and EXIT.warned or EXIT.done
  end
  local message = outcome == "interrupted" and "interrupted" or tostring(problem)
  if message ~= "" then log.line(message) end
  return outcome == "failed" and type(problem) == "table" and problem.code or EXIT[outcome]
end

return cli

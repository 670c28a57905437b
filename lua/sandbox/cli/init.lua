-- The command line: from its words to an exit code.
local fail = require "sandbox.fail"
local log = require "sandbox.log"
local options = require "sandbox.cli.options"
local outcome = require "sandbox.cli.outcome"
local process = require "sandbox.native.process"
local script = require "sandbox.cli.script"
local settings = require "sandbox.settings"

local cli = {}

---@param given Arguments
---@return Script?
local function find_script(given)
  if given.script then return script.from_file(given.script) end
  return given.host.e and script.from_code(given.host.e)
end

---@param given Arguments
---@return integer? code
local function dispatch(given)
  local host = given.host
  if given.script and host.e then fail.usage "give a script or -e, not both" end
  if not (given.script or host.e) then options.settle() end
  if host.version then
    print("sandbox " .. process.version)
  elseif host.init then
    if given.script or host.e then fail.usage "--init takes a folder, and no script" end
    require "sandbox.cli.project"(host.init)
  elseif host.watch and not host.help then
    if not given.script or host.i then
      fail.usage "--watch needs a script, and cannot go with -i"
    end
    require "sandbox.cli.watch"(given.script)
  elseif host.i or not (given.script or host.e) then
    if host.cache then fail.usage "--cache needs a script, and cannot go with -i" end
    return require("sandbox.repl").run(find_script(given))
  else
    script.run(find_script(given) --[[@as Script]])
  end
end

---@param words string[] the arguments, with the program's name at 0
---@return integer code
function cli.main(words)
  local code = outcome.of(function() return dispatch(options.read(words)) end)
  local is_warned = settings.strict and log.warnings > 0 and not settings.shard
  return code == outcome.DONE and is_warned and outcome.WARNED or code
end

return cli

-- The command line: from its words to an exit code.
local Command = require "sandbox.app.cli.command"
local fail = require "sandbox.base.fail"
local log = require "sandbox.run.log"
local options = require "sandbox.app.cli.options"
local outcome = require "sandbox.app.cli.outcome"
local process = require "sandbox.native.process"
local script = require "sandbox.app.cli.script"

local cli = {}

---@param given Arguments
---@return Script?
local function find_script(given)
  if given.script then return script.from_file(given.script) end
  return given.host.e and script.from_code(given.host.e)
end

---@param command Command
---@return integer? code
local function dispatch(command)
  local path, host = command.given.script, command.given.host
  local has_script = path or host.e
  if path and host.e then fail.usage "give a script or -e, not both" end
  if host.help and not has_script then return print(options.help(nil, {})) end
  if not has_script then command:check() end
  if host.page and not path then fail.usage "--page needs a script" end
  if host.version then
    print("sandbox " .. process.version)
  elseif host.init then
    if has_script then fail.usage "--init takes a folder, and no script" end
    require "sandbox.app.cli.project"(host.init)
  elseif host.watch and not host.help then
    if not path or host.i then fail.usage "--watch needs a script, and cannot go with -i" end
    require "sandbox.app.cli.watch"(path --[[@as string]], command.words)
  elseif (host.page or host.sliders) and path and not (host.i or host.help) then
    command:track_inputs()
    require "sandbox.app.page"(command)
  elseif host.i or not has_script then
    if host.cache then fail.usage "--cache needs a script, and cannot go with -i" end
    return require("sandbox.app.prompt").run(command, find_script(command.given))
  else
    command:track_inputs()
    command:run_script(find_script(command.given) --[[@as Script]], script.execute)
  end
end

---@param words string[] the arguments, with the program's name at 0
---@return integer code
function cli.main(words)
  local program = process.own_window
  if program then words = require("sandbox.app.cli.window").words(words, program) end
  local command = Command.new(words)
  local run = command.run
  local code = run:call(outcome.of, function() return dispatch(command) end)
  if code == outcome.INTERRUPTED then
    run:call(log.line, "interrupted")
    local advice = run.how_to_resume and run:call(run.how_to_resume)
    if advice then run:call(log.note, "%s", advice) end
  end
  local is_warned = run.settings.strict and run.warnings > 0 and not run.settings.shard
  return code == outcome.DONE and is_warned and outcome.WARNED or code
end

return cli

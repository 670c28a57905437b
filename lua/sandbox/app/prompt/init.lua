-- The prompt: read an entry, run it, print its value, and outlive whatever goes wrong.
local Session = require "sandbox.app.prompt.session"
local editor = require "sandbox.native.editor"
local log = require "sandbox.run.log"
local outcome = require "sandbox.app.cli.outcome"
local process = require "sandbox.native.process"
local reader = require "sandbox.app.prompt.reader"
local script = require "sandbox.app.cli.script"
local terminal = require "sandbox.run.terminal"
local text = require "sandbox.base.text"

local prompt = {}

local CHUNK = "input"
local CHUNK_LINE = "^input:%d+$"
local BANNER = [[
sandbox %s. Type help() for a tour; Tab completes, Ctrl-D leaves. To begin:
  curve = flow.load "levels.csv"    -- any table with a difficulty column
  curve:trace():show()]]

---A flag cannot be typed at the prompt, so advice names the loader's option.
---@param name string
---@param value any
---@return string
local function spell_option(name, value)
  return ("{ %s = %s } as the loader's last argument"):format(name, text.describe(value))
end

---@param session Session
---@return fun(lead: string): string?
local function terminal_lines(session)
  local history = require "sandbox.app.prompt.history"
  history.load()
  local function complete(typed)
    -- A tab that indents, or that is part of a paste, is white space.
    if not typed:find "%S" then return "  " end
    if editor.peek():find "[\r\n]." then return "\t" end
    return require "sandbox.app.prompt.complete"(session.scope, typed)
  end
  return function(lead)
    local line = editor.edit(lead, complete, history.search)
    if line then
      history.add(line)
    else
      print()
    end
    return line
  end
end

---@param session Session
---@param first Script
---@return integer code
local function run_first(session, first)
  local has_finished = false
  local code = outcome.of(function()
    session.command:run_script(first, function() session:run_script(first) end)
    has_finished = true
  end)
  if code == outcome.INTERRUPTED then log.line "interrupted" end
  -- An error in the script is something to look into; --help and wrong usage are not.
  session.is_over = not has_finished and code ~= outcome.FAILED and code ~= outcome.INTERRUPTED
  return code
end

---@param command Command
---@param first Script? to run before the prompt, which then has its variables
---@return integer code
function prompt.run(command, first)
  local session, run = Session.new(command), command.run
  local is_interactive = process.terminal_size(0) ~= nil and terminal.is_attached()
  run.is_plain = process.terminal_size(0) == nil
  local code = first and run_first(session, first) or outcome.DONE
  if session.is_over then return code end
  run.hooks.may_save, run.hooks.spell_option = nil, spell_option
  if is_interactive and not first then print(BANNER:format(process.version)) end
  if is_interactive and run.overrides:untaken() then
    log.note "--set reaches a model only through model:with(overrides)"
  end
  local read_line = is_interactive and terminal_lines(session) or editor.read

  local entry
  local function step()
    entry = nil
    entry = reader.read(read_line, "=" .. CHUNK)
    session.is_over = not entry
    if entry and is_interactive then require("sandbox.app.prompt.history").add_whole(entry.code) end
    if entry and entry.problem then script.refuse_syntax(entry.problem) end
    if entry then session:evaluate(entry, "=" .. CHUNK) end
    io.stdout:flush()
  end
  ---An entry of one line needs no line number.
  local function drop_place(failure)
    if entry and not entry.code:find "\n" and (failure.place or ""):find(CHUNK_LINE) then
      failure.place = nil
    end
  end
  while not session.is_over do
    local result = outcome.of(step, drop_place)
    if result == outcome.INTERRUPTED and not is_interactive then return result end
    if result == outcome.INTERRUPTED then log.line(entry and "interrupted" or " ") end
    if result == outcome.INTERRUPTED then editor.discard() end
    code = math.max(code, result)
  end
  if is_interactive then return outcome.DONE end
  if code == outcome.DONE then run.overrides:check_all_taken() end
  return code
end

return prompt

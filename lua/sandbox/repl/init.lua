-- The prompt: read an entry, run it, print its value, and outlive whatever goes wrong.
local Session = require "sandbox.repl.session"
local editor = require "sandbox.native.editor"
local log = require "sandbox.log"
local outcome = require "sandbox.cli.outcome"
local output = require "sandbox.output"
local overrides = require "sandbox.overrides"
local process = require "sandbox.native.process"
local reader = require "sandbox.repl.reader"
local script = require "sandbox.cli.script"
local terminal = require "sandbox.terminal"

local repl = {}

local CHUNK = "input"
local BANNER = [[
sandbox %s. Type help() for a tour; Tab completes, Ctrl-D leaves. To begin:
  curve = flow.load "levels.csv"    -- any table with a difficulty column
  curve:trace():show()]]

local LOADER_OPTIONS = { column = '"NAME"', encoding = '"NAME"', skip = "N", scale = "N" }

---Loaders' errors point to flags, which cannot be typed at the prompt.
---@param message string
---@return string
local function advise_option(message)
  for name, value in pairs(LOADER_OPTIONS) do
    if message:find("--" .. name .. " ", 1, true) then
      local advice = "%s\n  here that is a loader's last argument: flow.load(path, { %s = %s })"
      return advice:format(message, name, value)
    end
  end
  return message
end

---@param session Session
---@return fun(prompt: string): string?
local function terminal_lines(session)
  local history = require "sandbox.repl.history"
  history.load()
  local function complete(typed)
    -- A tab that indents, or that is part of a paste, is white space.
    if not typed:find "%S" then return "  " end
    if editor.peek():find "[\r\n]." then return "\t" end
    return require "sandbox.repl.complete"(session.scope, typed)
  end
  return function(prompt)
    local line = editor.edit(prompt, complete, history.search)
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
    script.run(first, function() session:run_script(first) end)
    has_finished = true
  end)
  output.hold_until(nil)
  -- An error in the script is something to look into; --help and wrong usage are not.
  session.is_over = not has_finished and code ~= outcome.FAILED and code ~= outcome.INTERRUPTED
  return code
end

---@param first Script? to run before the prompt, which then has its variables
---@return integer code
function repl.run(first)
  local session = Session.new()
  local is_interactive = process.terminal_size(0) ~= nil and terminal.is_attached()
  terminal.is_plain = process.terminal_size(0) == nil
  local code = first and run_first(session, first) or outcome.DONE
  if session.is_over then return code end
  if is_interactive and not first then print(BANNER:format(process.version)) end
  if is_interactive and overrides.untaken() then
    log.note "--set reaches a model only through model:with(overrides)"
  end
  local read_line = is_interactive and terminal_lines(session) or editor.read

  local entry
  local function step()
    entry = nil
    entry = reader.read(read_line, "=" .. CHUNK)
    session.is_over = not entry
    if entry and is_interactive then require("sandbox.repl.history").add_whole(entry.code) end
    if entry and entry.problem then error(entry.problem, 0) end
    if entry then session:evaluate(entry, "=" .. CHUNK) end
    io.stdout:flush()
  end
  local function reword(message)
    if not entry and message == "interrupted" then return " " end -- just a fresh line
    if entry and not entry.code:find "\n" then
      message = message:gsub("^" .. CHUNK .. ":%d+: ", "")
    end
    return advise_option(message)
  end
  while not session.is_over do
    local result = outcome.of(step, reword)
    if result == outcome.INTERRUPTED and not is_interactive then return result end
    if result == outcome.INTERRUPTED then editor.discard() end
    code = math.max(code, result)
  end
  if is_interactive then return outcome.DONE end
  if code == outcome.DONE then overrides.check_all_taken() end
  return code
end

return repl

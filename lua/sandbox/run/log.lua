-- The current run's messages, on standard error: warnings, notes and the line that shows progress.
local Run = require "sandbox.run"
local process = require "sandbox.native.process"
local text = require "sandbox.base.text"

local log = {}

-- Taken now, so that progress shows even while a script's output is muted.
local write = io.stderr.write

---Shows a line that the next message replaces; nil removes it.
---@param line string?
function log.status(line)
  local run = Run.current()
  if line or run.has_status then write(io.stderr, "\r", line or "", "\27[K") end
  run.has_status = line ~= nil
end

---Prints a line at once for someone who is watching; a log or a pipe does not get it.
---@param line string
function log.aside(line)
  if process.terminal_size(2) then write(io.stderr, line, "\n") end
end

---Prints a line, after whatever standard output still holds.
---@param line string
---@param warning? string its message, if it is a WARN line
function log.line(line, warning)
  local take = Run.current().hooks.line
  if take then return take(line, warning) end
  io.stdout:flush()
  log.status(nil)
  io.stderr:write(line, "\n")
end

---Prints a line unless `--quiet` was given.
---@param format string
---@param ... any
function log.note(format, ...)
  if not Run.current().settings.quiet then log.line(format:format(...)) end
end

---Prints a note about a doubt in the data. `--quiet` does not hide it, and `--strict` ignores it.
---@param format string
---@param ... any
function log.notice(format, ...) log.line("note: " .. text.one_line(format:format(...))) end

---Prints a WARN line: a design signal, which fails the run only under `--strict`.
---@param format string as for string.format; printed as it is when nothing follows
---@param ... any
function log.warn(format, ...)
  local message = select("#", ...) > 0 and format:format(...) or tostring(format)
  local run = Run.current()
  run.warnings = run.warnings + 1
  message = text.one_line(message)
  log.line("WARN " .. message, message)
end

---The same, unless the run has given this very warning before.
---@param format string
---@param ... any
function log.warn_once(format, ...)
  local message, said = format:format(...), Run.current().said
  if not said[message] then log.warn(message) end
  said[message] = true
end

return log

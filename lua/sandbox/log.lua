-- Standard error: warnings, notes and the line that shows progress.
local settings = require "sandbox.settings"

local log = { warnings = 0 }

local has_status = false

---Shows a line that the next message replaces; nil removes it.
---@param line string?
function log.status(line)
  if line or has_status then io.stderr:write("\r", line or "", "\27[K") end
  has_status = line ~= nil
end

---Prints a line, after whatever standard output still holds.
---@param line string
function log.line(line)
  io.stdout:flush()
  log.status(nil)
  io.stderr:write(line, "\n")
end

---Prints a line unless `--quiet` was given.
---@param format string
---@param ... any
function log.note(format, ...)
  if not settings.quiet then log.line(format:format(...)) end
end

---Prints a WARN line: a design signal, which fails the run only under `--strict`.
---@param format string as for string.format; printed as it is when nothing follows
---@param ... any
function log.warn(format, ...)
  local message = select("#", ...) > 0 and format:format(...) or tostring(format)
  log.warnings = log.warnings + 1
  log.line("WARN " .. message:gsub("%c+", " "))
end

return log

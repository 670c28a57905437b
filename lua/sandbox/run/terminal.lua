-- What standard output can show.
local Run = require "sandbox.run"
local process = require "sandbox.native.process"

local terminal = {}

---@return boolean
function terminal.is_attached() return process.terminal_size(1) ~= nil end

---The terminal's size, or 80 by 24 when output goes elsewhere.
---@return integer columns
---@return integer rows
function terminal.size()
  local columns, rows = process.terminal_size(1)
  return columns or 80, rows or 24
end

---@return boolean
function terminal.has_colour()
  return terminal.is_attached()
    and not Run.current().is_plain
    and (os.getenv "NO_COLOR" or "") == ""
    and os.getenv "TERM" ~= "dumb"
end

return terminal

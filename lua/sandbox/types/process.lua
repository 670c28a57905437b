---@meta sandbox.native.process
-- src/bind/process.c

---@class Process
---@field version string
---@field cores integer
---@field own_window string? the program's path, if it was started by a double click or a drop
local process = {}

---The one call that Ctrl-C does not pass through.
---@param body function
---@param ... any
---@return boolean is_interrupted
---@return any ... what `body` returns
function process.protect(body, ...) end

---Acts as if Ctrl-C had been pressed, as to pass on one that `protect` caught.
function process.interrupt() end

---The library, example scripts and example data, by their paths in the source tree.
---@return table<string, string>
function process.embedded() end

---Nothing, unless the descriptor (0 input, 1 output, 2 errors) is a terminal.
---@param descriptor integer
---@return integer? columns
---@return integer? rows
function process.terminal_size(descriptor) end

---Seconds on a clock that never goes back.
---@return number
function process.now() end

---@param seconds number
function process.sleep(seconds) end

return process

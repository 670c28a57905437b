---@meta sandbox.native.process
-- src/host/process.c

---@class Process
---@field version string
---@field cores integer
local process = {}

---The one call that Ctrl-C does not pass through.
---@param body function
---@param ... any
---@return boolean is_interrupted
---@return any ... what `body` returns
function process.protect(body, ...) end

---Calls `body` in a copy of this process, so that it leaves nothing behind but its answer.
---@param body fun(tell: fun(text: string)): string? what it tells, then what it returns
---@param is_unwanted? fun(answer: string): any asked ten times a second; a yes kills the copy
---@return string answer as far as the copy got
function process.isolate(body, is_unwanted) end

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

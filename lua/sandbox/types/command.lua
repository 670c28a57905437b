---@meta sandbox.native.command
-- src/bind/command.c

local command = {}

---@param name string
---@return string? path where the PATH has a program of that name
function command.find(name) end

---Runs a program, with no shell and no input, and waits for it.
---@param path string
---@param ... string its arguments
---@return boolean succeeded
---@return string printed its output and then its errors, or why it could not be run
function command.run(path, ...) end

return command

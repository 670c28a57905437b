---@meta
-- src/bind/file.c

local file = {}

---@param path string
---@param max_bytes integer
---@return string? bytes
---@return string? cause
function file.read(path, max_bytes) end

---Writes the pieces until one is nil, making folders as needed. The old file stays until then.
---@param path string
---@param next_piece fun(): string?
---@return boolean? done
---@return string? cause
function file.replace(path, next_piece) end

---A text that changes whenever the file is saved, or nil if there is no such file.
---@param path string
---@return string?
function file.stamp(path) end

---The names in a folder, in no order; those of folders end in a slash.
---@param folder string
---@return string[]
function file.list(folder) end

return file

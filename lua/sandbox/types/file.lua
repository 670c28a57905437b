---@meta sandbox.native.file
-- src/bind/file.c

local file = {}

---@param path string
---@param max_bytes integer
---@return string? bytes
---@return string? cause
---@return ("folder"|"missing"|"large"|"other")? kind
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

---SHA-256, as 64 hexadecimal digits.
---@param bytes string
---@return string
function file.hash(bytes) end

---@param path string
---@return string? hash nil unless it is a file that can be read
---@return boolean is_stream whether it is a pipe or a device, which a look would use up
function file.hash_file(path) end

return file

---@meta sandbox.native.encoding
-- src/bind/encoding.c

local encoding = {}

---Converts bytes in the named encoding to UTF-8.
---@param bytes string
---@param name string any name that iconv knows
---@return string? text
---@return ("unknown"|"invalid")? cause whether the name or the bytes are at fault
function encoding.to_utf8(bytes, name) end

---Text without differences of letter case, of width, or of how accents and spaces are stored.
---@param text string
---@return string
function encoding.fold(text) end

return encoding

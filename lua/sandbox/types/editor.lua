---@meta sandbox.native.editor
-- src/bind/editor.c

local editor = {}

---A line from the terminal, or nothing at the end of input. Ctrl-C raises.
---@param prompt string
---@param complete fun(typed: string): string?, string? for Tab: text to insert, or else to list
---@param search fun(): string?, string? for Ctrl-R: the line found, and a key to act on
---@return string?
function editor.edit(prompt, complete, search) end

---The next character typed, while `search` runs; nothing after Ctrl-C.
---@return string?
function editor.key() end

---Adds a line to the history.
---@param line string
function editor.remember(line) end

---A line from a pipe or a file, or nothing at the end.
---@return string?
function editor.read() end

---Input that has arrived and has not been read, such as the rest of a paste.
---@return string
function editor.peek() end

---Throws that input away.
function editor.discard() end

return editor

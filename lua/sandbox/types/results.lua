---@meta sandbox.native.results
-- src/bind/results.c

---For each name in a result, where its value goes; for a keyed table, the same for its keys.
---@alias ResultLayout table<string, userdata|table>

local results = {}

---Where a number or a list of them goes in a row, and the values that it may take.
---@param slot integer
---@param length integer 0 for a single value
---@param min number
---@param max number
---@return userdata
function results.number(slot, length, min, max) end

---The slots of a text's shares, of which it sets one to 1 and the rest to 0.
---@param slot integer the first
---@param count integer
---@param offsets table<string, integer> of each text's slot from the first
---@return userdata
function results.text(slot, count, offsets) end

return results

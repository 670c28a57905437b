---@meta sandbox.native.ink
-- src/bind/kernels/ink.c

---@class ink.Native
---@field opcodes table<string, integer> by the names in src/kernel/story/ink/operations.h
local ink = {}

---@param program ink.Program which the machine keeps, and adds to
---@param most_work integer? between two stops, if less than the usual
---@return userdata? machine nothing if the story's declarations cannot be run
function ink.machine(program, most_work) end

---@class ink.Piece
---@field kind "text"|"newline"|"glue"|"string"|"tag"|"/tag"
---@field text string

---@class ink.Stop
---@field marks table<integer, true> those since the last stop
---@field draw integer? how many options chance has
---@field address integer of the instruction that draws, or else after the last that ran
---@field container integer where it stopped
---@field offers string[]? at a choice
---@field outcome integer? at the end: its mark
---@field problem string? what went wrong, if that was the end
---@field where string the knot and stitch
---@field pieces ink.Piece[] the text since the last choice; none at a draw
---@field globals any[]

---Plays on to the next stop, with text.
---@param kernel Kernel an ink story's
---@param point Column
---@param option integer? from 1; without one, a new play starts
---@return ink.Stop
function ink.step(kernel, point, option) end

---An option from 1 to `count`, for a play's draw of that number.
---@param seed integer
---@param number integer
---@param count integer
---@return integer
function ink.draw(seed, number, count) end

return ink

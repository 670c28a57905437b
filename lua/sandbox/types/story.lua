---@meta sandbox.native.story
-- src/bind/kernels/story.c

---@class native.story
---@field [string] string[] the names of its slots
local story = {}

---Each Column is a list of structures from src/kernel/story/story.h, field by field.
---@class story.Layout
---@field machine userdata
---@field mark_count integer
---@field outcome_count integer
---@field variable_count integer
---@field budget integer in bytes
---@field metrics Column kind, id, detail
---@field gates Column variable, knob, comparison
---@field players Column kind, id
---@field is_read Column
---@field weigh fun(player: integer, marks: integer[], values: number[]): number[]

---@param layout story.Layout which the kernel keeps, and adds to
---@return Kernel
function story.kernel(layout) end

---@class story.Sighting
---@field steps integer the fewest that lead to the mark
---@field min number? of the variable, whenever the mark happened
---@field max number?
---@field moves { option: integer, mark: integer? }[]? the last first; a draw has no mark

---@param kernel Kernel
---@param point Column
---@param how { variable: integer, trials: integer, seed: integer, seeds: Column? } variable 0 is
---none, and 0 trials is exact
---@param routes table<integer, true> the marks whose moves are wanted
---@return table<integer, story.Sighting>|string sightings by mark, or why it must be sampled
---@return { min: number?, max: number?, minAtChoice: number?, maxAtChoice: number? } range
function story.survey(kernel, point, how, routes) end

---@param kernel Kernel
---@param point Column
---@param choices Column from 1
---@param draws Column from 1
---@return { kind: "marked"|"changed"|"chose"|"drew", id: integer, value: number }[] events
---@return { steps: integer, outcome: integer?, open: integer[]? } stop at a draw, it has neither
function story.replay(kernel, point, choices, draws) end

return story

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
---@field work integer in instructions; 0 is any
---@field metrics Column kind, id, detail
---@field gates Column variable, knob, comparison
---@field players Column kind, id
---@field is_read Column
---@field weigh fun(player: integer, marks: integer[], values: number[]): number[]

---@param layout story.Layout which the kernel keeps, and adds to
---@return Kernel
function story.kernel(layout) end

---@class story.Looking
---@field variable integer whose values the sightings hold; 0 is none
---@field follows_all boolean whether sampled plays follow every variable's range
---@field trials integer 0 is exact
---@field seed integer
---@field seeds Column?

---@class story.Sighting
---@field steps integer the fewest that lead to the mark
---@field min number? of the variable, whenever the mark happened
---@field max number?
---@field moves { option: integer, mark: integer? }[]? the last first; a draw has no mark

---@param kernel Kernel
---@param point Column
---@param how story.Looking
---@param routes table<integer, true> the marks whose moves are wanted
---@return table<integer, story.Sighting>|string sightings by mark, or why it must be sampled
---@return { min: number?, max: number?, minAtChoice: number?, maxAtChoice: number? }[] ranges
function story.survey(kernel, point, how, routes) end

---The marks that a guided search comes upon.
---@param kernel Kernel
---@param point Column
---@param seed integer
---@param work integer
---@return table<integer, true>
---@return boolean is_settled whether it had long stopped finding more
function story.search(kernel, point, seed, work) end

---How many plays fit in the kernel's work, from 1 to `most`.
---@param kernel Kernel
---@param point Column
---@param seed integer
---@param most integer
---@return integer
function story.afford(kernel, point, seed, most) end

---@param kernel Kernel
---@param point Column
---@param choices Column from 1
---@param draws Column from 1
---@return { kind: "marked"|"changed"|"chose"|"drew", id: integer, value: number }[] events
---@return { steps: integer, outcome: integer?, open: integer[]? } stop at a draw, it has neither
function story.replay(kernel, point, choices, draws) end

return story

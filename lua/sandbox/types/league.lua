---@meta sandbox.native.league
-- src/bind/league.c

local league = {}

---@class LeagueDescription
---@field duel Kernel
---@field payoff_slot integer among the duel's metrics; it is read for each match
---@field first_seat integer the slot of the knob that says who has it
---@field second_seat integer
---@field first_values Column of that knob, for each option
---@field second_values Column
---@field even number
---@field sign 1|-1 whether more is better
---@field handler function turns an error in a designer's function into a string
---@field recover fun(message: string, first: integer, second: integer) is called when a match has
---stopped; if it returns, the match is played again

---@param description LeagueDescription
---@return Kernel
function league.kernel(description) end

---The most even mix of options that none of them beats.
---@param leads number[] of option 1 over 2, 3, ..., then of 2 over 3, ..., and so on
---@param count integer of the options
---@return Column
function league.mix(leads, count) end

return league

---@meta sandbox.native.game
-- src/bind/kernels/game.c and game_count.c. Its methods that run the rules need a running batch.

---@class NativeGame
local Game = {}

---Why there is no answer: too many states, too much work, too many ways in a step, or too many
---steps to some state.
---@alias game.Problem "large"|"slow"|"wide"|"deep"

---Means over the plays that go on from somewhere, for the first side.
---@class game.Worth
---@field runaway number the chance of gaining without limit, less that of losing without limit
---@field payoff number
---@field unfinished number
---@field steps number

---@class game.Way: game.Worth
---@field probability number
---@field to integer? a state, unless the play ends
---@field option integer? the counter of the option that it is

---A state of the map, and its ways if the map is solved.
---@class game.Look
---@field state table? unless it lies inside a step
---@field pick integer? at a choice
---@field [integer] game.Way

---@param rules table see `Session.new`
---@return NativeGame
function Game.new(rules) end

---Takes the knobs of the running batch.
---@param knobs table<string, any>
---@return boolean is_new whether they are of another case than last time
function Game:enter(knobs) end

---@param seats game.Seat[]
---@param thinking integer?
function Game:seat(seats, thinking) end

---The `run` that samples a play, on the solved map if anybody is "best".
---@return fun(knobs: table<string, any>): table
function Game:runner() end

---Runs `start`, or one step, with luck of its own. Best play and search choose at random.
---@param seed integer
---@param state string? as this returned it
---@return any outcome the next state as a string, or the result that ended the play
function Game:rehearse(seed, state) end

---@param state string
---@return table
function Game:decode(state) end

---Makes the map.
---@return table[]? endings each distinct result
---@return any unexplored the most that a step left out, or a game.Problem
function Game:explore() end

---Whether the error that `explore` raised came from a draw that cannot be counted.
---@return boolean
function Game:met_uncountable() end

---Frees the map.
function Game:forget() end

---@return integer states
---@return integer bytes
function Game:size() end

---Finds best play for a payoff.
---@param amounts number[] that each ending gives
---@param counter integer? that adds to it
---@param sign integer 1 if the first side wants it high
---@param endless number
---@param banned integer? an option's counter
---@return game.Worth? start
---@return any problem
function Game:solve(amounts, counter, sign, endless, banned) end

---Follows all plays over the solved map.
---@return number[]? chances of the endings
---@return any sums of each counter over the plays that end, or a game.Problem
---@return integer? trap a state in a loop that some plays never leave
function Game:follow() end

---After `follow`, the distribution of a counter's total.
---@param amounts number[] that each ending adds
---@param counter integer
---@param sign integer? given if it is the payoff, which plays that never end have too
---@return number[]? values
---@return any chances or a game.Problem
---@return number left_out
function Game:spread(amounts, counter, sign) end

---@param number integer from 1, where plays begin
---@return game.Look
function Game:look_at(number) end

---The options that are worse than another at every choice that matters.
---@return integer[] counters
function Game:find_useless() end

return Game

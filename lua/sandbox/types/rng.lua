---@meta sandbox.native.rng
-- src/bind/rng.c and dice.c. Loading it replaces `math.random` and `math.randomseed`.

---The dice of one trial: a model's `run` receives it as its second argument.
---@class Rng
local Rng = {}

---A whole number from `low` to `high`, both included.
---@param low integer
---@param high integer
---@return integer
---@usage local roll = rng:int(1, 6)
function Rng:int(low, high) end

---A number from 0 up to, but not including, 1.
---@return number
---@usage local angle = 360 * rng:float()
function Rng:float() end

---True with the given probability.
---@param probability number from 0 to 1
---@return boolean
---@usage local is_critical = rng:chance(0.1)
function Rng:chance(probability) end

---One item of a list, each as likely as the others.
---@generic T
---@param list T[]
---@return T
---@usage local enemy = rng:pick { "rat", "wolf", "bear" }
function Rng:pick(list) end

---A key of the table, drawn in proportion to its weight. For a list, that is a position.
---@generic K
---@param weights table<K, number>
---@return K
---@usage local drop = rng:weighted { common = 90, rare = 9, epic = 1 }
function Rng:weighted(weights) end

---Shuffles a list in place, and returns it.
---@generic T
---@param list T[]
---@return T[]
---@usage local deck = rng:shuffle { "strike", "strike", "parry" }
function Rng:shuffle(list) end

---A number from a bell curve.
---@param mean? number 0 by default
---@param sd? number the standard deviation, 1 by default
---@return number
---@usage local skill = rng:normal(50, 10)
function Rng:normal(mean, sd) end

---The total of a roll in dice notation. `kh3` keeps the highest three dice and `kl1` the lowest
---one. With `!`, a die that shows its highest face is rolled again and added.
---@param notation string sums and differences of dice and whole numbers
---@return integer
---@usage local strength = rng:roll "4d6kh3+2"
function Rng:roll(notation) end

---The faces of some dice, highest first.
---@param count integer
---@param sides integer
---@return integer[]
---@usage local attack = rng:dice(3, 6)
function Rng:dice(count, sides) end

---A hand from a deck that is kept as counts: how many of each kind were drawn. The deck is left
---alone.
---@generic K
---@param counts table<K, integer>
---@param count integer how many cards to draw
---@return table<K, integer>
---@usage local hand = rng:draw({ copper = 7, estate = 3 }, 5)
function Rng:draw(counts, count) end

---An `rng` of its own for one part of a trial, whose luck does not shift when other parts draw more
---or less. Within a trial, the same name carries on the same stream.
---@param name string|number
---@return Rng
---@usage local drop = rng:stream("loot"):int(1, 100)
function Rng:stream(name) end

return Rng

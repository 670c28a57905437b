---@meta sandbox.native.economy
-- src/bind/kernels/economy.c. Positions count from 1, and 0 is none.

---@class native.economy
---@field [string] string[] the names of its slots
local economy = {}

---Gives the position of the purchase that the designer's nth policy wants. The lists that follow
---are the balances, the copies owned, and the prices of whatever is not sold out.
---@alias economy.Ask fun(nth: integer, rng: Rng, session: integer, ...: integer[]): integer?

---@param counts { currencies: integer, sources: integer, converters: integer, sessions: integer }
---@param flows { from: integer, to: integer }[] sources, converters, sinks
---@param purchases { currency: integer, raises: integer, room: integer }[]
---@param ask economy.Ask
---@return Kernel
function economy.kernel(counts, flows, purchases, ask) end

---@param kernel Kernel
---@param point Column every knob's value
---@return integer purchase one whose last price is over the limit
---@return integer currency one whose balance could be
function economy.overflow(kernel, point) end

return economy

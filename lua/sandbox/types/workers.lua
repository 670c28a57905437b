---@meta sandbox.native.workers
-- src/host/workers.c

---Worker processes, stopped when the variable that holds them is closed.
---@class Pool
local Pool = {}

---Starts workers on blocks `first` to `last`. Gives nothing if the system has no room for them.
---@param jobs integer
---@param first integer
---@param last integer
---@param work fun(block: integer) leaves its result in `buffer`
---@param buffer Column
---@return Pool?
function Pool.start(jobs, first, last, work, buffer) end

---Puts the next block into the buffer. If not, this and all later blocks are the caller's to do.
---@return boolean?
function Pool:receive() end

---@return boolean
function Pool.is_worker() end

return Pool

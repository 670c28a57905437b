---@meta sandbox.native.workers
-- src/bind/workers.c

---Worker processes, stopped when the variable that holds them is closed.
---@class Workers
---@field start_seconds number about how long they take to start
local Workers = {}

---Starts workers on blocks `first` to `last`. Gives nothing if they cannot be started.
---@param jobs integer
---@param first integer
---@param last integer
---@param work fun(block: integer) leaves its result in `buffer`
---@param buffer Column
---@return Workers?
---@return string? why_not
function Workers.start(jobs, first, last, work, buffer) end

---Puts the next block into the buffer. If not, this and all later blocks are the caller's to do.
---@return boolean?
function Workers:receive() end

---@return boolean
function Workers.is_worker() end

---In a worker, leaves the block to the main process and never returns. Elsewhere it does nothing.
function Workers.hand_back() end

---Calls `body` in a copy of this process, so that it leaves nothing behind but its answer.
---@param body fun(tell: fun(text: string)): string? what it tells, then what it returns
---@param is_unwanted? fun(answer: string): any asked ten times a second; a yes kills the copy
---@return string answer as far as the copy got
function Workers.isolate(body, is_unwanted) end

return Workers

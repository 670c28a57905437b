-- A worker hands back one column for each block. This lets more travel in it.
local Column = require "sandbox.native.column"
local lists = require "sandbox.base.lists"

local parcel = {}

---The same task, which also brings back the chance that an exact plan's cases left out.
---@param task Task
---@param plan Plan
---@param more? Column[] others that its `work` fills and its `collect` reads
---@return Task
function parcel.with(task, plan, more)
  if not (plan.unexplored or more and more[1]) then return task end
  local whole, sent, unexplored = Column.new(0), Column.new(1), plan.unexplored or { most = 0 }
  ---@param move fun(part: Column, first: integer)?
  ---@return integer length
  local function each_part(move)
    local length = 0
    for _, part in ipairs(lists.join({ task.buffer(), sent }, more or {})) do
      if move and #part > 0 then move(part, length + 1) end
      length = length + #part
    end
    return length
  end
  local function buffer()
    if #whole ~= each_part() then whole = Column.new(each_part()) end
    return whole
  end
  local function work(block)
    local has_learnt = task.work(block)
    sent:set(1, unexplored.most)
    buffer()
    each_part(function(part, first) whole:paste(first, part) end)
    return has_learnt
  end
  local function collect(block)
    each_part(function(part, first) part:paste(1, whole:slice(first, first + #part - 1)) end)
    unexplored.most = math.max(unexplored.most, sent:get(1))
    return task.collect(block)
  end
  return lists.merge(task, { buffer = buffer, work = work, collect = collect })
end

return parcel

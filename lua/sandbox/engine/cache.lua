-- `--cache` and `--shard`: a sweep's rows, computed in parts that are kept as files.
--
-- A sweep's folder is named by a hash of all that could change its rows, so nothing in it is ever
-- stale. A part is its checksum followed by its columns, and is written whole or not at all; so
-- any number of processes, on any machines, can share the folder without a lock.
local Column = require "sandbox.native.column"
local Job = require "sandbox.native.job"
local Run = require "sandbox.run"
local blocks = require "sandbox.engine.blocks"
local fail = require "sandbox.base.fail"
local file = require "sandbox.native.file"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local output = require "sandbox.run.output"
local process = require "sandbox.native.process"

local cache = {}

local MOST_PARTS = 1024
local CHECKSUM_LENGTH = 64

---Adds to what the keys of the current run's later sweeps depend on.
---@param fact string
function cache.depend_on(fact)
  local run = Run.current()
  run.inputs_hash = file.hash((run.inputs_hash or process.version) .. "\0" .. fact)
end

---@param path string
function cache.depend_on_file(path)
  local hash, is_stream = file.hash_file(path)
  if is_stream then
    fail.input(path, "--cache cannot tell whether a pipe has changed; use a file")
  end
  cache.depend_on(hash or "missing")
end

---A name for the next sweep, or nil if it is not to be kept. Two sweeps that look alike may still
---differ, through a script's variables, so each takes its own turn in the hash.
---@return string?
function cache.next_name()
  local run = Run.current()
  if not run.settings.cache or Job.is_in_trial() then return nil end
  cache.depend_on "sweep"
  return run.inputs_hash
end

---@class Store
---@field folder string
---@field key string
---@field buffer Column one part's columns, one after another
local Store = {}
Store.__index = Store

---@param part integer
---@param bytes string
---@return string
function Store:checksum(part, bytes)
  local place = ("%s %d "):format(self.key, part)
  return file.hash(place .. bytes)
end

---Fills the buffer, unless the part is missing or damaged.
---@param part integer
---@return boolean
function Store:load(part)
  local stored = file.read(self.folder .. part, CHECKSUM_LENGTH + 8 * #self.buffer) or ""
  local bytes = stored:sub(CHECKSUM_LENGTH + 1)
  if stored:sub(1, CHECKSUM_LENGTH) ~= self:checksum(part, bytes) then return false end
  self.buffer:set_bytes(bytes)
  return true
end

---@param part integer
function Store:save(part)
  local bytes = self.buffer:bytes()
  output.replace(self.folder .. part, self:checksum(part, bytes) .. bytes)
end

---@class CachedSweep
---@field name string from `next_name`
---@field plan Plan
---@field identity string the grid and the columns
---@field count integer rows
---@field width integer columns
---@field compute fun(first: integer, count: integer): Column[]

---@param sweep CachedSweep
---@param size integer rows in a part
---@return Store
local function open(sweep, size)
  local plan = sweep.plan
  local trials = ("%s %d %d"):format(plan.exact, plan.trials, plan.seed)
  local seeds = plan.seeds and plan.seeds:bytes() or ""
  local facts = { sweep.name, sweep.identity, trials, seeds, plan.model.point:bytes() }
  local key = file.hash(table.concat(lists.map(facts, file.hash)))
  local folder = ("%s/%s/"):format(Run.current().settings.cache, key:sub(1, 24))
  return setmetatable(
    { folder = folder, key = key, buffer = Column.new(size * sweep.width) },
    Store
  )
end

---Computes some parts, as the blocks of one task, so that workers share them.
---@param sweep CachedSweep
---@param store Store
---@param parts integer[]
---@param keep fun(part: integer) called with each in the store's buffer
local function compute_parts(sweep, store, parts, keep)
  local size, progress = #store.buffer // sweep.width, sweep.plan.progress
  local function work(block)
    local first = (parts[block.first_case] - 1) * size + 1
    progress:stage((block.first_case - 1) / #parts, block.first_case / #parts)
    for index, column in ipairs(sweep.compute(first, math.min(size, sweep.count - first + 1))) do
      store.buffer:paste((index - 1) * size + 1, column)
    end
    store:save(parts[block.first_case])
  end
  blocks.run {
    layout = { count = #parts, block = function(number) return { first_case = number } end },
    buffer = function() return store.buffer end,
    work = work,
    collect = function(block) keep(parts[block.first_case]) end,
    progress = function(share)
      progress:stage(0, 1)
      progress:update(share)
    end,
  }
end

---A sweep's columns, from the cache as far as it has them. Under `--shard`, a sweep that is not
---complete ends the run.
---@param sweep CachedSweep
---@return Column[]
function cache.columns(sweep)
  local size = (sweep.count - 1) // MOST_PARTS + 1
  local store, part_count = open(sweep, size), (sweep.count - 1) // size + 1
  local columns, missing = {}, {}
  for index = 1, sweep.width do
    columns[index] = Column.new(sweep.count)
  end
  local function keep(part)
    local first = (part - 1) * size + 1
    for index, column in ipairs(columns) do
      local from = (index - 1) * size
      column:paste(
        first,
        store.buffer:slice(from + 1, from + math.min(size, sweep.count - first + 1))
      )
    end
  end
  for part = 1, part_count do
    if store:load(part) then
      keep(part)
    else
      missing[#missing + 1] = part
    end
  end

  local shard, kept = Run.current().settings.shard, part_count - #missing
  local function is_own(part) return not shard or (part - 1) % shard.count + 1 == shard.index end
  local own = lists.filter(missing, is_own)
  if kept > 0 then log.note("sweep: %d of %d parts are in the cache", kept, part_count) end
  compute_parts(sweep, store, own, keep)
  if shard and #missing > 0 then
    log.note("shard %d/%d: computed %d of %d parts", shard.index, shard.count, #own, part_count)
    fail.exit()
  end
  return columns
end

return cache

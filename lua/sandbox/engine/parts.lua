-- `--cache` and `--shard`: work on cases that are known beforehand is cut into parts. The missing
-- ones are computed into the cache, in any order and on any machine; then all are read in order.
local Column = require "sandbox.native.column"
local Run = require "sandbox.run"
local blocks = require "sandbox.engine.blocks"
local cache = require "sandbox.engine.cache"
local cases = require "sandbox.engine.cases"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local process = require "sandbox.native.process"

local parts = {}

local MOST_PARTS = 1024
local GOLDEN_SECTION = 0.6180339887498949
local WORTH_RESUMING_SECONDS = 10

---Work whose results can be kept as numbers, in pieces that each have the metrics of their moment.
---@class Work
---@field facts string[] what its results depend on, besides the plan and the cases
---@field fewest? integer cases in a part
---@field compute fun(some: Cases, keep: fun(cells: Column, notes: table))
---@field receive fun(cells: Column, notes: table, metrics: Metric[], skipped_cases: integer)

---How an experiment stands.
---@class PartCount
---@field all integer
---@field kept integer that were in the cache
---@field computed integer
---@field is_joined boolean? whether it adds up several lists of cases

---1 to `count`, in an order of which every beginning is spread over the whole. Steps of a golden
---section never fall into step with the axes of a grid, as halving would.
---@param count integer
---@return integer[]
local function spread(count)
  local order = {}
  for part = 1, count do
    order[part] = part
  end
  table.sort(
    order,
    function(a, b) return (a - 1) * GOLDEN_SECTION % 1 < (b - 1) * GOLDEN_SECTION % 1 end
  )
  return order
end

---@param metric Metric
---@return table
local function describe(metric)
  return { name = metric.name, kind = metric.kind, is_missing = metric.is_missing }
end

---The plan's metrics that a piece has; nil if its trials showed more of them than is known here.
---@param plan Plan
---@param piece table
---@return Metric[]?
local function metrics_of(plan, piece)
  local known, metrics = {}, {}
  for _, metric in ipairs(plan.metrics) do
    known[metric.name] = metric
  end
  for position, stored in ipairs(piece.metrics) do
    local metric = known[stored.name]
    local is_new = not metric
      or metric.is_missing
      or (stored.kind == "number" and metric.kind == "share")
    if is_new and not stored.is_missing then return nil end
    metrics[position] = metric or stored
  end
  return metrics
end

---@class Parts
---@field plan Plan
---@field list Cases
---@field work Work
---@field size integer cases in each
---@field store Store
local Parts = {}
Parts.__index = Parts

---@param plan Plan
---@param list Cases
---@param work Work
---@return Parts
local function cut(plan, list, work)
  local together = list.together or 1
  local rounds = math.max((list.count // together - 1) // MOST_PARTS + 1, work.fewest or 1)
  local how = { plan.exact, plan.counts_draws or false, plan.trials, plan.first_trial, plan.seed }
  local store = cache.open(lists.join(work.facts, list.facts(), {
    table.concat(lists.map(how, tostring), " "),
    ("%a %s"):format(plan.confidence, plan.model == plan.other),
    plan.seeds and plan.seeds:bytes() or "",
    plan.model.point:bytes(),
    table.concat(plan.first_metrics, "\0"),
  }))
  local self = { plan = plan, list = list, work = work, size = rounds * together, store = store }
  return setmetatable(self, Parts)
end

---@param part integer
function Parts:compute(part)
  local first, pieces, bytes = (part - 1) * self.size + 1, {}, {}
  local some = cases.slice(self.list, first, math.min(self.size, self.list.count - first + 1))
  self.work.compute(some, function(cells, notes)
    local metrics = lists.map(self.plan.metrics, describe)
    table.insert(pieces, { length = #cells, notes = notes, metrics = metrics })
    table.insert(bytes, cells:bytes())
  end)
  local unexplored = self.plan.unexplored and ("%a"):format(self.plan.unexplored.most)
  self.store:save(part, { pieces = pieces, unexplored = unexplored }, table.concat(bytes))
end

---Computes some parts as the blocks of one task, so that workers share them.
---@param missing integer[]
function Parts:compute_all(missing)
  local plan, nothing = self.plan, Column.new(0)
  local progress, from, to = plan.progress, plan.progress.from, plan.progress.to
  local function at(done) return from + (to - from) * done / #missing end
  blocks.run {
    layout = { count = #missing, block = function(number) return number end },
    buffer = function() return nothing end,
    keeps_reads = true,
    work = function(number)
      local known = plan.model.definition.metrics
      progress:stage(at(number - 1), at(number))
      self:compute(missing[number])
      return known ~= plan.model.definition.metrics
    end,
    collect = function() end,
    progress = function(share)
      progress:stage(from, to)
      progress:update(share)
    end,
  }
end

---@param header table
---@return boolean
function Parts:has_news(header)
  return lists.find(header.pieces, function(piece) return not metrics_of(self.plan, piece) end)
    ~= nil
end

---Whether the cache has a part. One that met a new metric is run again, which teaches it.
---@param part integer
---@return boolean
function Parts:is_kept(part)
  local header = self.store:load(part)
  if header and self:has_news(header) then self:compute(part) end
  return header ~= nil
end

---@param part integer
function Parts:deliver(part)
  local header, body = self.store:load(part)
  if not header or self:has_news(header) then
    self:compute(part)
    header, body = assert(self.store:load(part))
  end
  local unexplored, offset = self.plan.unexplored, 0
  if unexplored then unexplored.most = math.max(unexplored.most, tonumber(header.unexplored)) end
  for _, piece in ipairs(header.pieces) do
    local cells = Column.new(piece.length)
    cells:set_bytes(body:sub(offset + 1, offset + 8 * #cells))
    offset = offset + 8 * #cells
    self.work.receive(
      cells,
      piece.notes,
      assert(metrics_of(self.plan, piece)),
      (part - 1) * self.size
    )
  end
end

---@param plan Plan
---@param count PartCount
local function note_kept(plan, count)
  if count.kept == 0 then return end
  log.note("%s: %d of %d parts are in the cache", plan.progress.label, count.kept, count.all)
end

---Under `--shard`, an experiment that was not complete ends the run.
---@param count PartCount
local function end_shard(count)
  local shard = Run.current().settings.shard
  if not shard or count.kept == count.all then return end
  log.note(
    "shard %d/%d: computed %d of %d parts",
    shard.index,
    shard.count,
    count.computed,
    count.all
  )
  fail.exit()
end

---@param plan Plan
---@return string?
local function advice_on_resuming(plan)
  local folder, label = Run.current().settings.cache, plan.progress.label
  if folder then
    return ("%s: the finished parts are in %s; run the same command to resume"):format(
      label,
      folder
    )
  elseif process.now() - plan.progress.started > WORTH_RESUMING_SECONDS then
    return ("%s: to be able to resume it next time, add --cache DIR"):format(label)
  end
end

---@param plan Plan
---@param list Cases
---@param work Work
---@return boolean
local function serve_from_cache(plan, list, work)
  local self, shard = cut(plan, list, work), Run.current().settings.shard
  local count, order =
    plan.part_count or { all = 0, kept = 0, computed = 0 },
    spread((list.count - 1) // self.size + 1)
  local missing = lists.filter(order, function(part) return not self:is_kept(part) end)
  local function is_own(part)
    return not shard or (count.all + part - 1) % shard.count + 1 == shard.index
  end
  local own = lists.filter(missing, is_own)
  count.all, count.kept = count.all + #order, count.kept + #order - #missing
  count.computed = count.computed + #own
  if not count.is_joined then note_kept(plan, count) end
  self:compute_all(own)
  if not count.is_joined then end_shard(count) end
  if shard and #missing > 0 then return false end
  for part = 1, #order do
    self:deliver(part)
  end
  return true
end

---Gets some work done, from the cache as far as there is one.
---@param plan Plan
---@param list Cases
---@param work Work
---@param plainly fun() does it without a cache
---@return boolean is_received false only in a shard, and within `join`
function parts.serve(plan, list, work, plainly)
  local run, is_received = Run.current(), true
  local outer = run.how_to_resume
  run.how_to_resume = outer or function() return advice_on_resuming(plan) end
  if cache.is_on() then
    is_received = serve_from_cache(plan, list, work)
  else
    plainly()
  end
  run.how_to_resume = outer
  return is_received
end

---Serves several lists of cases that do not depend on each other, so that a shard takes its share
---of every one.
---@generic T
---@param plan Plan
---@param body fun(shared: table): T adds `shared` to each plan that it works on
---@return T
function parts.join(plan, body)
  local count = { all = 0, kept = 0, computed = 0, is_joined = true }
  local result = body { part_count = count }
  note_kept(plan, count)
  end_shard(count)
  return result
end

return parts

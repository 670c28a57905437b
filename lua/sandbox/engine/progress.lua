-- The progress bar: on a terminal, for work that has taken over a second.
local Job = require "sandbox.native.job"
local Run = require "sandbox.run"
local Workers = require "sandbox.native.workers"
local log = require "sandbox.run.log"
local process = require "sandbox.native.process"
local text = require "sandbox.base.text"

---@class Progress
---@field label string
---@field started number
---@field next_update number
---@field from number the part of the whole that the current stage covers
---@field to number
local Progress = {}
Progress.__index = Progress

local BAR_CELLS = 20

---@param label string
---@return Progress
function Progress.new(label)
  local now = process.now()
  local self = { label = label, started = now, next_update = math.huge, from = 0, to = 1 }
  local run = Run.current()
  local is_watched = run.hooks.progress or not run.settings.quiet and process.terminal_size(2)
  if is_watched and not Job.is_in_trial() then self.next_update = now + 1 end
  return setmetatable(self, Progress)
end

---Says which part of the whole the next piece of work is.
---@param from number
---@param to number
function Progress:stage(from, to)
  self.from, self.to = from, to
end

---@param seconds number
---@return string
local function duration(seconds)
  if seconds < 90 then return ("%.0f s"):format(math.ceil(seconds)) end
  return seconds < 5400 and ("%.0f min"):format(seconds / 60) or ("%.1f h"):format(seconds / 3600)
end

---@param share number how much of the current stage is done
function Progress:update(share)
  local now = process.now()
  if now < self.next_update or Workers.is_worker() then return end
  self.next_update = now + 0.1
  share = math.max(1e-9, math.min(1, self.from + (self.to - self.from) * share))
  local tell = Run.current().hooks.progress
  if tell then return tell(self.label, share) end
  local filled = math.floor(share * BAR_CELLS)
  local bar = ("█"):rep(filled) .. ("░"):rep(BAR_CELLS - filled)
  local left = duration((now - self.started) * (1 - share) / share)
  local line = ("%s %s %3.0f%%  %s left"):format(self.label, bar, 100 * share, left)
  log.status(text.clip(line, (process.terminal_size(2) or 80) - 1))
end

---Shows how far some long work has come, when its end cannot be foreseen.
---@param line string
function Progress.open_ended(line)
  local width = not Run.current().settings.quiet and process.terminal_size(2)
  if width and not Workers.is_worker() then log.status(text.clip(line, width - 1)) end
end

function Progress:__close()
  if self.next_update < math.huge then log.status(nil) end
end

return Progress

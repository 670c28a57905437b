---@meta sandbox.native.job
-- src/bind/job.c

---What a binding pushes with `kernel_push`.
---@class Kernel

---One knob setting of every case. A single knob stands for all cases.
---@class SettingColumn
---@field knobs Column slots
---@field values Column

---Why a batch did not finish.
---@class Stop
---@field needs_sampling boolean
---@field is_out_of_memory boolean
---@field message string
---@field trial integer
---@field row integer
---@field settings table<integer, number> the case, by slot

---@class JobDescription
---@field kernel Kernel
---@field point Column
---@field exact boolean
---@field counts_draws boolean?
---@field gives_outcomes boolean? whether the kernel fills the outcomes; if not, each is the mean
---@field seed integer
---@field seeds Column?
---@field cases_per_round integer
---@field tracks_use boolean?
---@field handler function turns an error in a designer's function into a string

---@class Job
local Job = {}

---@param description JobDescription
---@return Job
function Job.new(description) end

---Chooses the metrics of a row.
---@param slots Column
---@param outcomes? table<integer, Distribution> by position, for those that are not means
function Job:want(slots, outcomes) end

---The largest chance that any exact case has left out.
---@return number
function Job:unexplored() end

---Chooses the next batch's cases.
---@param settings SettingColumn[]
---@param first integer
---@param count integer
function Job:gather(settings, first, count) end

---Leaves in the next batch only the cases that `seen` lacks, and numbers them there from `count`.
---@param seen table<string, number>
---@param count integer
---@return Column places the number of each case that the batch had
---@return integer fresh how many are left
function Job:drop_seen(seen, count) end

---Fills `rows` with those of `known` at the places given, which count from 0.
---@param rows Column
---@param known Column
---@param places Column
---@param width integer
function Job.take_rows(rows, known, places, width) end

---Fills `rows`, by case, then trial, then metric.
---@param first_trial integer
---@param trial_count integer
---@param rows Column
---@param resumed_row? integer that of the last stop, to go on from there
---@return Stop?
function Job:run(first_trial, trial_count, rows, resumed_row) end

---@param slot integer
---@return boolean
function Job:has_used(slot) end

---The least chance that a case of the last batch asked for, if it was a long shot.
---@param case integer
---@return number? odds
---@return integer trial the first to ask for it
function Job:longest_odds(case) end

---Whether the caller is a designer's function, running inside some job's batch.
---@return boolean
function Job.is_in_trial() end

return Job

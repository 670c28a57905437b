-- `--watch`: runs a script whenever it, or a file that it read, is saved. Each run has a process of
-- its own, so it gives just what a plain run would.
local file = require "sandbox.native.file"
local lists = require "sandbox.lists"
local log = require "sandbox.log"
local observer = require "sandbox.cli.observer"
local outcome = require "sandbox.cli.outcome"
local process = require "sandbox.native.process"
local script = require "sandbox.cli.script"
local settings = require "sandbox.settings"
local text = require "sandbox.text"

local POLL_SECONDS = 0.1

---@alias Stamps table<string, string> by path

---@param path string
---@return string
local function stamp(path) return file.stamp(path) or "missing" end

---@param path string
---@return string stamps as they were when each file was read, so that a save during the run counts
local function run_once(path)
  local stamps = {}
  observer.listen(function(read) stamps[read] = stamps[read] or stamp(read) end)
  outcome.of(function() script.run(script.from_file(path)) end)
  local lines = {}
  for read, before in pairs(stamps) do
    lines[#lines + 1] = ("%s\t%s\n"):format(
      settings.files_written[read] and stamp(read) or before,
      read
    )
  end
  return table.concat(lines)
end

---Waits for a file to change, and then to stay as it is: editors save in several steps.
---@param stamps Stamps
---@return string path
local function await_change(stamps)
  local changed
  repeat
    process.sleep(POLL_SECONDS)
    local is_quiet = true
    for path, before in pairs(stamps) do
      stamps[path] = stamp(path)
      if stamps[path] ~= before then
        changed, is_quiet = changed or path, false
      end
    end
  until changed and is_quiet
  return changed
end

---@param path string
return function(path)
  local stamps = {}
  while true do
    stamps[path] = stamp(path)
    local report = process.isolate(function() return run_once(path) end)
    if report ~= "" then stamps = {} end
    for before, read in report:gmatch "([^\t\n]*)\t([^\n]*)" do
      stamps[read] = before
    end
    log.note("watching %s; Ctrl-C stops", text.list(lists.keys(stamps), 4))
    log.note("\n%s changed", await_change(stamps))
  end
end

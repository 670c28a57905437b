-- `--watch`: runs a script whenever it, or a file that it read, is saved. Each run has a process of
-- its own, so it gives just what a plain run would, and a save can end one that is stuck.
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
local WRITTEN = "written" -- in a journal, in place of a stamp

---@param path string
---@return string
local function stamp(path) return file.stamp(path) or "missing" end

---Keeps a journal as it goes: a line for each file that is about to be read or written.
---@param path string
---@param tell fun(text: string)
local function run_script(path, tell)
  local told = {}
  observer.listen(function(read)
    if not told[read] then tell(("%s\t%s\n"):format(stamp(read), read)) end
    told[read] = true
  end)
  setmetatable(settings.files_written, {
    __newindex = function(known, written)
      rawset(known, written, true)
      tell(("%s\t%s\n"):format(WRITTEN, written))
    end,
  })
  outcome.of(function() script.run(script.from_file(path)) end)
end

---Runs the script, and waits for a file to change and then stay as it is: editors save in steps.
---@param path string
---@return string changed
local function run_until_change(path)
  local stamps, changed = { [path] = stamp(path) }, {}

  ---@param journal string what the script writes itself is no reason to run it again
  ---@return string?
  local function find_change(journal)
    local is_own, is_quiet = {}, true -- by stamp, since a file has many names
    for before, name in journal:gmatch "([^\t\n]*)\t([^\n]*)\n" do
      if before == WRITTEN then
        is_own[stamp(name)] = true
      else
        stamps[name] = stamps[name] or before
      end
    end
    for name, before in pairs(stamps) do
      stamps[name] = stamp(name)
      if is_own[stamps[name]] then
        changed[name] = nil
      elseif stamps[name] ~= before then
        changed[name], is_quiet = true, false
      end
    end
    return is_quiet and lists.keys(changed)[1] or nil
  end

  local found = find_change(process.isolate(function(tell) run_script(path, tell) end, find_change))
  if not found then log.note("watching %s; Ctrl-C stops", text.list(lists.keys(stamps), 4)) end
  while not found do
    process.sleep(POLL_SECONDS)
    found = find_change ""
  end
  return found
end

---@param path string
return function(path)
  while true do
    log.note("\n%s changed", run_until_change(path))
  end
end

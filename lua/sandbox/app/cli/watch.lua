-- `--watch`: runs a script whenever it, or a file that it read, is saved. Each run has a process of
-- its own, so it gives just what a plain run would, and a save can end one that is stuck.
local Command = require "sandbox.app.cli.command"
local Workers = require "sandbox.native.workers"
local file = require "sandbox.native.file"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local outcome = require "sandbox.app.cli.outcome"
local process = require "sandbox.native.process"
local script = require "sandbox.app.cli.script"
local text = require "sandbox.base.text"

local POLL_SECONDS = 0.1
local WRITTEN = "written" -- in a journal, in place of a stamp

---@param path string
---@return string
local function stamp(path) return file.stamp(path) or "missing" end

---Keeps a journal as it goes: a line for each file that is about to be read or written.
---@param path string
---@param words string[] the command line
---@param tell fun(text: string)
local function run_script(path, words, tell)
  local command, told = Command.new(words), {}
  local function write_down(state, name)
    if not told[name] or state == WRITTEN then tell(("%s\t%s\n"):format(state, name)) end
    told[name] = true
  end
  require "sandbox.app.cli.reads"
  function command.run.hooks.before_read(read) write_down(stamp(read), read) end
  function command.run.hooks.before_write(written) write_down(WRITTEN, written) end
  command.run:call(outcome.of, function()
    command:track_inputs()
    command:run_script(script.from_file(path), script.execute)
  end)
end

---Runs the script, and waits for a file to change and then stay as it is: editors save in steps.
---@param path string
---@param words string[]
---@return string changed
local function run_until_change(path, words)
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

  local function run(tell) run_script(path, words, tell) end
  local found = find_change(Workers.isolate(run, find_change))
  if not found then log.note("watching %s; Ctrl-C stops", text.list(lists.keys(stamps), 4)) end
  while not found do
    process.sleep(POLL_SECONDS)
    found = find_change ""
  end
  return found
end

---@param path string
---@param words string[] the command line
return function(path, words)
  while true do
    log.note("\n%s changed", run_until_change(path, words))
  end
end

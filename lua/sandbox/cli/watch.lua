-- `--watch`: runs a script whenever it, or a file that it read, is saved. Each run has a process of
-- its own, so it gives just what a plain run would.
local file = require "sandbox.native.file"
local lists = require "sandbox.lists"
local log = require "sandbox.log"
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

---Makes Lua's own ways to open a file tell of it, as the library's loaders do.
local function observe_lua()
  for owner, names in pairs { [io] = { "open", "lines", "input" }, [_G] = { "dofile", "loadfile" } } do
    for _, name in ipairs(names) do
      local original = owner[name]
      owner[name] = function(path, ...)
        local is_writing = name == "open" and tostring((...)):find "^[wa]"
        local record = is_writing and settings.files_written or settings.files_read
        if type(path) == "string" then record[path] = true end
        return original(path, ...)
      end
    end
  end
  table.insert(package.searchers, 3, function(module)
    local beside = package.path:match("[^;]*"):gsub("%?", (module:gsub("%.", "/")))
    settings.files_read[package.searchpath(module, package.path) or beside] = true
  end)
end

---@param path string
---@return string stamps as they were when each file was read, so that a save during the run counts
local function run_once(path)
  local stamps = {}
  setmetatable(settings.files_read, {
    __newindex = function(_, read) stamps[read] = stamps[read] or stamp(read) end,
  })
  observe_lua()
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

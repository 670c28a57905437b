-- What tests share: scratch files, the shell, and ways to catch errors and warnings.
local Run = require "sandbox.run"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"

local support = {}

function support.quote(word) return "'" .. word:gsub("'", [['\'']]) .. "'" end

--- Runs a shell command; returns what it printed, errors included, and its exit code.
function support.shell(command)
  local pipe = assert(io.popen("exec 2>&1 </dev/null\n" .. command))
  local printed = pipe:read "a"
  local _, how, code = pipe:close()
  return printed, how == "exit" and code or 128 + code
end

if require("sandbox.base.paths").IS_WINDOWS then support.shell = require "tests.support.wine" end

support.root = support.shell("pwd"):gsub("\n$", "")

local scratch = support.shell("mktemp -d"):gsub("\n$", "")
local folder_count = 0
support.cleaner = setmetatable({}, {
  __gc = function() support.shell("rm -rf " .. support.quote(scratch)) end,
})

--- A new empty folder, removed when the tests end.
function support.folder()
  folder_count = folder_count + 1
  local path = ("%s/%d"):format(scratch, folder_count)
  assert(support.shell("mkdir " .. support.quote(path)) == "")
  return path
end

function support.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

--- Writes a scratch file and returns its path.
function support.file(name, bytes)
  local path = support.folder() .. "/" .. name
  local file <close> = assert(io.open(path, "wb"))
  file:write(bytes)
  return path
end

--- The bytes that `value:save(name)` writes.
function support.saved(value, name)
  local path = support.folder() .. "/" .. name
  value:save(path)
  return support.read(path)
end

--- The error that a function raises, without the test's own line or the scratch folder.
function support.error_of(body, ...)
  local succeeded, problem = pcall(body, ...)
  assert(not succeeded, "expected an error")
  local folder = scratch:gsub("%p", "%%%0") .. "/%d+/"
  return (tostring(problem):gsub("^[%w_./]+%.lua:%d+: ", ""):gsub(folder, ""))
end

--- The failure that a function raises, with its kind, place and cause.
function support.failure_of(body, ...) return (assert(fail.try(body, ...), "expected an error")) end

--- Calls a function in a run of its own, with some settings changed.
function support.with_settings(changes, body, ...)
  local outer = Run.current()
  return Run.new(lists.merge(outer.settings, changes), outer.hooks):call(body, ...)
end

--- The lines that a function sends to standard error, such as "WARN ...", then its result.
function support.warnings_of(body, ...)
  local lines, hooks = {}, Run.current().hooks
  local outer = hooks.line
  Run.current().said = {}
  hooks.line = function(line) lines[#lines + 1] = line end
  local _ <close> = setmetatable({}, { __close = function() hooks.line = outer end })
  return lines, body(...)
end

--- Asserts that every key of `expected`, at any depth, has the same value in `actual`.
function support.assert_holds(expected, actual, path)
  path = path or "value"
  if type(expected) ~= "table" or type(actual) ~= "table" then
    return assert(expected == actual, ("%s: expected %s, got %s"):format(path, expected, actual))
  end
  assert(#expected == 0 or #expected == #actual, ("%s: has %d items"):format(path, #actual))
  for key, value in pairs(expected) do
    support.assert_holds(value, actual[key], path .. "." .. key)
  end
end

local settings = Run.current().settings
settings.quiet, settings.out = true, support.folder()

return support

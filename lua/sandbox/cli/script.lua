-- Finds the designer's script, and runs it to a proper end.
local fail = require "sandbox.fail"
local file = require "sandbox.native.file"
local log = require "sandbox.log"
local options = require "sandbox.cli.options"
local output = require "sandbox.output"
local overrides = require "sandbox.overrides"
local settings = require "sandbox.settings"

local script = {}

---@class Script
---@field source string
---@field name string as `load` takes it

local MAX_BYTES = 64 << 20
local DATA_EXTENSIONS = { csv = true, tsv = true, json = true, xlsx = true, ink = true }

---Starts to track what a cached sweep depends on, from before the script itself is read.
local function track_inputs()
  if not settings.cache then return end
  require("sandbox.cli.observer").listen(require("sandbox.engine.cache").depend_on_file)
end

---@param path string
---@return Script
function script.from_file(path)
  track_inputs()
  if DATA_EXTENSIONS[path:lower():match "%.(%w+)$"] then
    local example = "sandbox scripts/flow_bench.lua --levels " .. path
    fail.usage("%s is data, not a script; give it to one, as in: %s", path, example)
  end
  settings.files_read[path] = true
  local source, cause = file.read(path, MAX_BYTES)
  if not source then fail.input(path, "%s", cause) end
  ---@cast source string
  -- Modules beside the script can be required from any working directory.
  package.path = ("%s?.lua;%s"):format(path:match "^(.*/)" or "./", package.path)
  -- As under `lua`, a byte-order mark and a #! line are passed over.
  return { source = source:gsub("^\u{FEFF}", ""):gsub("^#[^\n]*", ""), name = "@" .. path }
end

---A line given with -e, in which `sandbox` needs no `require`.
---@param code string
---@return Script
function script.from_code(code)
  track_inputs()
  rawset(_G, "sandbox", require "sandbox")
  return { source = code, name = "=-e" }
end

---@param self Script
local function execute(self)
  local chunk, problem = load(self.source, self.name, "t")
  if not chunk then error(problem, 0) end
  chunk()
end

---@param self Script
---@param runner? fun(script: Script) by default, as a plain chunk
function script.run(self, runner)
  options.expect(self.source)
  output.hold_until(
    function() return options.are_settled() and not overrides.untaken() and not settings.shard end
  )
  runner = runner or execute
  runner(self)
  options.settle()
  overrides.check_all_taken()
  if settings.shard then return log.note "every sweep is complete; run once without --shard" end
  output.release()
end

return script

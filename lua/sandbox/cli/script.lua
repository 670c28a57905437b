-- Loads the designer's script.
local fail = require "sandbox.fail"
local file = require "sandbox.native.file"
local options = require "sandbox.cli.options"
local settings = require "sandbox.settings"

local script = {}

local MAX_BYTES = 64 << 20
local DATA_EXTENSIONS = { csv = true, tsv = true, json = true, xlsx = true, ink = true }

---@param source string
---@param name string
---@return function
local function compile(source, name)
  options.expect(source)
  local chunk, problem = load(source, name, "t")
  return chunk or error(problem, 0)
end

---@param path string
---@return function
function script.from_file(path)
  if DATA_EXTENSIONS[path:lower():match "%.(%w+)$"] then
    local example = "sandbox scripts/flow_bench.lua --levels " .. path
    fail.usage("%s is data, not a script; give it to one, as in: %s", path, example)
  end
  settings.files_read[path] = true
  local source, cause = file.read(path, MAX_BYTES)
  if not source then
    return fail.input(path, "cannot read: %s", cause) --[[@as function]]
  end
  -- Modules beside the script can be required from any working directory.
  package.path = ("%s?.lua;%s"):format(path:match "^(.*/)" or "./", package.path)
  -- As under `lua`, a byte-order mark and a #! line are passed over.
  return compile(source:gsub("^\u{FEFF}", ""):gsub("^#[^\n]*", ""), "@" .. path)
end

---A line given with -e, in which `sandbox` needs no `require`.
---@param code string
---@return function
function script.from_code(code)
  rawset(_G, "sandbox", require "sandbox")
  return compile(code, "=-e")
end

return script

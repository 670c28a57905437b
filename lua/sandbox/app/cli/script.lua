-- The designer's script: from a file, or from `-e`.
local Failure = require "sandbox.base.failure"
local Run = require "sandbox.run"
local fail = require "sandbox.base.fail"
local file = require "sandbox.native.file"
local paths = require "sandbox.base.paths"

local script = {}

---@class Script
---@field source string
---@field name string as `load` takes it
---@field path string?
---@field purpose string? its opening comment

local MAX_BYTES = 64 << 20
local DATA_EXTENSIONS = { csv = true, tsv = true, json = true, xlsx = true, ink = true }
local NOT_ASCII = "near a character that is not ASCII; outside text, names and punctuation "
  .. 'must be: type ( ) , " in place of （ ） ， “'

---@param source string
---@return string?
local function opening_comment(source)
  local comment = {}
  for line in source:gmatch "[^\n]*" do
    if not line:find "^%-%-" and (line ~= "" or #comment > 0) then break end
    comment[#comment + 1] = line:match "^%-%-+ ?(.*)"
  end
  return comment[1] and table.concat(comment, "\n")
end

---@param path string
---@return Script
function script.from_file(path)
  if DATA_EXTENSIONS[path:lower():match "%.(%w+)$"] then
    local example = "sandbox scripts/flow_bench.lua --levels " .. path
    fail.usage("%s is data, not a script; give it to one, as in: %s", path, example)
  end
  Run.current():will_read(path)
  local source, cause = file.read(path, MAX_BYTES)
  if not source then fail.input(path, "%s", cause) end
  ---@cast source string
  -- Modules beside the script can be required from any working directory.
  package.path = ("%s?.lua;%s"):format(paths.folder(path), package.path)
  -- As under `lua`, a byte-order mark and a #! line are passed over.
  source = source:gsub("^\u{FEFF}", ""):gsub("^#[^\n]*", "")
  return { source = source, name = "@" .. path, path = path, purpose = opening_comment(source) }
end

---A line given with -e, in which `sandbox` needs no `require`.
---@param code string
---@return Script
function script.from_code(code)
  rawset(_G, "sandbox", require "sandbox")
  return { source = code, name = "=-e" }
end

---Raises what `load` said about some code.
---@param problem string
function script.refuse_syntax(problem)
  local place, cause = problem:gsub("near '<\\2%d%d>'", NOT_ASCII):match "^(.-:%d+): (.*)"
  Failure.new("syntax", place, cause or problem):raise()
end

---@param self Script
---@return function
function script.compile(self)
  local chunk, problem = load(self.source, self.name, "t")
  return chunk or script.refuse_syntax(problem --[[@as string]]) --[[@as function]]
end

---@param self Script
function script.execute(self) script.compile(self)() end

return script

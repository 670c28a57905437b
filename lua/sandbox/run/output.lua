-- The one way out to a file: under `--out`, whole or not at all.
local Run = require "sandbox.run"
local Workers = require "sandbox.native.workers"
local fail = require "sandbox.base.fail"
local file = require "sandbox.native.file"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local paths = require "sandbox.base.paths"
local text = require "sandbox.base.text"

local output = {}

---@alias Content string|fun(): string? all the bytes, or a function that gives them piece by piece

---Writes a file at a path that is not under `--out`.
---@param path string
---@param content Content
function output.replace(path, content)
  local pieces = { content }
  local next_piece = type(content) == "function" and content
    or function() return table.remove(pieces) end
  Run.current():will_write(path)
  local done, cause = file.replace(path, next_piece --[[@as function]])
  if not done then fail.input(path, "cannot write: %s", cause) end
end

---@param path string
local function announce(path) log.note("wrote %s", path) end

---Writes the files that have been waiting.
function output.release()
  local run = Run.current()
  local waiting, tell = run.waiting_saves, run.hooks.after_save or announce
  while #waiting > 0 do
    local save = table.remove(waiting, 1)
    output.replace(save.path, save.content)
    tell(save.path)
  end
end

---A script that reads what it has saved must not meet an older file, so the wait ends there.
---@param path string about to be read
function output.release_for(path)
  local run = Run.current()
  local function is_same_name(save) return paths.name(save.path) == paths.name(path) end
  if not run.settings.shard and lists.find(run.waiting_saves, is_same_name) then
    output.release()
  end
end

---Saves a file, as soon as the run is known to be the one that was meant.
---@param path string
---@param content Content
function output.write_at(path, content)
  Workers.hand_back() -- so that it is saved once, and in its turn
  local run = Run.current()
  table.insert(run.waiting_saves, { path = path, content = content })
  if not run.hooks.may_save or run.hooks.may_save() then output.release() end
end

---@param name string relative to `--out`, unless it is absolute
---@param content Content
function output.write(name, content)
  output.write_at(paths.join(Run.current().settings.out, name), content)
end

---Saves a value under each name, in the format that the name's extension picks.
---@param value any
---@param names any[]
---@param formats table<string, fun(value: any): Content> by extension
function output.save(value, names, formats)
  local run = Run.current()
  run:will_work()
  local wanted = "a file name that ends in ." .. table.concat(lists.keys(formats), " or .")
  if #names == 0 then fail.expected("save", wanted, nil) end
  local renderers = lists.map(names, function(name)
    local render = type(name) == "string" and formats[(name:match "%.(%w+)$" or ""):lower()]
    return render or fail.call("save: expected %s, got %s", wanted, text.describe(name))
  end)
  if run.hooks.before_save then run.hooks.before_save(value) end
  for index, name in ipairs(names) do
    output.write(name, renderers[index](value))
  end
end

return output

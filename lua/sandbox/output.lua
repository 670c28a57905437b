-- The one way out to a file: under `--out`, whole or not at all.
local fail = require "sandbox.fail"
local file = require "sandbox.native.file"
local lists = require "sandbox.lists"
local log = require "sandbox.log"
local settings = require "sandbox.settings"
local text = require "sandbox.text"

local output = {}

---@alias Content string|fun(): string? all the bytes, or a function that gives them piece by piece

---@type (fun(): boolean)?
local may_write
---@type { path: string, content: Content }[]
local held = {}

---Writes a file at a path that is not under `--out`.
---@param path string
---@param content Content
function output.replace(path, content)
  local pieces = { content }
  local next_piece = type(content) == "function" and content
    or function() return table.remove(pieces) end
  settings.files_written[path] = true
  local done, cause = file.replace(path, next_piece --[[@as function]])
  if not done then fail.input(path, "cannot write: %s", cause) end
end

---Writes the files that were held back.
function output.release()
  while #held > 0 do
    local save = table.remove(held, 1)
    output.replace(save.path, save.content)
    log.note("wrote %s", save.path)
  end
end

---A script that reads what it has saved must not meet an older file, so the hold ends there.
---@param path string about to be read
function output.release_for(path)
  local function is_same_name(save) return save.path:match "[^/]*$" == path:match "[^/]*$" end
  if not settings.shard and lists.find(held, is_same_name) then output.release() end
end

---Holds files back until the test passes, so that a mistyped option replaces no good output.
---@param test? fun(): boolean
function output.hold_until(test) may_write = test end

---@param name string relative to `--out`, unless it begins with a slash
---@param content Content
function output.write(name, content)
  local path = name:find "^/" and name or settings.out:gsub("/+$", "") .. "/" .. name
  held[#held + 1] = { path = path, content = content }
  if not may_write or may_write() then output.release() end
end

---Saves a value under each name, in the format that the name's extension picks.
---@param value any
---@param names any[]
---@param formats table<string, fun(value: any): Content> by extension
function output.save(value, names, formats)
  local wanted = "a file name that ends in ." .. table.concat(lists.keys(formats), " or .")
  if #names == 0 then fail.expected("save", wanted, nil) end
  local renderers = lists.map(names, function(name)
    local render = type(name) == "string" and formats[(name:match "%.(%w+)$" or ""):lower()]
    return render or fail.call("save: expected %s, got %s", wanted, text.describe(name))
  end)
  for index, name in ipairs(names) do
    output.write(name, renderers[index](value))
  end
end

return output

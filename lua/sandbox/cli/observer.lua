-- Tells of every file that a script reads, just before it does: through the library's loaders,
-- `require`, or Lua's own functions.
local settings = require "sandbox.settings"

local observer = {}

---@type fun(path: string)[]
local listeners = {}

local function wrap_lua()
  local openers = { [io] = { "open", "lines", "input" }, [_G] = { "dofile", "loadfile" } }
  for owner, names in pairs(openers) do
    for _, name in ipairs(names) do
      local original = owner[name]
      owner[name] = function(...)
        local path, mode = ...
        local is_writing = name == "open" and tostring(mode):find "^[wa]"
        local record = is_writing and settings.files_written or settings.files_read
        if type(path) == "string" then record[path] = true end
        return original(...)
      end
    end
  end
  -- After the embedded library's searcher, and before those that look on the disk.
  table.insert(package.searchers, 3, function(module)
    local beside_script = package.path:match("[^;]*"):gsub("%?", (module:gsub("%.", "/")))
    local path = package.searchpath(module, package.path)
      or package.searchpath(module, package.cpath)
    settings.files_read[path or beside_script] = true
  end)
end

---@param listener fun(path: string)
function observer.listen(listener)
  listeners[#listeners + 1] = listener
  if #listeners > 1 then return end
  wrap_lua()
  setmetatable(settings.files_read, {
    __newindex = function(_, path)
      for _, tell in ipairs(listeners) do
        tell(path)
      end
    end,
  })
end

return observer

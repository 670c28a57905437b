-- Once this is loaded, Lua's own ways to open a file tell the current run, as the library's do.
local Run = require "sandbox.run"

local OPENERS = { [io] = { "open", "lines", "input" }, [_G] = { "dofile", "loadfile" } }

for owner, names in pairs(OPENERS) do
  for _, name in ipairs(names) do
    local original = owner[name]
    owner[name] = function(...)
      local path, mode = ...
      local is_writing = name == "open" and tostring(mode):find "^[wa]"
      local tell = is_writing and Run.will_write or Run.will_read
      if type(path) == "string" then tell(Run.current(), path) end
      return original(...)
    end
  end
end

-- After the embedded library's searcher, and before those that look on the disk.
table.insert(package.searchers, 3, function(module)
  local beside_script = package.path:match("[^;]*"):gsub("%?", (module:gsub("%.", "/")))
  local path = package.searchpath(module, package.path) or package.searchpath(module, package.cpath)
  Run.current():will_read(path or beside_script)
end)

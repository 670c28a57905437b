-- Lets the specs run in sandbox.exe under wine: stand-ins for the C modules that busted loads, and
-- a way to the shell of the Linux machine around it. Returns that, as `support.shell`.
local command = require "sandbox.native.command"
local file = require "sandbox.native.file"
local process = require "sandbox.native.process"

package.path = package.path .. ";/usr/share/lua/5.4/?.lua;/usr/share/lua/5.4/?/init.lua"

local function attributes(path, key)
  local _, _, kind = file.read(path, 0)
  if kind == "missing" then return nil end
  local found = { mode = kind == "folder" and "directory" or "file" }
  return key and found[key] or found
end

local function entries(folder)
  local names = file.list(folder)
  return function() return names[1] and (table.remove(names):gsub("/$", "")) end
end

package.loaded.system = { gettime = process.now, monotime = process.now, sleep = process.sleep }
package.loaded.term = { isatty = function() return false end }
package.loaded.lfs = {
  attributes = attributes,
  symlinkattributes = attributes,
  dir = entries,
  currentdir = function() return "." end,
  chdir = function() return true end,
}

-- Specs expect "/" in the places that errors name.
local config = package.config
rawset(package, "config", "/" .. config:sub(2))
require "pl.compat"
rawset(package, "config", config)
table.insert(package.searchers, 2, function(module)
  if module:find "^tests%." then
    return loadfile(assert(package.searchpath(module, "./?.lua;./?/init.lua", ".", "/")))
  end
end)

local function write(path, text)
  local stream <close> = assert(io.open(path, "wb"))
  stream:write(text)
end

-- Wine starts a Linux program, but can neither read its output nor wait for it.
local SCRIPT = "(%s\n) >%s.printed 2>&1 </dev/null; echo $? >%s.part; mv %s.part %s.code"
local prefix, count = ("%s/shell%.0f"):format(os.getenv "WINEPREFIX", 1e6 * process.now()), 0

return function(line)
  count = count + 1
  local name = prefix .. count
  write(name, SCRIPT:format(line, name, name, name, name))
  command.run("/bin/sh", name)
  while not file.stamp(name .. ".code") do
    process.sleep(0.002)
  end
  return file.read(name .. ".printed", 1 << 30), tonumber((file.read(name .. ".code", 9)))
end

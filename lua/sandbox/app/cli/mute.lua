-- Holds back what a script prints, until it is known whether anyone should see it.

---@class Mute
---@field package queue { write: function, values: table }[]? nil once it has ended
---@field private restore fun()[]
local Mute = {}
Mute.__index = Mute

local FILE = getmetatable(io.stdout).__index

---Puts a stand-in in a function's place. A script may keep it, so it works afterwards too.
---@param owner table
---@param name string
---@param stand_in fun(original: function, ...: any): ...
function Mute:replace(owner, name, stand_in)
  local original = owner[name]
  owner[name] = function(...)
    if not self.queue then return original(...) end
    return stand_in(original, ...)
  end
  table.insert(self.restore, 1, function() owner[name] = original end)
end

---@return Mute
function Mute.start()
  local self = setmetatable({ queue = {}, restore = {} }, Mute)
  local function hold(write, ...)
    table.insert(self.queue, { write = write, values = table.pack(...) })
    return (...)
  end
  self:replace(_G, "print", function(print, ...)
    local values = table.pack(...)
    for index = 1, values.n do
      values[index] = tostring(values[index]) -- now, since a table may change
    end
    hold(print, table.concat(values, "\t"))
  end)
  self:replace(io, "write", function(_, ...) return io.output():write(...) end)
  self:replace(FILE, "write", function(write, file, ...)
    if file == io.stdout or file == io.stderr then return hold(write, file, ...) end
    return write(file, ...)
  end)
  return self
end

---Ends it, and drops what was held.
function Mute:discard()
  for _, restore in ipairs(self.restore) do
    restore()
  end
  self.queue, self.restore = nil, {}
end

---Ends it, and prints what was held.
function Mute:release()
  local queue = self.queue or {}
  self:discard()
  for _, held in ipairs(queue) do
    held.write(table.unpack(held.values, 1, held.values.n))
    io.stdout:flush()
  end
end

return Mute

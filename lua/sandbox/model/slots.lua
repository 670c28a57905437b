-- Holds a kernel's two sides to one order of knobs and metrics.

---Passes a list through, if its names are the ones that the C side has for those slots.
---@generic T
---@param names string[] from the kernel's C module
---@param entries T[]
---@return T[]
return function(names, entries)
  for slot = 1, math.max(#names, #entries) do
    local name = entries[slot] and entries[slot]["name"]
    assert(name == names[slot], ("a slot is %s in Lua, but %s in C"):format(name, names[slot]))
  end
  return entries
end

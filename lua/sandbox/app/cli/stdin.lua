-- Tells of all that a script reads from standard input, by any of Lua's ways to do so.

---@param tell fun(fact: string)
return function(tell)
  local function pass_on(...)
    for index = 1, select("#", ...) do
      tell(("%q"):format((select(index, ...))))
    end
    return ...
  end
  local function each_told(next_line)
    return function() return pass_on(next_line()) end
  end

  local methods = getmetatable(io.stdin).__index
  local read, lines, io_lines = methods.read, methods.lines, io.lines
  function methods.read(file, ...)
    if file ~= io.stdin then return read(file, ...) end
    return pass_on(read(file, ...))
  end
  function methods.lines(file, ...)
    if file ~= io.stdin then return lines(file, ...) end
    return each_told(lines(file, ...))
  end
  rawset(io, "read", function(...) return io.input():read(...) end)
  rawset(io, "lines", function(path, ...)
    if path ~= nil then return io_lines(path, ...) end
    return io.input():lines(...)
  end)

  -- With no name, these two read a chunk from standard input.
  local loadfile, dofile = loadfile, dofile
  rawset(_G, "loadfile", function(path, ...)
    if path ~= nil then return loadfile(path, ...) end
    return load(io.stdin:read "a", "=stdin", ...)
  end)
  rawset(_G, "dofile", function(path)
    if path ~= nil then return dofile(path) end
    return assert(_G.loadfile())()
  end)
end

-- Earlier lines, kept in a plain file. Each is appended at once, so open prompts lose none.
local editor = require "sandbox.native.editor"
local file = require "sandbox.native.file"
local paths = require "sandbox.base.paths"
local terminal = require "sandbox.run.terminal"
local text = require "sandbox.base.text"

local history = {}

local KEPT_LINES = 1000
local CTRL_G, CTRL_R, BACKSPACES = "\7", "\18", { ["\8"] = true, ["\127"] = true }

---@type string[]
local remembered = {}

---@param line string
local function remember(line)
  remembered[#remembered + 1] = line
  editor.remember(line)
end

---@return string
local function path()
  local state = os.getenv "XDG_STATE_HOME" or os.getenv "LOCALAPPDATA" or ""
  if not paths.is_absolute(state) then state = (os.getenv "HOME" or ".") .. "/.local/state" end
  return state .. "/sandbox/history"
end

---Gives the editor the latest lines. A history that cannot be read or written is no reason to stop.
function history.load()
  local lines, saved = {}, file.read(path(), 64 << 20)
  for line in (saved or ""):gmatch "[^\n]+" do
    lines[#lines + 1] = line
  end
  local latest = table.move(lines, math.max(1, #lines - KEPT_LINES + 1), #lines, 1, {})
  for _, line in ipairs(latest) do
    remember(line)
  end
  if not file.stamp(path()) or #lines > 2 * KEPT_LINES then
    file.replace(path(), (table.concat(latest, "\n") .. "\n"):gmatch "[^\n]+\n")
  end
end

---@param line string
function history.add(line)
  if not line:find "%S" then return end
  remember(line)
  local stream <close> = io.open(path(), "a")
  if stream then stream:write(line, "\n") end
end

---Lets Up recall an entry of several lines as one, unless its line breaks matter.
---@param code string
function history.add_whole(code)
  local can_join = code:find "\n" and not code:find "%-%-" and not code:find "%[=*%["
  if can_join and #code < 1000 then history.add((code:gsub("%s*\n%s*", " "))) end
end

---The distinct lines that hold the query, latest first.
---@param query string
---@return string[]
local function matches(query)
  local found, seen = {}, {}
  for index = query ~= "" and #remembered or 0, 1, -1 do
    local line = remembered[index]
    if not seen[line] and line:find(query, 1, true) then found[#found + 1] = line end
    seen[line] = true
  end
  return found
end

---Ctrl-R: narrows as one types, and steps back on each further Ctrl-R. Ctrl-G gives up.
---@return string? line
---@return string? key the control key that ended the search
function history.search()
  local query, rank = "", 1
  while true do
    local found = matches(query)
    local line = found[math.min(rank, #found)]
    local status = ("search %s: %s"):format(query, line or (query ~= "" and "(no such line)" or ""))
    io.stdout:write("\r", text.clip(status, terminal.size() - 1), "\27[K"):flush()
    local key = editor.key() or CTRL_G
    if key == CTRL_R then
      rank = rank + 1
    elseif BACKSPACES[key] then
      query, rank = query:gsub(utf8.charpattern .. "$", ""), 1
    elseif not key:find "%c" then
      query, rank = query .. key, 1
    else
      io.stdout:write "\r\27[K"
      if key == CTRL_G then return end
      return line, key
    end
  end
end

return history

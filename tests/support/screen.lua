-- A real terminal for tests: the program runs in a tmux server of its own.
local process = require "sandbox.native.process"
local support = require "tests.support"

local Screen = {}
Screen.__index = Screen

local PATIENCE_SECONDS = 15

function Screen:tmux(...)
  local words = { "tmux -u -f /dev/null -S", self.folder .. "/socket" }
  for _, word in ipairs { ... } do
    words[#words + 1] = support.quote(word)
  end
  return support.shell(table.concat(words, " "))
end

--- Starts a shell command in `folder`, or in a new one, with the program on the PATH.
function Screen.open(command, folder)
  local self = setmetatable({ folder = folder or support.folder() }, Screen)
  local line = ("cd %s; trap : INT; export PATH=%s:$PATH XDG_STATE_HOME=$PWD/state LC_ALL=C; %s; echo exit $?; sleep 60"):format(
    self.folder,
    support.quote(support.root),
    command
  )
  self:tmux("new-session", "-d", "-x", "80", "-y", "50", "sh", "-c", line)
  return self
end

function Screen:text() return (self:tmux("capture-pane", "-p"):gsub("%s+$", "")) end

--- Waits until the screen matches a pattern.
function Screen:expect(pattern)
  local deadline = process.now() + PATIENCE_SECONDS
  while not self:text():find(pattern) do
    assert(process.now() < deadline, ("never saw %q in:\n%s"):format(pattern, self:text()))
    process.sleep(0.01)
  end
  return self
end

function Screen:type(text)
  self:tmux("send-keys", "-l", "--", text)
  return self
end

function Screen:press(...)
  self:tmux("send-keys", ...)
  return self
end

--- Types a line at a fresh prompt.
function Screen:enter(line) return self:expect("[>.]$"):type(line .. "\r") end

function Screen:__close() self:tmux "kill-server" end

return Screen

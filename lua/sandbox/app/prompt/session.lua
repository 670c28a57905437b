-- One sitting at the prompt: its variables, the entries that worked, and its own functions.
local Failure = require "sandbox.base.failure"
local Scope = require "sandbox.app.prompt.scope"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local output = require "sandbox.run.output"
local script = require "sandbox.app.cli.script"
local text = require "sandbox.base.text"

---@class Session
---@field command Command
---@field scope Scope
---@field entries TranscriptEntry[]
---@field builtins string[] the globals that Lua had, which hide any of the library's
---@field private library table<string, true>?
---@field is_over boolean?
---@field is_private boolean whether the running entry stays out of the transcript
local Session = {}
Session.__index = Session

-- A plain `return` would be a tail call, and errors could then not name the line.
local VALUES_OF = "local all = table.pack(%s\n) return table.unpack(all, 1, all.n)"
local COMMANDS = { help = true, exit = true, quit = true } -- they need no brackets

---@type Session
local current

---What the prompt adds to the library.
---@class Prompt
local prompt = {}

---A short tour, or an explanation of a function, module, model, frame or name.
---@param ... any what to explain
---@usage help "sweep"
function prompt.help(...)
  current.is_private = true
  local help = require "sandbox.app.help"
  print(select("#", ...) == 0 and help.TOUR or help.explain(...))
end

---Saves the lines that worked, under `--out`, as a script that runs.
---@param name string
---@usage transcript "mine.lua"
function prompt.transcript(name)
  current.is_private = true
  local write = require "sandbox.app.prompt.transcript"
  local given = table.concat(current.command:shaping_words(text.shell_word), " ")
  local function render() return write(current.entries, current:library_names(), given) end
  output.save(
    nil,
    { type(name) == "string" and not name:find "%." and name .. ".lua" or name },
    { lua = render }
  )
  if given ~= "" then log.note("run it with %s, as its first line says", given) end
end

---Leaves the prompt, as Ctrl-D does.
---@usage exit()
function prompt.exit() current.is_over = true end

---@return string[]
local function own_globals()
  local names = {}
  for name in next, _G do
    names[#names + 1] = type(name) == "string" and name or nil
  end
  return names
end

---@param command Command
---@return Session
function Session.new(command)
  local self = setmetatable(
    { command = command, scope = Scope.new(), entries = {}, builtins = own_globals() },
    Session
  )
  local extras = lists.merge(prompt, { quit = prompt.exit })
  current = self
  setmetatable(_G, {
    __index = function(_, name)
      if name == "sandbox" then return (require "sandbox") end
      return extras[name] or (self:library_names()[name] and require("sandbox")[name])
    end,
    __names = function()
      return lists.join(
        lists.keys(self.scope.locals),
        lists.keys(extras),
        { "sandbox" },
        lists.keys(self:library_names()),
        own_globals()
      )
    end,
  })
  return self
end

---The names of `sandbox` that are globals here. The prompt opens without loading the library.
---@return table<string, true>
function Session:library_names()
  if not self.library then
    self.library = {}
    for _, name in ipairs(getmetatable(require "sandbox").__names()) do
      self.library[name] = not lists.index_of(self.builtins, name) or nil
    end
  end
  return self.library
end

---@param first Script
function Session:run_script(first)
  script.compile(first)
  local body, failure = self.scope:compile(first.source, first.name), nil
  local is_done, problem = xpcall(body, function(raised)
    self.scope:rescue(body)
    failure = Failure.of(raised, 1)
  end)
  if not is_done then (failure or Failure.new("memory", nil, problem)):raise() end
  self.entries[#self.entries + 1] = { code = first.source }
end

---@param value any
---@return "print"|"inspect"|"show"
local function display_of(value)
  local meta = getmetatable(value)
  if type(meta) ~= "table" then meta = {} end
  if meta.__name == "picture" then return "show" end
  local is_opaque = type(value) == "table" or type(value) == "userdata" or type(value) == "function"
  return is_opaque and not meta.__tostring and "inspect" or "print"
end

---@param value any
---@return string
local function spell(value)
  if type(value) == "string" then return value end
  local sandbox = require "sandbox"
  local is_documented = type(value) == "function"
      and require("sandbox.app.help.docs").of_function(value)
    or rawequal(value, sandbox)
  return is_documented and require("sandbox.app.help").explain(value) or sandbox.inspect(value)
end

---A name alone that is not known is more likely a typo than a question about nil.
---@param scope Scope
---@param path string such as "curve" or "flow.load"
local function refuse_typo(scope, path)
  local owner, name = path:match "^([%w_]+)%.([%w_]+)$"
  local known = require("sandbox.app.help.members").fields(owner and scope:get(owner) or _G)
  local nearest = text.nearest(name or path, known)
  if nearest and nearest ~= (name or path) then
    fail.call('%s is nil; did you mean "%s"?', path, nearest)
  end
end

---@param values { n: integer, [integer]: any }
---@return "print"|"inspect"|"show"
local function display(values)
  local shown, words = values.n == 1 and display_of(values[1]) or "print", {}
  if shown == "show" then
    values[1]:show()
    return shown
  end
  for index = 1, values.n do
    words[index] = spell(values[index])
  end
  print(table.concat(words, "\t"))
  return shown
end

---Runs an entry, and prints its value.
---@param entry ReplEntry
---@param chunk_name string
function Session:evaluate(entry, chunk_name)
  local code, name =
    entry.code, entry.is_expression and entry.code:match "^%s*([%a_][%w_]*%.?[%w_]*)%s*$"
  if COMMANDS[name] and type(self.scope:get(name)) == "function" then code = name .. "()" end
  self.is_private = not code:find "%S"
  local values = table.pack(
    self.scope:compile(entry.is_expression and VALUES_OF:format(code) or code, chunk_name)()
  )
  local shown
  if values.n > 0 then
    if values[1] == nil and name and name ~= "nil" then refuse_typo(self.scope, name) end
    rawset(_G, "_", values[1])
    shown = display(values)
  end
  if self.is_private and (entry.is_expression or not code:find "%S") then return end
  if not entry.is_expression and values.n > 0 then
    code = ("(function() %s\nend)()"):format(code) -- its `return` must not end the transcript
  end
  table.insert(self.entries, { code = code, shown = shown })
end

return Session

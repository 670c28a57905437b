-- One command line, and the run that it describes.
--
-- A script declares its own options only once it is running, and may do so at any point. So the
-- words are read again after each declaration. While any of them is not understood, what the script
-- prints and saves is held back: a mistyped option must replace no good output.
local Mute = require "sandbox.app.cli.mute"
local Run = require "sandbox.run"
local arguments = require "sandbox.app.cli.arguments"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local memory = require "sandbox.native.memory"
local null = require "sandbox.base.null"
local options = require "sandbox.app.cli.options"
local output = require "sandbox.run.output"

---@class Command
---@field run Run
---@field given Arguments as last read
---@field words string[]
---@field declared Option[] the script's
---@field private mute Mute?
local Command = {}
Command.__index = Command

local DEFAULTS = lists.merge(Run.DEFAULTS, { memory = memory.limit() })

-- What a script could do to the world, or wait for, without the library.
local SIDE_EFFECTS =
  { [io] = { "popen", "read" }, [os] = { "execute", "exit", "remove", "rename" } }

---@param words string[]
---@return Command
function Command.new(words)
  local self = setmetatable({ words = words, declared = {} }, Command)
  self.run = Run.new(self:read(), {
    options = function(declared) return self:declare(declared) end,
    may_save = function()
      return not (self.given.problem or self.run.settings.shard or self.run.overrides:untaken())
    end,
  })
  return self
end

---@private
---@return Settings
function Command:read()
  self.given = arguments.parse(self.words, lists.join(options.HOST, self.declared))
  local settings = lists.merge(DEFAULTS, self.given.host)
  if settings.shard and not settings.cache then
    self.given.problem = self.given.problem or "--shard needs --cache DIR"
  end
  memory.limit(settings.memory)
  return settings
end

---@private
function Command:add_to_cache_key()
  if not self.run.settings.cache then return end
  local function value(key) return self.given.host[key] or false end
  local facts = { lists.map(options.SHAPE_RESULTS, value), self.given.own }
  require("sandbox.engine.cache").depend_on(require("sandbox.base.json").encode(facts))
end

---Refuses the words that nothing has explained.
function Command:check()
  if self.mute then self.mute[self.given.problem and "discard" or "release"](self.mute) end
  if self.given.problem then fail.usage("%s", self.given.problem) end
end

---An option of the script's takes its flag from the host, so the settings may change.
---@package
---@param declared Option[]
---@return table<string, any>
function Command:declare(declared)
  local run, before = self.run, self:read()
  lists.append(self.declared, declared)
  local now = self:read()
  for name in pairs(lists.merge(before, now)) do
    if now[name] ~= before[name] then run.settings[name] = now[name] end
  end
  if now.seed ~= before.seed then math.randomseed(run.settings.seed or 1) end
  if not run.settings.set then run.overrides.values = {} end
  if run.settings.help then fail.exit() end
  self:check()
  self:add_to_cache_key()
  return self.given.own
end

---Lets the script go as far as its first `options`, experiment or save, and then prints the help.
---@private
---@param script Script
---@param execute fun(script: Script)
function Command:explore(script, execute)
  local hooks = self.run.hooks
  local function stop()
    if self.run.settings.help then fail.exit() end
  end
  require "sandbox.app.cli.reads"
  hooks.before_work, hooks.before_write = stop, stop
  for owner, names in pairs(SIDE_EFFECTS) do
    for _, name in ipairs(names) do
      self.mute:replace(owner, name, stop)
    end
  end
  local failure = fail.try(execute, script)
  if not self.run.settings.help then -- the flag is one of the script's own
    return failure and failure:raise()
  end
  self.mute:discard()
  print(options.help(script, self.declared))
  if failure and failure.kind ~= "exit" then
    log.note("\nthe script stopped before it said what its options are: %s", failure)
  end
  fail.exit()
end

---Has every file that the script reads, and its standard input, count towards its cache's key.
function Command:track_inputs()
  if not self.run.settings.cache then return end
  local hooks, earlier = self.run.hooks, self.run.hooks.before_read
  require "sandbox.app.cli.reads"
  require "sandbox.app.cli.stdin"(require("sandbox.engine.cache").depend_on)
  function hooks.before_read(path)
    if earlier then earlier(path) end
    require("sandbox.engine.cache").depend_on_file(path)
  end
  self:add_to_cache_key()
end

---Runs a script to a proper end.
---@param script Script
---@param execute fun(script: Script)
function Command:run_script(script, execute)
  local run, problem = self.run, self.given.problem
  self.mute = (problem or run.settings.help) and Mute.start() or nil
  local _ <close> = self.mute and setmetatable({}, { __close = function() self.mute:release() end })
  if run.settings.help then
    self:explore(script, execute)
  else
    if problem then run.hooks.before_work = function() self:show_doubt() end end
    execute(script)
  end
  self:check()
  run.overrides:check_all_taken()
  if run.settings.shard then
    return log.note "every experiment is complete; run once without --shard"
  end
  output.release()
end

---Someone who is watching need not wait for the end of a long script to learn of their typo.
---@private
function Command:show_doubt()
  local problem = self.given.problem
  if problem then log.aside(("sandbox: %s (unless the script declares it)"):format(problem)) end
  self.run.hooks.before_work = nil
end

---The options given that shape results, as the words of a command line.
---@param spell? fun(value: string): string
---@return string[]
function Command:shaping_words(spell)
  local host, words = self.given.host, {}
  local function add(name, value)
    words[#words + 1] = ("--%s=%s"):format(name, (spell or tostring)(tostring(value)))
  end
  for _, key in ipairs(options.SHAPE_RESULTS) do
    if key ~= "e" and key ~= "set" and host[key] then add(key, host[key]) end
  end
  for name, value in pairs(host.set or {}) do
    add("set", ("%s=%s"):format(name, value == null and "null" or value))
  end
  for name, value in pairs(self.given.own) do
    add(name, value)
  end
  return words
end

return Command

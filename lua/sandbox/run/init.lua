-- One run: its settings, overrides, warnings, random stream, and the files that it reads and saves.
--
-- A script says `frame:save "x.csv"` and names no run, so the library asks for the current one.
-- Nothing else in the library may keep what one run could leave for the next.
local Overrides = require "sandbox.run.overrides"
local lists = require "sandbox.base.lists"
local process = require "sandbox.native.process"
local stream = require "sandbox.native.stream"

---What the command line can choose.
---@class Settings
---@field config? string
---@field out? string
---@field jobs? integer
---@field seed? integer
---@field set? table<string, any> knobs
---@field strict? boolean
---@field quiet? boolean
---@field cache? string
---@field shard? { index: integer, count: integer }
---@field [string] any such as the defaults of loaders

---How the maker of a run takes part in it.
---@class Hooks
---@field options? fun(declared: Option[]): table<string, any> the values given for a script's own
---@field line? fun(line: string, warning: string?) takes the lines that would go to standard error
---@field table? fun(frame: Frame, digits: integer?): string takes a table that would be printed
---@field progress? fun(label: string, share: number) takes what the progress bar would show
---@field before_save? fun(value: any) with the frame, picture or table
---@field after_save? fun(path: string) in place of the line that says so
---@field before_work? fun() before every experiment and save
---@field before_read? fun(path: string) even if the file is missing
---@field before_write? fun(path: string)
---@field may_save? fun(): boolean while it says no, saves wait
---@field spell_option? fun(name: string, value: any): string how to give a loader's option here

---@class Run
---@field settings Settings
---@field hooks Hooks
---@field overrides Overrides
---@field warnings integer how many there have been
---@field said table<string, true> the warnings that are not to be repeated
---@field files_read table<string, true>
---@field files_saved table<string, true>
---@field waiting_saves { path: string, content: Content }[]
---@field cache table? what the keys of `--cache` depend on so far
---@field how_to_resume (fun(): string?)? advice, should the experiment in hand be interrupted
---@field has_status boolean? whether a line of progress is showing
---@field has_lacked_workers boolean? whether that has been said
---@field is_plain boolean? whether a terminal should be treated as having no colour
---@field private random string the state of `math.random`, while another run is current
local Run = { DEFAULTS = { config = "config", out = "out", jobs = process.cores } }
Run.__index = Run

---@param settings? Settings
---@param hooks? Hooks
---@return Run
function Run.new(settings, hooks)
  settings = lists.merge(Run.DEFAULTS, settings)
  return setmetatable({
    settings = settings,
    hooks = hooks or {},
    overrides = Overrides.new(settings.set),
    warnings = 0,
    said = {},
    files_read = {},
    files_saved = {},
    waiting_saves = {},
    random = stream.seeded(settings.seed or 1),
  }, Run)
end

local current = Run.new()

---@return Run
function Run.current() return current end

---@package
function Run:become_current()
  current.random, current = stream.state(), self
  stream.restore(self.random)
end

---Calls `body` as part of this run.
---@param body function
---@param ... any
---@return any ... what it returns
function Run:call(body, ...)
  local outer = current
  local _ <close> = setmetatable({}, { __close = function() outer:become_current() end })
  self:become_current()
  return body(...)
end

---Says that an experiment or a save is about to begin.
function Run:will_work()
  if self.hooks.before_work then self.hooks.before_work() end
end

---@param path string
function Run:will_read(path)
  self.files_read[path] = true
  if self.hooks.before_read then self.hooks.before_read(path) end
end

---@param path string
function Run:will_write(path)
  self.files_saved[path] = true
  if self.hooks.before_write then self.hooks.before_write(path) end
end

---A loader's option as the user would give it, for advice: "--skip 2".
---@param name string
---@param value any
---@return string
function Run:spell_option(name, value)
  local spell = self.hooks.spell_option
  if spell then return spell(name, value) end
  local flag = name:gsub("_", "-")
  return value == false and "--no-" .. flag or ("--%s %s"):format(flag, value)
end

return Run

-- The public library. Each part is loaded on first use, so that a run pays only for what it needs.
local Frame = require "sandbox.frame"
local Model = require "sandbox.model"
local Run = require "sandbox.run"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"
local paths = require "sandbox.base.paths"

---Models, experiments, frames and pictures for tuning a game.
---@class Sandbox
---@field cards Cards a deck fight, and what motivates its player
---@field dodge Dodge action levels against what a player can do
---@field economy Economy currencies, their sources and their sinks
---@field rewards Rewards how long a player waits for a reward
---@field story Story gates in a branching story
---@field flow Flow difficulty against the player's ability
---@field picture Pictures pictures of your own design
---@field null lightuserdata a missing value in a list, and null in JSON
---@field overrides table<string, any> the knobs given with `--set`, for `model:with`
---@field seed integer? the value of `--seed`
---@field version string
local sandbox = {}

Frame.attach(require "sandbox.picture.charts")
Frame.attach(require "sandbox.experiments.frames")
Model.attach(
  require "sandbox.experiments",
  function(model) return require "sandbox.experiments.describe"(model) end
)

local KERNELS = { "cards", "dodge", "economy", "flow", "rewards", "story" }
local MOST_FINDINGS = 20
local MAX_RANGE = 10000000

---Declares the script's own options, and returns their values. A default gives the type.
---@param declared table<string, any> for `--name`, `name = { default, help }`; with no default,
---`{ nil, help, type = "file" }`, or "text", "integer" or "real"
---@return table<string, any>
---@usage local options = sandbox.options { percent = { 25, "how far to move each level" } }
function sandbox.options(declared) return require "sandbox.run.options"(declared) end

---The path of a file in the `--config` folder.
---@param name string
---@return string
---@usage sandbox.config "levels.json"
function sandbox.config(name)
  if type(name) ~= "string" then fail.expected("config", "a file name", name) end
  return paths.join(Run.current().settings.config, name)
end

---The numbers from `first` to `last`, both included.
---@param first number
---@param last number
---@param step? number 1 by default
---@return number[]
---@usage sandbox.range(0, 1, 0.25)
function sandbox.range(first, last, step)
  step = step or 1
  for name, value in pairs { first = first or false, last = last or false, step = step } do
    if type(value) ~= "number" or value ~= value or math.abs(value) == math.huge then
      fail.expected("range: " .. name, "a number", value or nil)
    end
  end
  if step == 0 then fail.call "range: the step is 0, so it would never end" end
  local steps = (last + 0.0 - first) / step
  if steps < 0 then
    fail.call("range: a step of %s leads from %s away from %s", step, first, last)
  end
  if steps >= MAX_RANGE then fail.call "range: more than the limit of 10,000,000 numbers" end

  -- Round to the last digit that the ends can carry, so that 0.1 + 0.2 is the 0.3 that was meant.
  local digits = 13 - math.floor(math.log(math.max(math.abs(first), math.abs(last), 1e-80), 10))
  local format = "%." .. math.max(digits, 1) .. "f"
  local numbers = {}
  for index = 0, math.floor(steps + 1e-9) do
    local value = first + index * step
    numbers[index + 1] = math.type(value) == "float" and tonumber(format:format(value)) + 0 or value
  end
  return numbers
end

---Reads JSON as a table, or a table in CSV, TSV or a workbook as a frame.
---@param path string
---@param options? InputOptions `sheet`, `range`, `header`, `comments`, `skip`, `encoding`; and
---`column` with its `values` and `scale`
---@return any
---@usage sandbox.load "config/levels.csv"
function sandbox.load(path, options) return require("sandbox.input").load(path, options) end

---Opens a workbook, or a CSV or TSV file, so that its cells can be knobs.
---@param path string
---@param options? { encoding: string? }
---@return Book
---@usage local book = sandbox.book "config/game.xlsx"
function sandbox.book(path, options) return require("sandbox.model.book").open(path, options) end

---Saves a table under `--out`. As .json, a frame inside it becomes the list of its rows. As .html
---or .md, it is a list of a title and then text, frames and pictures, which become one page.
---@param name string
---@param value any
---@usage sandbox.save("report.json", { levels = 20, note = sandbox.null })
function sandbox.save(name, value)
  if Frame.is_frame(value) then
    value:save(name)
  else
    local function render() return require("sandbox.base.json").encode(value) .. "\n" end
    local function page(kind)
      return function() return require("sandbox.review.document")[kind](value) end
    end
    require("sandbox.run.output").save(
      value,
      { name },
      { json = render, html = page "html", md = page "md" }
    )
  end
end

---Prints a WARN line: a design signal, which fails the run only under `--strict`.
---@param format string|Frame as for string.format; or a model's findings, for a line each
---@param ... any after findings, how many of them to show
---@usage sandbox.warn(curve:findings())
function sandbox.warn(format, ...)
  local warn = require("sandbox.run.log").warn
  if type(format) ~= "table" then
    return warn(format --[[@as string]], ...)
  end
  if not (Frame.is_frame(format) and lists.index_of(format:names(), "code")) then
    fail.expected("warn", "text, or a model's findings", format)
  end
  local most = math.type((...)) == "integer" and ... or MOST_FINDINGS
  local name_place = format:about().name_place or tostring
  for _, found in ipairs(format:head(most)) do
    local where = found.where and name_place(found.where) .. ": " or ""
    warn(
      "%s%s: %s%s",
      where,
      found.code,
      found.message,
      found.remedy and "; " .. found.remedy or ""
    )
  end
  if #format > most then warn("and %s", text.count(#format - most, "more finding")) end
end

---A frame from a list of tables, one for each row.
---@param rows table<string, any>[]
---@param names? string[] the columns, in order; by default every field, in name order
---@return Frame
---@usage sandbox.frame({ { level = 1, gold = 10 }, { level = 2, gold = 25 } }, { "level", "gold" })
function sandbox.frame(rows, names)
  if type(rows) ~= "table" or (next(rows) and not rows[1]) then
    fail.expected("frame", "a list of rows", rows)
  end
  local seen = {}
  for index, row in ipairs(rows) do
    if type(row) ~= "table" then fail.expected("frame: row " .. index, "a table", row) end
    for name in next, row do
      if type(name) ~= "string" then fail.call("frame: row %d has a value with no name", index) end
      seen[name] = true
    end
  end
  return Frame.from_rows(lists.join(names or lists.keys(seen)), rows)
end

---A model from your own rules. `run` plays one trial and returns its metrics.
---@param rules Rules
---@return Model
---@usage local fight = sandbox.model {
---  knobs = { hp = 40, weapon = { "sword", choices = { "sword", "bow" } } },
---  run = function(knobs, rng)
---    return { win = rng:int(1, 80) <= knobs.hp + (knobs.weapon == "bow" and 8 or 0) }
---  end,
---}
function sandbox.model(rules) return require("sandbox.model.rules").model(rules) end

---A game from your own rules, counted exactly and played as well as it can be. `step` changes the
---state, and returns the metrics to end the game.
---@param rules GameRules
---@return Game
---@usage local race = sandbox.game {
---  payoff = "steps",
---  better = "lower",
---  start = function() return { left = 10 } end,
---  step = function(state, _, rng, play)
---    state.left = state.left - (play:choose { "walk", "run" } == "run" and rng:int(0, 5) or 2)
---    if state.left <= 0 then return {} end
---  end,
---}
function sandbox.game(rules) return require "sandbox.kernels.game"(rules) end

---Any value as text, with a table's keys in order: what the prompt prints.
---@param value any
---@return string
---@usage print(sandbox.inspect { hp = 40, moves = { "strike", "parry" } })
function sandbox.inspect(value) return require "sandbox.base.inspect"(value) end

---@type table<string, fun(): any>
local fields = {
  null = function() return (require "sandbox.base.null") end,
  overrides = function() return Run.current().overrides.values end,
  picture = function() return (require "sandbox.picture") end,
  review = function() return (require "sandbox.review") end,
  seed = function() return Run.current().settings.seed end,
  version = function() return require("sandbox.native.process").version end,
}

for _, name in ipairs(KERNELS) do
  fields[name] = function() return (require("sandbox.kernels." .. name)) end
end

---@return string[]
local function names()
  local all = lists.keys(fields)
  for name in next, sandbox do
    all[#all + 1] = name
  end
  table.sort(all)
  return all
end

return setmetatable(sandbox, {
  __names = names,
  __index = function(_, name)
    if not fields[name] then fail.unknown("name in sandbox:", name, names()) end
    return fields[name]()
  end,
})

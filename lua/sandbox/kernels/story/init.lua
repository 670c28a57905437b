-- The story model's door: it tells the formats apart.
local flags = require "sandbox.kernels.story.flags"
local kit = require "sandbox.kit"

local fail, input, lists = kit.fail, kit.input, kit.lists

local ONLY_FOR_INK = { "entries", "inputs", "externals", "endings", "runtime" }

---Branching stories: who gets through each gate, to which ending, and what a threshold does.
---@class Story
local story = {}

---@class story.Options: InputOptions
---@field players? table<string, story.Player> your own players, for the knob `player`
---@field budget? integer what exact counting may use, in MiB; 64 by default
---@field work? integer the ink instructions that one count, or one round of plays, may take
---@field start? string the node or knot to start from
---@field entries? string[]|"auto" the knots that the game starts
---@field inputs? table<string, any[]> the values that the game sets variables to
---@field externals? table<string, function|any[]> for each EXTERNAL, a function or its results
---@field endings? "stitch"|"tag"|string[] what an outcome is, if not the knot where a play stops
---@field runtime? "inkjs"|"csharp" whose arithmetic the game has; Unity has "csharp"

---@param source string|table
---@param options story.Options
---@param reading InputOptions
---@return StoryModel|GraphStoryModel
local function load(source, options, reading)
  if options.work ~= nil then fail.check_whole("work", options.work, 1, 1 << 53) end
  local suffix = type(source) == "string" and source:lower():match "%.(%a+)$"
  if suffix == "ink" or suffix == "js" then
    return require "sandbox.kernels.story.ink"(source, options)
  end
  local opened = input.open(source, reading)
  if type(opened.data) == "table" and opened.data.inkVersion ~= nil then
    return require "sandbox.kernels.story.ink"(opened, options)
  end
  local misplaced = lists.find(ONLY_FOR_INK, function(name) return options[name] end)
  if misplaced then fail.input(opened.name, "only an ink story takes the option %s", misplaced) end
  return require "sandbox.kernels.story.graph"(opened, options)
end

---Reads a branching story.
---@param source string|table a JSON, ink or story.js file, or a table that stands for the JSON
---@param options? story.Options
---@return StoryModel|GraphStoryModel
---@usage local story = sandbox.story.load "config/story.json"
function story.load(source, options)
  local reading =
    input.options(options, lists.join({ "players", "budget", "work", "start" }, ONLY_FOR_INK))
  return load(source, options or {}, reading)
end

---The story scripts' flags, for `sandbox.options`: `--story`, `--paths` and the options of `load`.
---@param default string the story, unless `--story` names another
---@return table<string, table>
---@usage local flags = sandbox.options(sandbox.story.flags "config/story.json")
function story.flags(default) return flags.declare(default) end

---Reads the story that those flags name, with `--set` applied, and says how to count it. If an ink
---story's top level leads nowhere, its entries are "auto".
---@param given table<string, any> the flags' values
---@param seed? integer unless `--seed` is given
---@return StoryModel|GraphStoryModel story
---@return story.CountingOptions counting
---@usage local story, counting = sandbox.story.open { story = "config/story.json", paths = 100 }
function story.open(given, seed)
  if type(given) ~= "table" then fail.expected("open", "the result of sandbox.options", given) end
  local run = kit.Run.current()
  local model = load(given.story, flags.read(given), input.options()):with(run.overrides.values)
  seed = kit.engine.seed { seed = run.settings.seed or seed }
  local trials = given.paths
    or require("sandbox.kernels.story.work").plays(model, flags.PLAYS, seed)
  return model, { trials = trials, seed = seed }
end

---The rows of a funnel, or of `conditions`, that turn away the most of those who come to them.
---@param funnel Frame
---@param most integer
---@return Frame
---@usage sandbox.story.narrowest(sandbox.story.load("config/story.json"):funnel(), 5)
function story.narrowest(funnel, most)
  if not (kit.Frame.is_frame(funnel) and lists.index_of(funnel:names(), "visited")) then
    fail.expected("narrowest", "the result of funnel or conditions", funnel)
  end
  return require("sandbox.kernels.story.funnels").narrowest(
    funnel,
    fail.check_whole("most", most, 1)
  )
end

return story

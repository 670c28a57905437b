-- The story model's door: it tells the formats apart.
local kit = require "sandbox.kit"

local input = kit.input

---Branching stories: who gets through each gate, to which ending, and what a threshold does.
---@class Story
local story = {}

---@class story.Options: InputOptions
---@field players? table<string, story.Player> your own players, for the knob `player`
---@field budget? integer what exact counting may use, in MiB; 64 by default
---@field start? string the node or knot to start from
---@field externals? table<string, function> for an ink story's EXTERNAL functions

---Reads a branching story.
---@param source string|table a JSON or ink file, or a table that stands for the JSON
---@param options? story.Options
---@return StoryModel|GraphStoryModel
---@usage local story = sandbox.story.load "config/story.json"
function story.load(source, options)
  local reading = input.options(options, { "players", "budget", "start", "externals" })
  options = options or {}
  if type(source) == "string" and source:lower():find "%.ink$" then
    return require "sandbox.kernels.story.ink"(source, options)
  end
  local opened = input.open(source, reading)
  if type(opened.data) == "table" and opened.data.inkVersion ~= nil then
    return require "sandbox.kernels.story.ink"(opened, options)
  end
  return require "sandbox.kernels.story.graph"(opened, options)
end

return story

-- The budget of work: when a story's plays are long, fewer are played. It counts instructions and
-- not seconds, so the same plays are played on every machine.
local kit = require "sandbox.kit"
local native = require "sandbox.native.story"

local engine, lists = kit.engine, kit.lists

local work = {}

local TRIALS, FEWEST_PLAYS = 1000, 10

---How many plays the option `work` allows.
---@param story StoryModel
---@param most integer
---@param seed integer
---@return integer
function work.plays(story, most, seed)
  if not story.definition.data.work then return most end
  return math.max(FEWEST_PLAYS, native.afford(story.definition.kernel, story.point, seed, most))
end

---Options for counting, with `trials` set by the budget unless they say how many to play.
---@generic T: table?
---@param story StoryModel
---@param options T
---@return T
function work.limit(story, options)
  local given = options or {}
  if not story.definition.data.work or type(given) ~= "table" or given.trials or given.seeds then
    return options
  end
  return lists.merge(given, { trials = work.plays(story, TRIALS, engine.seed(given)) })
end

return work

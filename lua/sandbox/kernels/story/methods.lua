-- What a story can do besides the experiments, whatever its format.
local kit = require "sandbox.kit"
local work = require "sandbox.kernels.story.work"

local fail = kit.fail

---A branching story. Its knobs are `start.VAR`, `gate.SITE`, `effect.SITE.VAR` and `player`; its
---metrics are `outcome.ID`, `hit.SITE`, `visited.SITE`, `open.SITE`, `taken.SITE` and `final.VAR`.
---@class StoryModel: Model
local StoryModel = {}

---The share of plays that end in each way: `outcome share`.
---@param options? story.CountingOptions
---@return Frame
---@usage story:outcomes()
function StoryModel:outcomes(options)
  fail.check_self(self, "outcomes")
  return require("sandbox.kernels.story.shares").outcomes(self, work.limit(self, options))
end

---Who gets through each gate: `site var n hit visited open taken`, as shares of all plays.
---@param options? story.CountingOptions
---@return Frame
---@usage story:funnel():sort "open"
function StoryModel:funnel(options)
  fail.check_self(self, "funnel")
  return require("sandbox.kernels.story.shares").funnel(self, work.limit(self, options))
end

---Who gets through each conditional choice and divert, whatever it tests: `site where test text
---visited open taken`, and the `file` and `line` of an ink story whose source is at hand.
---@param options? story.CountingOptions
---@return Frame
---@usage story:conditions():where { open = 0 }
function StoryModel:conditions(options)
  fail.check_self(self, "conditions")
  return require("sandbox.kernels.story.shares").conditions(self, work.limit(self, options))
end

---The tables that `story_gates.lua` saves, by name: `funnel`, `conditions` and `witnesses`.
---@param options? story.CountingOptions
---@return table<string, Frame>
---@usage story:tables().funnel
function StoryModel:tables(options)
  fail.check_self(self, "tables")
  return {
    funnel = self:funnel(options),
    conditions = self:conditions(options),
    witnesses = self:witnesses(options),
  }
end

---The share of plays that see each place and take each choice: `kind name text share`.
---@param options? story.CountingOptions
---@return Frame
---@usage story:coverage():sort("share"):head(5)
function StoryModel:coverage(options)
  fail.check_self(self, "coverage")
  return require("sandbox.kernels.story.shares").coverage(self, work.limit(self, options))
end

---What moving each threshold does to its gate's open rate and to every outcome, as `perturb` rows.
---@param options? story.EffectsOptions
---@return Frame
---@usage story:effects { step = 5 }
function StoryModel:effects(options)
  fail.check_self(self, "effects")
  return require "sandbox.kernels.story.effects"(self, work.limit(self, options))
end

---A shortest path to each outcome, open gate and dead end: `kind name steps path route`.
---@param options? story.CountingOptions
---@return Frame
---@usage story:witnesses():where { kind = "outcome" }
function StoryModel:witnesses(options)
  fail.check_self(self, "witnesses")
  return require("sandbox.kernels.story.survey").witnesses(self, work.limit(self, options))
end

---Plays a path, with the variables after each choice. Choices count from 1 among those open.
---@param path integer[]|string such as a witness's `path`
---@return Frame
---@usage story:play { 2, 1 }
function StoryModel:play(path)
  fail.check_self(self, "play")
  return require "sandbox.kernels.story.play"(self, path)
end

---How low and how high each variable can go: `var min max minAtChoice maxAtChoice`.
---@param options? story.CountingOptions
---@return Frame
---@usage story:ranges()
function StoryModel:ranges(options)
  fail.check_self(self, "ranges")
  return require("sandbox.kernels.story.survey").ranges(self, work.limit(self, options))
end

---Each variable's percentile band by step, from sampled plays: `var step mean low high p5 p50 p95`.
---@param options? story.CountingOptions
---@return Frame
---@usage story:curves():where { step = 3 }
function StoryModel:curves(options)
  fail.check_self(self, "curves")
  return require "sandbox.kernels.story.curves"(self, work.limit(self, options))
end

---How often each variable is flat, rises, falls, peaks, dips or oscillates: `var shape share`.
---@param options? story.CountingOptions
---@return Frame
---@usage story:shapes():where { shape = "peak" }
function StoryModel:shapes(options)
  fail.check_self(self, "shapes")
  return require("sandbox.kernels.story.shares").shapes(self, work.limit(self, options))
end

return StoryModel

-- What an ink story does in its own way.
local kit = require "sandbox.kit"
local work = require "sandbox.kernels.story.work"

local fail = kit.fail

---A story in ink. Its knobs are `start.VAR` and `gate.SITE`; an outcome is the knot where it ended.
---@class InkModel: StoryModel
local InkModel = {}

---Plays a path and gives its text: `step kind text tags`. Choices count from 1 among those offered.
---@param path integer[]|string such as a witness's `path`
---@param options? { seed: integer? } for the draws that the path leaves open
---@return Frame
---@usage local ferry = sandbox.story.load "config/ferry.ink.json"; print(ferry:play { 2, 1 })
function InkModel:play(path, options)
  fail.check_self(self, "play")
  return require("sandbox.kernels.story.ink.play").frame(self, path, options)
end

---The share of plays that see each knot and take each choice, and the text that no play reaches.
---@param options? story.CountingOptions
---@return Frame
---@usage ferry:coverage():where { share = 0 }
function InkModel:coverage(options)
  fail.check_self(self, "coverage")
  return require("sandbox.kernels.story.ink.coverage").table(self, work.limit(self, options))
end

---The tables that `story_gates.lua` saves, by name: those of every story, `coverage` and `ranges`.
---@param options? story.CountingOptions
---@return table<string, Frame>
---@usage ferry:tables().coverage
function InkModel:tables(options)
  local tables = require("sandbox.kernels.story.methods").tables(self, options)
  tables.coverage, tables.ranges = self:coverage(options), self:ranges(options)
  return tables
end

return InkModel

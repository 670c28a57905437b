-- Makes the model of a story in any format, from the parts that its loader gives.
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.story.model.knobs"
local metrics = require "sandbox.kernels.story.model.metrics"
local native = require "sandbox.native.story"
local players = require "sandbox.kernels.story.model.players"
local work = require "sandbox.kernels.story.work"

local Column, Model, fail, lists = kit.Column, kit.Model, kit.fail, kit.lists

local BUDGET, MOST_BUDGET = 64, 4000 -- MiB
local COMPARISONS = { [">="] = 0, [">"] = 1, ["<="] = 2, ["<"] = 3 }

---What the model adds to the parts, which it keeps as `definition.data`.
---@class story.Parts
---@field all_outcomes story.Outcome[]? every outcome, at its mark + 1
---@field choice_at table<integer, story.Choice>? by mark

---@param parts story.Parts
local function complete(parts)
  local shared = {
    { name = "(step cap)", is_unfinished = true },
    { name = "(dead end)", is_unfinished = true },
  }
  parts.all_outcomes, parts.choice_at = lists.join(shared, parts.outcomes), {}
  for _, choice in ipairs(parts.choices) do
    parts.choice_at[choice.mark] = choice
  end
end

---@param parts story.Parts
---@return Column
local function lay_out_gates(parts)
  local fields = {}
  for index, gate in ipairs(parts.gates) do
    local last = 3 * index
    fields[last - 2], fields[last - 1], fields[last] =
      gate.variable - 1, gate.knob, COMPARISONS[gate.op]
  end
  return Column.from(fields)
end

---@param parts story.Parts
---@param options story.Options
---@return StoryModel
return function(parts, options)
  complete(parts)
  local cast = players.cast(parts, options.players)
  local declared, recipes = metrics.declare(parts)
  local kernel = native.kernel {
    machine = parts.machine,
    mark_count = parts.mark_count,
    outcome_count = #parts.all_outcomes,
    variable_count = #parts.variables,
    budget = fail.check_whole("budget", options.budget or BUDGET, 1, MOST_BUDGET) << 20,
    work = parts.work or 0,
    metrics = Column.from(recipes),
    gates = lay_out_gates(parts),
    players = Column.from(cast.fields),
    is_read = Column.from(
      lists.map(parts.knobs, function(knob) return knob.is_unread and 0 or 1 end)
    ),
    weigh = cast.weigh,
  }
  return Model.define {
    name = parts.name,
    kernel = kernel,
    knobs = lists.join(parts.knobs, knobs.shared(parts.step_cap, cast.names)),
    metrics = declared,
    randomness = "countable",
    methods = lists.merge(require "sandbox.kernels.story.methods", parts.methods),
    data = parts,
    findings = function(story, given) return parts.findings(story, work.limit(story, given)) end,
    findings_add = parts.findings_add,
    caveat = "shares rest on how players are assumed to choose: see the knob player",
    calls_lua = parts.calls_lua or options.players ~= nil,
  }
end

-- A story's shares as tables: each is one `run`, laid out as a writer would ask for it.
local funnels = require "sandbox.kernels.story.funnels"
local kit = require "sandbox.kit"
local metrics = require "sandbox.kernels.story.model.metrics"
local plots = require "sandbox.kernels.story.plots"
local spots = require "sandbox.kernels.story.spots"

local Frame, engine, lists, tabulate = kit.Frame, kit.engine, kit.lists, kit.tabulate

local shares = {}

local RATES = { "hit", "visited", "open", "taken" }

---How to count.
---@class story.CountingOptions
---@field method? "auto"|"exact"|"sampled" by default exact if the story fits, and else sampled
---@field trials? integer how many plays to sample; 1000 by default
---@field seed? integer `--seed` by default, or else 1
---@field seeds? integer[] one play for each, in place of `seed` and `trials`

---A row of a table, and the metric that fills each of its shares.
---@class story.Row
---@field metrics table<string, string> by column
---@field [string] any

---@class story.Table
---@field names string[] the columns that describe a row
---@field shares string[] those that metrics fill
---@field last string? one more that describes a row, to stand after them
---@field plot? fun(frame: Frame, options: table): Picture

---@param story StoryModel
---@param options any
---@param rows story.Row[]
---@param layout story.Table
---@return Frame
local function measure(story, options, rows, layout)
  local wanted = {}
  for _, row in ipairs(rows) do
    for _, column in ipairs(layout.shares) do
      wanted[#wanted + 1] = row.metrics[column]
    end
  end
  local run = story:run(lists.merge(engine.sampling(options), { metrics = wanted[1] and wanted }))
  local function metric_of(row, column) return row.metrics[column] end
  local intervals = tabulate(run, rows, layout.shares, metric_of)
  local names = lists.join(layout.names, layout.shares, intervals, { layout.last })
  return Frame.from_rows(names, rows, engine.about_of(run, { plot = layout.plot }))
end

---@param story StoryModel
---@param options story.CountingOptions?
---@return Frame
function shares.outcomes(story, options)
  local is_ending = {}
  local rows = lists.map(story.definition.data.all_outcomes, function(outcome)
    is_ending[outcome.name] = metrics.is_ending(outcome)
    return { outcome = outcome.name, metrics = { share = "outcome." .. outcome.name } }
  end)
  local layout = { names = { "outcome" }, shares = { "share" }, plot = plots.outcomes }
  local all, remarks, share_of =
    measure(story, options, rows, layout), story.definition.data.remarks, {}
  for _, row in ipairs(all) do
    share_of[row.outcome] = row.share
  end
  local about = all:about()
  about.note = table.concat(lists.join({ about.note }, remarks and remarks(story, share_of)), "\n")
  rows = lists.filter(
    all --[[@as table[] ]],
    function(row) return row.share > 0 or is_ending[row.outcome] end
  )
  return Frame.from_rows(all:names(), rows, about):sort "outcome"
end

---@param story StoryModel
---@param options story.CountingOptions?
---@return Frame
function shares.funnel(story, options)
  local parts = story.definition.data
  local layout = { names = { "site", "var", "n" }, shares = RATES }
  local spot_of = spots.of_gates(parts)
  function layout.plot(frame, given) return funnels.plot_gates(frame, given, spot_of) end
  local rows = lists.map(parts.gates, function(gate)
    if gate.op ~= ">=" then layout.names = { "site", "var", "op", "n" } end
    if gate.text then layout.last = "text" end
    return {
      site = gate.site,
      var = parts.variables[gate.variable].name,
      op = gate.op,
      text = gate.text,
      n = story.knobs["gate." .. gate.name],
      metrics = {
        hit = "hit." .. gate.name,
        visited = "visited." .. gate.site,
        open = "open." .. gate.site,
        taken = gate.taken and "taken." .. gate.site,
      },
    }
  end)
  return measure(story, options, rows, layout)
end

---@param story StoryModel
---@param options story.CountingOptions?
---@return Frame
function shares.conditions(story, options)
  local rows = story.definition.data.conditions(story)
  local place = lists.find(rows, function(row) return row.line end) and { "file", "line" } or {}
  local names = lists.join({ "site", "where" }, place, { "test", "text" })
  local layout = { names = names, shares = { "visited", "open", "taken" } }
  layout.plot = funnels.plot_conditions
  return measure(story, options, rows, layout)
end

---@param story StoryModel
---@param options story.CountingOptions?
---@return Frame
function shares.coverage(story, options)
  local parts = story.definition.data
  local places = lists.map(
    parts.places,
    function(place)
      return {
        kind = parts.place_noun or "node",
        name = place.name,
        metrics = { share = "seen." .. place.name },
      }
    end
  )
  local choices = lists.map(parts.choices, function(choice)
    local metric = { share = "taken." .. choice.site }
    return { kind = "choice", name = choice.site, text = choice.text, metrics = metric }
  end)
  local layout = { names = { "kind", "name", "text" }, shares = { "share" } }
  return measure(story, options, lists.join(places, choices), layout)
end

---@param story StoryModel
---@param options story.CountingOptions?
---@return Frame
function shares.shapes(story, options)
  local rows = {}
  for _, variable in ipairs(story.definition.data.variables) do
    for _, shape in ipairs(variable.is_flag and {} or metrics.SHAPES) do
      local metric = { share = ("shape.%s.%s"):format(variable.name, shape) }
      rows[#rows + 1] = { var = variable.name, shape = shape, metrics = metric }
    end
  end
  local layout = { names = { "var", "shape" }, shares = { "share" }, plot = plots.shapes }
  return measure(story, options, rows, layout)
end

return shares

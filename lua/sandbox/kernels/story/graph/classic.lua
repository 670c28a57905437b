-- The two classic reports. Their keys and their one random stream are fixed by those who read them.
local format = require "sandbox.kernels.story.graph.format"
local kit = require "sandbox.kit"
local native = require "sandbox.native.story_graph"

local fail, lists = kit.fail, kit.lists

---A story in sandbox's own format, which also has the classic reports.
---@class GraphStoryModel: StoryModel
local GraphStoryModel = {}

local PATHS, MOST_PATHS, SEED, LARGEST_SEED = 5000, 1000000000000, 20261016, 2147483646
local DELTA = 10

---@class story.ClassicOptions
---@field paths? integer how many plays to walk; 5000 by default
---@field seed? integer `--seed` by default, or else 20261016

---@param options story.ClassicOptions?
---@return integer paths
---@return integer seed
local function read_options(options)
  options = fail.check_options(options, { "paths", "seed" })
  return fail.check_whole("paths", options.paths or PATHS, 1, MOST_PATHS),
    fail.check_whole(
      "classic seed",
      options.seed or kit.Run.current().settings.seed or SEED,
      1,
      LARGEST_SEED
    )
end

---@param story StoryModel
---@param paths integer
---@param seed integer
---@return integer[] hits
---@return integer[] histogram
local function walk(story, paths, seed)
  return native.classic(story.definition.kernel, story.point, seed, paths)
end

---@param story StoryModel
---@param gate story.Gate
---@return table row `site`, `var` and `n`
local function describe(story, gate)
  local variable = story.definition.data.variables[gate.variable]
  return { site = gate.site, var = variable.name, n = story.knobs["gate." .. gate.name] }
end

---@param a table
---@param b table
---@return boolean
local function is_listed_before(a, b)
  if a.var ~= b.var then return a.var < b.var end
  if a.n ~= b.n then return a.n < b.n end
  return a.site < b.site
end

---The classic report of how many paths hit each gate, as a table for `sandbox.save`.
---@param options? story.ClassicOptions
---@return table
---@usage story:classic_gates { paths = 1000 }
function GraphStoryModel:classic_gates(options)
  fail.check_self(self, "classic_gates")
  local paths, seed = read_options(options)
  local parts, hits, counts = self.definition.data, walk(self, paths, seed)
  local rows = lists.map(parts.gates, function(gate, index)
    local row = describe(self, gate)
    row.kind = gate.taken < #parts.all_outcomes and "ending" or "choice"
    row.hit_paths, row.hit_permille = hits[index], 1000 * hits[index] // paths
    return row
  end)
  table.sort(rows, is_listed_before)
  local histogram, total = {}, 0
  for position, count in ipairs(counts) do
    histogram[position - 1], total = count, total + (position - 1) * count
  end
  return {
    gates = #rows,
    sample_n = paths,
    seed = seed,
    gate_hits = rows,
    hit_count_histogram = histogram,
    never_hit_paths = histogram[0],
    never_hit_permille = 1000 * histogram[0] // paths,
    mean_gates_hit_milli = total // paths * 1000 + 1000 * (total % paths) // paths,
  }
end

---@param row table
---@return string
local function warning(row)
  local message = "%s (%s >= %d): sensitivity %d‰; paths that hit no gate: %d, then %d and %d"
  local never = { row.base_never, row.minus10_never, row.plus10_never }
  return message:format(row.site, row.var, row.n, row.sensitivity, table.unpack(never))
end

---The classic report of each gate's own hit rate when moved by 10. `effects` is a better guide.
---@param options? story.ClassicOptions
---@return table
---@usage story:classic_bench { paths = 1000 }
function GraphStoryModel:classic_bench(options)
  fail.check_self(self, "classic_bench")
  local paths, seed = read_options(options)
  local base_hits, base_counts = walk(self, paths, seed)
  local rows = lists.map(self.definition.data.gates, function(gate, index)
    local row = describe(self, gate)
    row.base_permille, row.base_never = 1000 * base_hits[index] // paths, base_counts[1]
    row.sensitivity, row.never_changed = 0, false
    for name, delta in pairs { minus10 = -DELTA, plus10 = DELTA } do
      local moved = math.max(0, math.min(format.CEILING, row.n + delta))
      local hits, counts = walk(self:with { ["gate." .. gate.name] = moved }, paths, seed)
      local permille = 1000 * hits[index] // paths
      row[name .. "_permille"], row[name .. "_never"] = permille, counts[1]
      row.sensitivity = row.sensitivity + math.abs(permille - row.base_permille)
      row.never_changed = row.never_changed or counts[1] ~= row.base_never
    end
    return row
  end)
  local flagged = lists.filter(
    rows,
    function(row) return row.sensitivity >= 1 or row.never_changed end
  )
  return {
    sample_n = paths,
    seed = seed,
    deltas = { -DELTA, DELTA },
    rows = rows,
    warnings = lists.map(flagged, warning),
  }
end

return GraphStoryModel

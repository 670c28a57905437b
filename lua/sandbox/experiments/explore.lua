-- `model:explore`: cases spread evenly over the knobs' ranges, on a scrambled Sobol sequence.
local Design = require "sandbox.native.sobol"
local case_table = require "sandbox.experiments.case_table"
local engine = require "sandbox.engine"
local fail = require "sandbox.base.fail"
local limits = require "sandbox.experiments.limits"
local lists = require "sandbox.base.lists"
local plots = require "sandbox.experiments.plots"
local probes = require "sandbox.engine.probes"

local OPTIONS = { "knobs", "samples" }

---@param model Model
---@param options Options?
---@return Frame
return function(model, options)
  options = fail.check_options(options, lists.join(OPTIONS, engine.OPTIONS))
  local selected = probes.select(model, options.knobs)
  local samples = fail.check_whole("samples", options.samples or 256, 1)
  if #selected > Design.most_knobs then
    local message = "explore: %d knobs is past the limit of %d; name some in knobs"
    fail.call(message, #selected, Design.most_knobs)
  end
  limits.check("explore", samples, #selected)
  table.sort(selected, function(a, b) return a.name < b.name end)
  local design = Design.new(selected, 0, engine.seed(options))
  local function axis(probe, index)
    return { knob = probe.knob, values = design:values(index, samples) }
  end
  local asked = { name = "explore", options = OPTIONS, settings = lists.map(selected, axis) }
  asked.may_repeat = not lists.find(selected, function(probe) return not probe.is_whole end)
  return case_table(model, options, lists.merge(asked, { plot = plots.explore }))
end

-- What is known about a level at one working point. Each search is made once, when first needed.
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.dodge.knobs"
local native = require "sandbox.native.dodge"

local engine, lists = kit.engine, kit.lists

---@class dodge.Study
---@field kernel Kernel
---@field point Column
---@field rules dodge.Rules
---@field hazards dodge.Hazard[]
---@field private on_foot dodge.Search?
---@field private dashing dodge.Search?
local Study = {}
Study.__index = Study

Study.TICKS_PER_SECOND = 60
Study.TRIALS = 100 -- by default: simulating a level is slow

---@type table<DodgeModel, dodge.Study>
local studies = setmetatable({}, { __mode = "k" })

---@param file dodge.File
---@param watch? fun(hit: dodge.Event)
---@return Kernel
function Study.kernel_of(file, watch)
  local counts = { checkpoints = #file.checkpoints, entries = #file.hazards }
  return native.kernel(lists.merge(counts, { seconds = math.ceil(file.duration), watch = watch }))
end

---Every hit that the first-time player takes in a plan's trials.
---@param plan Plan
---@return dodge.Event[]
function Study.hits(plan)
  local hits = {}
  local kernel = Study.kernel_of(
    plan.model.definition.data,
    function(hit) hits[#hits + 1] = hit end
  )
  kit.watch(plan, kernel)
  return hits
end

---@param model DodgeModel
---@return dodge.Study
function Study.of(model)
  engine.check_knobs(model)
  local kernel, point = assert(model.definition.kernel), model.point
  studies[model] = studies[model]
    or setmetatable({
      kernel = kernel,
      point = point,
      rules = native.rules(kernel, point),
      hazards = knobs.hazards(model),
    }, Study)
  return studies[model]
end

---To the thousandth, which tells any two ticks apart.
---@param ticks number
---@return number
function Study.seconds(ticks)
  local thousandths = math.floor(ticks * 1000 / Study.TICKS_PER_SECOND + 0.5)
  return thousandths / 1000
end

---@return dodge.Search
function Study:walk()
  self.on_foot = self.on_foot or native.search(self.kernel, self.point, false)
  return self.on_foot
end

---The search on foot, with its gaps and its safe space.
---@return dodge.Search
function Study:survey()
  if not (self.on_foot and self.on_foot.gaps) then
    self.on_foot = native.search(self.kernel, self.point, false, true)
  end
  return self.on_foot
end

---A clean route on foot needs no dash.
---@return dodge.Search
function Study:dash()
  if self:walk().hits == 0 or not self.rules.has_dash then return self:walk() end
  self.dashing = self.dashing or native.search(self.kernel, self.point, true)
  return self.dashing
end

---@return string
function Study:grid_words() return ("a grid of %g units"):format(self.rules.spacing) end

return Study

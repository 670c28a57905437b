-- A story's metrics, and for each the recipe by which the kernel computes it.
local metrics = { SHAPES = { "flat", "rising", "falling", "peak", "valley", "oscillating" } }

-- As in src/kernel/story/story.h.
local SHARE, HIT, GATES_HIT, STEPS, FINAL, VALUE, SHAPE = 0, 1, 2, 3, 4, 5, 6
local LONGEST_CURVE = 250

---Whether an outcome is worth a row even when no play has it.
---@param outcome story.Outcome
---@return boolean
function metrics.is_ending(outcome)
  return not outcome.is_unfinished and not outcome.is_possible_only
end

-- A large story has several hundred thousand shares, so they inherit what they have in common.
local SHARE_ON_REQUEST = { __index = { kind = "share", on_request = true } }

---@param name string
---@return Metric
local function new_share(name) return setmetatable({ name = name, slot = 0 }, SHARE_ON_REQUEST) end

---@class story.Metrics
---@field declared Metric[]
---@field recipes integer[]
local Metrics = {}
Metrics.__index = Metrics

---@param metric Metric
---@param kind integer
---@param id integer
---@param detail? integer
function Metrics:add(metric, kind, id, detail)
  local recipes = self.recipes
  self.declared[#self.declared + 1] = metric
  for position = 1, metric.length or 1 do
    local last = #recipes
    recipes[last + 1], recipes[last + 2], recipes[last + 3] = kind, id, detail or position - 1
  end
end

---@param name string
---@param mark integer?
function Metrics:add_share(name, mark)
  if mark then self:add(new_share(name), SHARE, mark) end
end

---Several gates may share a site, and a choice may be one.
---@param parts story.Parts
function Metrics:add_sites(parts)
  local gate_at = {}
  for index, gate in ipairs(parts.gates) do
    self:add(new_share("hit." .. gate.name), HIT, index - 1)
    if not gate_at[gate.site] then
      gate_at[gate.site] = gate
      self:add_share("visited." .. gate.site, gate.visited)
      self:add_share("open." .. gate.site, gate.open)
      self:add_share("taken." .. gate.site, gate.taken)
    end
  end
  for _, choice in ipairs(parts.choices) do
    local gate = gate_at[choice.site]
    if choice.open and not gate then self:add_share("open." .. choice.site, choice.open) end
    if not (gate and gate.taken) then self:add_share("taken." .. choice.site, choice.mark) end
  end
  for _, place in ipairs(parts.places) do
    self:add_share("seen." .. place.name, place.mark)
  end
end

---@param variable story.Variable
---@param id integer
---@param steps integer
function Metrics:add_variable(variable, id, steps)
  local name, min, max = variable.name, variable.min, variable.max
  self:add({ name = "final." .. name, min = min, max = max, on_request = true }, FINAL, id)
  local curve = { name = "value." .. name, min = min, max = max, index = "step", first_index = 0 }
  curve.length = steps + 1
  self:add(curve, VALUE, id)
  for position, shape in ipairs(metrics.SHAPES) do
    local metric = { name = ("shape.%s.%s"):format(name, shape), kind = "share", on_request = true }
    self:add(metric, SHAPE, id, position - 1)
  end
end

---@param parts story.Parts
---@return Metric[]
---@return integer[] recipes three numbers for each slot
function metrics.declare(parts)
  local all = setmetatable({ declared = {}, recipes = {} }, Metrics)
  for position, outcome in ipairs(parts.all_outcomes) do
    local metric = { name = "outcome." .. outcome.name, kind = "share" }
    metric.on_request = outcome.is_possible_only
    all:add(metric, SHARE, position - 1)
  end
  all:add({ name = "steps", min = 0, on_request = true }, STEPS, 0)
  all:add({ name = "gatesHit", min = 0, max = #parts.gates, on_request = true }, GATES_HIT, 0)
  all:add_sites(parts)
  for _, share in ipairs(parts.shares or {}) do
    all:add_share(share.name, share.mark)
  end
  for position, variable in ipairs(parts.variables) do
    local steps = math.min(parts.step_cap, LONGEST_CURVE)
    if not variable.is_flag then all:add_variable(variable, position - 1, steps) end
  end
  return all.declared, all.recipes
end

return metrics

-- The knobs given with `--set`. A script may offer them to several models: each takes those that
-- it has, and one that none took is wrong usage.
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"

---@alias Offer { model: Model, prefix: string } the prefix is how `--set` names that model

---@class Overrides
---@field offers Offer[] the models that have been given them
---@field values table<string, any> what a script sees as `sandbox.overrides`
---@field private taken table<string, true>
---@field private knob_names table<string, true> of the models that declined one, for a suggestion
local Overrides = {}
Overrides.__index = Overrides

---@param values? table<string, any>
---@return Overrides
function Overrides.new(values)
  return setmetatable(
    { values = lists.merge(values), offers = {}, taken = {}, knob_names = {} },
    Overrides
  )
end

---Records a model whose knobs `--set` can reach.
---@param changes table what `with` was given
---@param model Model
---@param prefix? string
function Overrides:note_offer(changes, model, prefix)
  local function is_alike(offer) return offer.model.definition == model.definition end
  if changes ~= self.values or lists.find(self.offers, is_alike) then return end
  table.insert(self.offers, { model = model, prefix = prefix or "" })
end

---Records that a model has set a knob. That counts however the value got there, so a script may
---copy its overrides.
---@param name string
---@param value any
function Overrides:note_set(name, value)
  if self.values[name] == value then self.taken[name] = true end
end

---Whether a model may pass over a change for which it has no knob: only if it is one of these.
---@param changes table what `with` was given
---@param knob_names string[] the model's
---@return boolean
function Overrides:may_decline(changes, knob_names)
  if changes ~= self.values then return false end
  for _, name in ipairs(knob_names) do
    self.knob_names[name] = true
  end
  return true
end

---@return string? name the first that no model has taken yet
function Overrides:untaken()
  return lists.find(lists.keys(self.values), function(name) return not self.taken[name] end)
end

function Overrides:check_all_taken()
  local name = self:untaken()
  if name and not next(self.knob_names) then
    fail.usage(
      "--set %s: no model took it; a script does so by model:with(sandbox.overrides)",
      name
    )
  elseif name then
    fail.usage("--set: %s", fail.describe_unknown("knob", name, lists.keys(self.knob_names)))
  end
end

return Overrides

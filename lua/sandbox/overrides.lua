-- The knobs given with `--set`. A script may offer them to several models: each takes those that
-- it has, and one that none took is wrong usage.
local fail = require "sandbox.fail"
local lists = require "sandbox.lists"

local overrides = {
  ---@type table<string, any>
  values = {},
}

---@type table<string, boolean>
local taken = {}
---@type table<string, true>
local known_names = {}

---Records a model's answer to the offer of a knob.
---@param name string
---@param is_taken boolean
---@param names string[] the model's knobs, for a suggestion
function overrides.answer(name, is_taken, names)
  taken[name] = taken[name] or is_taken
  for _, known in ipairs(is_taken and {} or names) do
    known_names[known] = true
  end
end

---@return string? name the first that no model has taken yet
function overrides.untaken()
  for name in pairs(overrides.values) do
    if not taken[name] then return name end
  end
end

function overrides.check_all_taken()
  local name = overrides.untaken()
  if name and not next(known_names) then
    fail.usage(
      "--set %s: no model took it; a script does so by model:with(sandbox.overrides)",
      name
    )
  elseif name then
    fail.usage("--set: %s", fail.describe_unknown("knob", name, lists.keys(known_names)))
  end
end

return overrides

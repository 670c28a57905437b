-- The knobs given with `--set`. A script may offer them to several models: each takes those that
-- it has, and one that none took is wrong usage.
local fail = require "sandbox.fail"

local overrides = {
  ---@type table<string, any>
  values = {},
}

---@type table<string, true>
local taken = {}
---@type string[]
local known_names = {}

---@param name string
function overrides.take(name) taken[name] = true end

---Remembers a model's knob names, for a suggestion.
---@param names string[]
function overrides.decline(names) table.move(names, 1, #names, #known_names + 1, known_names) end

---@return string? name the first that no model has taken yet
function overrides.untaken()
  for name in pairs(overrides.values) do
    if not taken[name] then return name end
  end
end

function overrides.check_all_taken()
  local name = overrides.untaken()
  if name and #known_names == 0 then
    fail.usage(
      "--set %s: no model took it; a script does so by model:with(sandbox.overrides)",
      name
    )
  elseif name then
    fail.usage("--set: %s", fail.describe_unknown("knob", name, known_names))
  end
end

return overrides

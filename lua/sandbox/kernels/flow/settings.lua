-- The ability model's file, flow.json.
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.flow.knobs"

local input, knob, lists, schema = kit.input, kit.knob, kit.lists, kit.schema
local text = kit.text

local settings = {}

local MOST_PLAYERS = 24 -- as in src/kernel/flow/smooth.h
local OPENING_LEVELS = 3

---What a named player leaves out is as at the working point, so nothing here has a default.
local PLAYER = knob.rules(knobs.PLAYER, { optional = true })
for _, rule in pairs(PLAYER) do
  rule.default = nil
end

local SETTINGS = schema.record(lists.merge(knob.rules(knobs.PLAYER), {
  version = schema.version(1),
  game = schema.text { optional = true },
  note = schema.text { optional = true },
  seed = schema.integer { min = 0, optional = true },
  benchPerturbPct = schema.integer { min = 1, max = 1000, default = 25 },
  players = schema.map(schema.record(PLAYER), { max = MOST_PLAYERS, optional = true }),
  population = schema.record(knob.rules(knobs.POPULATION), { optional = true }),
}))

---What stands in for a file.
---@param ability_start integer
---@return table<string, integer>
function settings.usual(ability_start)
  return { abilityStart = ability_start, lag = 3, learnBonus = 1, flowBand = 10 }
end

---@param source string|table
---@return table<string, any>
function settings.read(source) return (input.document(source, SETTINGS)) end

---The example's settings suit the example's table: it starts near 10 and reaches about 100.
---@param curve FlowModel
---@param values table<string, any>
---@return string? complaint
local function find_misfit(curve, values)
  local difficulties, start, band =
    curve.definition.data.difficulties, values.abilityStart, values.flowBand
  local function is_near(difficulty) return math.abs(difficulty - start) <= band end
  local remedy = "give your own settings with --flow FILE"
  local function or_try(change)
    return next(curve.settings.players or {}) and remedy or ("try %s, or %s"):format(change, remedy)
  end
  if not lists.find(lists.first(difficulties, OPENING_LEVELS), is_near) then
    local complaint = "abilityStart %d is far from this table, which starts at %d; %s"
    return complaint:format(
      start,
      difficulties[1],
      or_try("--set abilityStart=" .. difficulties[1])
    )
  end
  local largest = math.abs(lists.best(difficulties, math.abs) or 0)
  if largest > band or band ~= curve.settings.flowBand then return nil end
  local complaint = "flowBand %d hides every peak of this table, which goes up to only %d; %s"
  return complaint:format(band, largest, or_try("--set flowBand=" .. math.max(1, largest // 5)))
end

---Prints the settings in use, and warns if they are the project's usual ones and do not suit a
---table that came from a file.
---@param curve FlowModel
---@param values table<string, any> the knobs
function settings.show(curve, values)
  local data, parts = curve.definition.data, {}
  for _, one in ipairs(knobs.PLAYER) do
    local value = not one.on_request and values[one.name]
    local is_changed = value ~= curve.settings[one.name]
    parts[#parts + 1] = value
        and ("%s %d%s"):format(one.name, value, is_changed and " (changed)" or "")
      or nil
  end
  local path, players = data.settings_file, lists.keys(curve.settings.players or {})
  local named = #players > 0 and "; players " .. text.list(players, 4) or ""
  print(
    ("settings%s: %s%s"):format(path and " of " .. path or "", table.concat(parts, ", "), named)
  )

  local is_usual = path
    and kit.paths.join(kit.Run.current().settings.config, kit.paths.name(path)) == path
  local complaint = is_usual and data.origin.source.is_file and find_misfit(curve, values)
  if complaint then kit.log.warn("%s: %s", path, complaint) end
end

return settings

-- The metrics of a fight, and the player types that weigh them.
local kit = require "sandbox.kit"
local native = require "sandbox.native.cards"

local Column, fail, input, lists, schema = kit.Column, kit.fail, kit.input, kit.lists, kit.schema

local metrics = {}

local PROXY = "motivation and player types are proxies for comparing designs, not measures of fun"

---@type Metric[]
local OWN = kit.slots(native.metrics, {
  { name = "win", kind = "share" },
  { name = "turns", min = 1 },
  { name = "hpLeft", min = 0 },
  { name = "damage", min = 0 },
  { name = "cardsPlayed", min = 0 },
  { name = "distinctCards", min = 0 },
  { name = "wastedEnergy", min = 0 },
  { name = "bestTurn", min = 0 },
  { name = "endlessTurns", min = 0, on_request = true },
  { name = "competence", min = 0, max = 1000, caveat = PROXY },
  { name = "autonomy", min = 0, max = 1000, caveat = PROXY },
  { name = "relatedness", min = 0, max = 1000, caveat = PROXY },
})
local NAMES = lists.pluck(OWN, "name")

---@alias cards.PlayerTypes table<string, table<string, number>> each type's weights, by metric

local PLAYERS = schema.record {
  version = schema.version(1),
  note = schema.text { optional = true },
  types = schema.map(
    schema.map(schema.number { min = -1e9, max = 1e9 }, { min = 1 }),
    { min = 1, max = 100 }
  ),
}

---@param source string|table|nil
---@return cards.PlayerTypes
function metrics.read_player_types(source)
  if source == nil then return {} end
  local players, name = input.document(source, PLAYERS)
  for player, weights in pairs(players.types) do
    local place = input.place(name, "types", player)
    if lists.index_of(NAMES, player) then fail.input(place, "a metric already has this name") end
    for metric in pairs(weights) do
      if not lists.index_of(NAMES, metric) then
        fail.input(place, "%s", fail.describe_unknown("metric", metric, NAMES))
      end
    end
  end
  return players.types
end

---@param types cards.PlayerTypes
---@return Column weights by type, then metric
function metrics.weights(types)
  local weights = {}
  for _, own in pairs(types) do
    for _, name in ipairs(NAMES) do
      weights[#weights + 1] = own[name] or 0
    end
  end
  return Column.from(weights)
end

---@param types cards.PlayerTypes
---@param ids string[] of the cards
---@return Metric[]
function metrics.declare(types, ids)
  return lists.join(
    lists.map(OWN, function(metric) return lists.merge(metric) end),
    lists.map(lists.keys(types), function(name) return { name = name, caveat = PROXY } end),
    lists.map(ids, function(id) return { name = "played." .. id, min = 0, on_request = true } end)
  )
end

return metrics

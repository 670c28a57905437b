-- The named players of a level curve, side by side.
local kit = require "sandbox.kit"

local Frame, lists = kit.Frame, kit.lists

local players = {}

local METRICS = {
  "flowCount",
  "boredCount",
  "anxiousCount",
  "flowPermille",
  "unintendedCount",
  "longestUnintendedRun",
}

---@class flow.Player
---@field name string
---@field model FlowModel
---@field is_named boolean

---In order of name. Where the settings name none, the working point is the one player.
---@param model FlowModel
---@return flow.Player[]
function players.of(model)
  local named = lists.map(
    lists.keys(model.settings.players or {}),
    function(name) return { name = name, model = model:player(name), is_named = true } end
  )
  return #named > 0 and named or { { name = "default", model = model, is_named = false } }
end

---@param model FlowModel
---@return Frame
function players.compare(model)
  local by_name = {}
  local rows = lists.map(players.of(model), function(player)
    by_name[player.name] = player.model
    return lists.merge(player.model:run({ metrics = METRICS }).summary, { player = player.name })
  end)
  return Frame.from_rows(lists.join({ "player" }, METRICS), rows, {
    summary = { levelCount = #model.definition.data.difficulties },
    note = model.definition.caveat,
    plot = function(...)
      return require "sandbox.kernels.flow.pictures.players"(model, by_name, ...)
    end,
  })
end

return players

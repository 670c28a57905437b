-- What each card is worth: a heatmap of the win rate lost without it, against each enemy.
local kit = require "sandbox.kit"

local text = kit.text

---@param frame Frame
---@param options { title: string? }
---@return Picture
return function(frame, options)
  local most = frame:sort("delta")[1]
  local finding = most.delta < 0
    and ("Without %s the win rate falls most: from %s to %s against %s"):format(
      most.card,
      text.percent(most.base),
      text.percent(most.result),
      most.against
    )
  return frame:heatmap {
    title = options.title or finding or "No card is missed when it may not be played",
    subtitle = "The card is still drawn but may not be played. The best strategy meets each enemy.",
    x = "against",
    y = "card",
    y_label = "card that may not be played",
    value = "delta",
    value_label = "change in the win rate",
    signed = true,
    format = "percent",
  }
end

-- The balance bands: a panel for each currency, session by session.
local kit = require "sandbox.kit"

local lists, plots, text = kit.lists, kit.plots, kit.text

local MOST_PANELS = 12

---@param frame Frame
---@param options { title: string? }
---@return Picture
return function(frame, options)
  local currencies = plots.distinct(frame, "currency")
  local shown, remark = plots.choose_drawn(currencies, MOST_PANELS, "currencies")
  local holdings = {}
  local panels = lists.map(shown, function(id)
    local rows = frame:where { currency = id }
    holdings[#holdings + 1] = text.count(rows[#rows].p50) .. " " .. id
    local layers = plots.percentiles(rows, "session", "players")
    return { y = { label = id, zero = true }, height = 150, layers = layers }
  end)
  return plots.draw(frame, options, {
    title = ("After %s the %s holds %s"):format(
      text.count(frame[#frame].session, "session"),
      frame.summary.method == "sampled" and "median player" or "player",
      text.list(lists.first(holdings, 3))
    ),
    subtitle = "The balance at the end of each session",
    x = "session",
    columns = #shown > 4 and 2 or 1,
    panels = panels,
  }, remark)
end

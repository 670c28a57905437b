-- The balance bands: a panel for each currency, session by session.
local common = require "sandbox.experiments.plots.common"
local lists = require "sandbox.lists"
local picture = require "sandbox.picture"
local text = require "sandbox.text"

local MOST_PANELS = 12

---@param currency string
---@param rows Frame
---@return table
local function panel(currency, rows)
  local x, is_sampled = rows:column "session", rows.summary.method == "sampled"
  local line = { kind = "line", x = x, y = rows:column "p50", colour = "ink" }
  local layers = { line }
  if is_sampled then
    line.name = "median player"
    local band = { kind = "band", x = x, colour = "main", name = "9 players in 10" }
    band.low, band.high = rows:column "p5", rows:column "p95"
    layers = { band, line }
  end
  return { y = { label = currency, zero = true }, height = 150, layers = layers }
end

---@param frame Frame
---@param options { title: string? }
---@return Picture
return function(frame, options)
  local currencies = common.distinct(frame, "currency")
  local shown = lists.first(currencies, MOST_PANELS)
  local parts = lists.map(shown, function(id) return frame:where { currency = id } end)
  local holdings = lists.map(
    parts,
    function(rows, index) return text.count(rows[#rows].p50) .. " " .. shown[index] end
  )
  local left_out = ("  ·  only %d of %d currencies are drawn"):format(#shown, #currencies)
  return picture.new {
    title = options.title or ("After %s the %s holds %s"):format(
      text.count(frame[#frame].session, "session"),
      frame.summary.method == "sampled" and "median player" or "player",
      text.list(holdings, 4)
    ),
    subtitle = "The balance at the end of each session",
    note = common.note(frame) .. (#shown < #currencies and left_out or ""),
    x = "session",
    columns = #shown > 4 and 2 or 1,
    panels = lists.map(parts, function(rows, index) return panel(shown[index], rows) end),
  }
end

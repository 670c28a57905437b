-- The pictures of a funnel of gates or of conditions, and its form for the screen.
local kit = require "sandbox.kit"
local spots = require "sandbox.kernels.story.spots"

local Frame, common, lists, null, text = kit.Frame, kit.plots, kit.lists, kit.null, kit.text

local funnels = {}

local MOST_ROWS, WIDEST = 30, 28

---How many of those who come to a gate find it shut.
---@param row table
---@return number
local function narrowness(row) return row.visited > 0 and 1 - row.open / row.visited or -1 end

---@class story.FunnelWords
---@field noun string
---@field rates string[]
---@field missing string why a row may have no `taken`
---@field spot fun(row: table): story.Spot
---@field test fun(row: table): string

local RATES = {
  hit = "Hit: the value passes the threshold at some time.",
  visited = "Visited: the play comes to it.",
  open = "Open: it may go through.",
  taken = "Taken: it does.",
}

---@param row table
---@param words story.FunnelWords
---@return string
local function funnel_title(row, words)
  if row.visited == 0 then return "No play comes to any " .. words.noun end
  if row.open >= row.visited then
    return ("No %s turns away a play that comes to it"):format(words.noun)
  end
  local who = row.open > 0 and text.percent(row.open / row.visited) or "none"
  return ("The narrowest %s is %s: open to %s of those who come to it"):format(
    words.noun,
    spots.spell(words.spot(row)),
    who
  )
end

---@param frame Frame
---@param options table
---@param words story.FunnelWords
---@return Picture
local function draw_funnel(frame, options, words)
  local all = lists.join(frame --[[@as table]])
  local rows, remark =
    common.choose_drawn(all, MOST_ROWS, words.noun .. "s", narrowness, "the narrowest")
  local cells = { kind = "cells", x = {}, y = {}, value = {}, min = 0, max = 1, format = "percent" }
  cells.value_label, cells.missing_label = "share of plays", words.missing
  for position, row in ipairs(rows) do
    for _, rate in ipairs(words.rates) do
      table.insert(cells.x, rate)
      table.insert(cells.y, position)
      table.insert(cells.value, row[rate] or null)
    end
  end
  local axis, width =
    spots.axis(words.noun, lists.map(rows, words.spot), lists.map(rows, words.test))
  return common.draw(frame, options, {
    title = funnel_title(lists.best(rows, narrowness), words),
    subtitle = table.concat(lists.map(words.rates, function(rate) return RATES[rate] end), " "),
    x = "rate",
    y = axis,
    width = width,
    height = 20 + 26 * #rows,
    layers = { cells },
  }, remark)
end

---@param frame Frame
---@param options table
---@param spot_of fun(name: string): story.Spot
---@return Picture
function funnels.plot_gates(frame, options, spot_of)
  return draw_funnel(frame, options, {
    noun = "gate",
    rates = { "hit", "visited", "open", "taken" },
    missing = "the gate guards text",
    spot = function(row) return spot_of(row.site) end,
    test = function(it) return ("%s %s %s"):format(it.var, it.op or ">=", text.number(it.n)) end,
  })
end

---@type Plot
function funnels.plot_conditions(frame, options)
  return draw_funnel(frame, options, {
    noun = "condition",
    rates = { "visited", "open", "taken" },
    missing = "it is no choice",
    spot = function(row) return row end,
    test = function(row) return row.test end,
  })
end

---For the screen, so without the intervals, and with only one name for each row.
---@param funnel Frame
---@param most integer
---@return Frame
function funnels.narrowest(funnel, most)
  local is_conditions = lists.index_of(funnel:names(), "test") ~= nil
  local rows = lists.map(
    lists.foremost(lists.join(funnel --[[@as table[] ]]), most, narrowness),
    function(row)
      return lists.merge(row, {
        test = row.test and text.clip(row.test, WIDEST),
        text = row.text and text.clip(row.text, WIDEST),
      })
    end
  )
  local names = lists.filter(funnel:names(), function(name)
    local is_extra = name == (is_conditions and "site" or "text") or name == "file"
    return not (is_extra or name:find "Low$" or name:find "High$")
  end)
  local remark = ("the %d narrowest of %s"):format(
    #rows,
    text.count(#funnel, is_conditions and "condition" or "gate")
  )
  return Frame.from_rows(names, rows, { note = #rows < #funnel and remark or nil })
end

return funnels

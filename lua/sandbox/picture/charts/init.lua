-- Pictures, as the methods that every frame gains. Each chart is loaded on first use.
local fail = require "sandbox.base.fail"

---@class Frame
local Frame = {}

---The picture that suits the experiment that made this frame.
---@param options? { title: string?, metric: string? } `metric` picks one of several
---@return Picture
---@usage curve:trace():plot():save "band.png"
function Frame:plot(options)
  fail.check_self(self, "plot")
  options = fail.check_options(options, { "title", "metric" })
  local about = self:about()
  if not about.plot then
    fail.call "this frame has no picture of its own; use :lines, :bars, :heatmap or :histogram"
  end
  if #self == 0 and not about.plots_empty then
    fail.call "there is nothing to draw: the frame has no rows"
  end
  return about.plot(self, options)
end

---Draws `:plot()` in the terminal.
---@param options? { title: string?, metric: string? }
---@usage curve:trace():show()
function Frame:show(options) Frame.plot(self, options):show() end

---@param kind string
---@param frame Frame
---@param options table?
---@return Picture
local function chart(kind, frame, options)
  fail.check_self(frame, kind)
  return require("sandbox.picture.charts." .. kind)(frame, options)
end

---A line chart.
---@param options? table `x`, `y`, `by`, `low`, `high`, `title` and more: see docs/pictures.md
---@return Picture
---@usage curve:trace():lines { x = "index", y = { "difficulty", "ability" } }
function Frame:lines(options) return chart("lines", self, options) end

---A bar chart.
---@param options? table `x`, `y`, `by`, `low`, `high`, `title` and more: see docs/pictures.md
---@return Picture
---@usage curve:trace():group("zone"):bars { x = "zone", y = "count" }
function Frame:bars(options) return chart("bars", self, options) end

---A point for each row.
---@param options? table `x`, `y`, `by`, `label`, `title` and more: see docs/pictures.md
---@return Picture
---@usage curve:trace():scatter { x = "ability", y = "difficulty", by = "zone" }
function Frame:scatter(options) return chart("scatter", self, options) end

---A grid of cells, coloured by value.
---@param options? table `x`, `y`, `value`, `signed`, `title` and more: see docs/pictures.md
---@return Picture
---@usage curve:sweep({ lag = { 2, 4 }, flowBand = { 5, 10 } }):heatmap { value = "flowCount" }
function Frame:heatmap(options) return chart("heatmap", self, options) end

---How often each value of a column occurs.
---@param options? table `x`, `bins`, `weight`, `title` and more: see docs/pictures.md
---@return Picture
---@usage curve:trace():histogram { x = "gap" }
function Frame:histogram(options) return chart("histogram", self, options) end

return Frame

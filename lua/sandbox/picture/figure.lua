-- Turns a description into a figure: checked, copied, with its axes settled and its colours chosen.
-- A figure knows nothing of the medium; page/ and terminal/ each lay one out.
local Axis = require "sandbox.picture.axis"
local fail = require "sandbox.base.fail"
local layer = require "sandbox.picture.layer"
local palette = require "sandbox.picture.palette"
local wording = require "sandbox.picture.wording"

local figure = {}

---@class picture.Panel
---@field title? string
---@field x picture.Axis
---@field y picture.Axis
---@field layers picture.Layer[]
---@field height? integer
---@field equal? boolean
---@field heat? picture.Heat the colour scale of its cells
---@field hides_x? boolean the panel below labels their shared axis
---@field hides_y? boolean the panel to the left does

---@class picture.Entry
---@field name string
---@field layers picture.Layer[]

---@class picture.Figure
---@field title string
---@field subtitle? string
---@field note? string
---@field width integer
---@field columns integer
---@field panels picture.Panel[]
---@field legend picture.Entry[]

local MOST_PANELS = 24
local LEAST_PANEL_WIDTH = 200

local PANEL =
  { title = "text", x = "any", y = "any", layers = "table", height = "number", equal = "boolean" }

local FIGURE =
  { subtitle = "text", note = "text", width = "number", columns = "number", panels = "table" }
for name, wanted in pairs(PANEL) do
  FIGURE[name] = wanted
end

---@param description any
---@param defaults table the figure's options; its axes are shared by panels that have none
---@param place string
---@return picture.Panel
local function read_panel(description, defaults, place)
  local panel = wording.read(description, PANEL, place)
  for _, name in ipairs { "x", "y" } do
    panel[name] = not panel[name] and defaults[name] or Axis.new(panel[name], place .. "." .. name)
  end
  local height = panel.height or defaults.height
  panel.height = height and fail.check_whole(place .. ".height", height, 40, 2000)
  panel.equal = panel.equal or defaults.equal
  if not (panel.layers and panel.layers[1]) then
    fail.call('%s: needs a list of layers, such as { { kind = "line", y = { 3, 5 } } }', place)
  end
  local descriptions = panel.layers
  panel.layers = {}
  for index, each in ipairs(descriptions) do
    panel.layers[index] = layer.read(each, panel, ("%s.layers[%d]"):format(place, index))
  end
  return panel
end

---@param read table
---@return picture.Panel[]
local function read_panels(read)
  read.x = read.x and Axis.new(read.x, "picture.x")
  read.y = read.y and Axis.new(read.y, "picture.y")
  if not read.panels then
    return { read_panel({ layers = read.layers }, read, "picture") }
  elseif read.layers then
    fail.call "picture: give layers or panels, not both"
  elseif #read.panels < 1 or #read.panels > MOST_PANELS then
    fail.call("picture.panels: expected 1 to %d panels, got %d", MOST_PANELS, #read.panels)
  end
  local panels = {}
  for index, each in ipairs(read.panels) do
    panels[index] = read_panel(each, read, ("picture.panels[%d]"):format(index))
  end
  return panels
end

---@param panels picture.Panel[]
---@param columns integer
local function settle(panels, columns)
  for index, panel in ipairs(panels) do
    for _, axis in ipairs { panel.x, panel.y } do
      if not axis.low then axis:settle() end
    end
    local below, before = panels[index + columns], (index - 1) % columns > 0 and panels[index - 1]
    panel.hides_x = below and below.x == panel.x
    panel.hides_y = before and before.y == panel.y
    for _, each in ipairs(panel.layers) do
      if each.kind.prepare then each.kind.prepare(each, panel) end
    end
  end
end

---Layers of one name make one entry. So do all those that have no name, though it is not listed.
---@param panels picture.Panel[]
---@return picture.Entry[]
local function gather_series(panels)
  local series, by_name = {}, {}
  for _, panel in ipairs(panels) do
    for _, each in ipairs(panel.layers) do
      local name = each.name or ""
      if not by_name[name] then
        by_name[name] = { name = name, layers = {} }
        series[#series + 1] = by_name[name]
      end
      table.insert(by_name[name].layers, each)
    end
  end
  return series
end

---@param series picture.Entry[]
---@return integer[] colours those of the palette that no layer asked for
local function free_colours(series)
  local taken, free = {}, {}
  for _, entry in ipairs(series) do
    for _, each in ipairs(entry.layers) do
      taken[each.colour or false] = true
    end
  end
  for _, colour in ipairs(palette.series) do
    free[#free + 1] = not taken[colour] and colour or nil
  end
  return free[1] and free or palette.series
end

---@param series picture.Entry[]
local function choose_colours(series)
  local free, used = free_colours(series), 0
  for _, entry in ipairs(series) do
    local colour
    for _, each in ipairs(entry.layers) do
      if not each.colour and not colour then
        colour, used = free[used % #free + 1], used + 1
      end
      each.colour = each.colour or colour
    end
  end
end

---Numbers the series that only colour would tell apart, for a medium that has none.
---@param series picture.Entry[]
local function number_lookalikes(series)
  local counts = {}
  for _, entry in ipairs(series) do
    local own = {}
    for _, each in ipairs(entry.layers) do
      local look = each.kind_name .. (each.dashed and " dashed" or "")
      own[look] = own[look] or (counts[look] or 0) + 1
      each.ordinal, counts[look] = own[look], own[look]
    end
  end
end

---@param description picture.Description
---@return picture.Figure
function figure.read(description)
  local read = wording.read(description, FIGURE, "picture")
  if not read.title then fail.call "picture: needs a title that says what it shows" end
  read.panels = read_panels(read)
  read.columns =
    math.min(fail.check_whole("picture.columns", read.columns or 1, 1, 6), #read.panels)
  local least_width = math.max(400, read.columns * LEAST_PANEL_WIDTH)
  local width = read.width or math.max(800, read.columns * 260)
  read.width = fail.check_whole("picture.width", width, least_width, 4000)
  settle(read.panels, read.columns)
  local series = gather_series(read.panels)
  choose_colours(series)
  number_lookalikes(series)
  read.legend = {}
  for _, entry in ipairs(series) do
    read.legend[#read.legend + 1] = entry.name ~= "" and entry or nil
  end
  return read
end

return figure

-- Pictures. A description is plain data; docs/pictures.md lists everything that it may hold.
local fail = require "sandbox.base.fail"
local figure = require "sandbox.picture.figure"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local output = require "sandbox.run.output"
local text = require "sandbox.base.text"

---Pictures of your own design, for what no frame draws by itself.
---@class Pictures
local picture = {}

---@class picture.PanelDescription
---@field title? string
---@field x? picture.AxisDescription|string
---@field y? picture.AxisDescription|string
---@field layers? table[] drawn in order, the first at the back
---@field height? integer of the plot, in pixels
---@field equal? boolean a unit is as long on x as on y

---One panel, or several that share its axes wherever they have none of their own.
---@class picture.Description: picture.PanelDescription
---@field title string the finding
---@field subtitle? string
---@field note? string
---@field panels? picture.PanelDescription[]
---@field columns? integer panels side by side
---@field width? integer in pixels

---A chart, to save as SVG, PNG or PDF, or to show in the terminal.
---@class Picture
---@field title string
---@field package _figure picture.Figure
---@field package _scene? picture.Scene
local Picture = {}

local meta = { __name = "picture", __methods = Picture, __index = Picture }

---A picture of your own design, made of layers. "Pictures" in the manual lists them.
---@param description picture.Description
---@return Picture
---@usage sandbox.picture.new { title = "Gold rises", layers = { { kind = "line", y = { 1, 4 } } } }
function picture.new(description)
  local read = figure.read(description)
  return setmetatable({ title = read.title, _figure = read }, meta)
end

---The page, laid out on first use, since that is what loads the fonts.
---@return picture.Scene
---@internal
function Picture:scene()
  if not self._scene then
    self._scene = require("sandbox.picture.page").lay_out(self._figure)
    local undrawable = self._scene.undrawable
    if undrawable then
      log.warn("no installed font can draw all of %s; boxes stand in", text.describe(undrawable))
    end
  end
  return self._scene
end

---@type table<string, fun(self: Picture): string>
local formats = {}
for _, format in ipairs { "svg", "png", "pdf" } do
  formats[format] = function(self) return self:scene():render(format, self.title) end
end

---Saves the picture under `--out`, as SVG, PNG or PDF according to each name.
---@param ... string
---@usage curve:trace():plot():save("band.svg", "band.png")
function Picture:save(...)
  fail.check_self(self, "save")
  output.save(self, { ... }, formats)
end

---The same picture on a page of another width, such as a phone's, with its panels stacked.
---@param width integer in pixels, 400 at least
---@return Picture
---@internal
function Picture:narrowed(width)
  local narrow = lists.merge(self._figure, { width = width, columns = 1 })
  return setmetatable({ title = self.title, _figure = narrow }, meta)
end

---@param value any
---@return boolean
---@internal
function picture.is_picture(value) return getmetatable(value) == meta end

---The picture as an `<svg>` element, which can stand beside others in a web page.
---@return string
---@usage local html = "<figure>" .. curve:trace():plot():svg() .. "</figure>"
function Picture:svg()
  fail.check_self(self, "svg")
  return (formats.svg(self):gsub("^<%?xml.-%?>%s*", ""))
end

---The picture as lines of text, for a terminal of the given size or else for this one.
---@param screen? { columns: integer?, rows: integer?, colour: boolean? }
---@return string
---@internal
function Picture:text(screen)
  local terminal = require "sandbox.run.terminal"
  local columns, rows = terminal.size()
  screen = lists.merge({ columns = columns, rows = rows, colour = terminal.has_colour() }, screen)
  return require("sandbox.picture.terminal").render(self._figure, screen)
end

---Draws the picture in the terminal.
---@usage curve:trace():plot():show()
function Picture:show()
  fail.check_self(self, "show")
  print(self:text())
end

---@param self Picture
function meta.__tostring(self)
  return ('picture "%s": use :show() or :save "name.png"'):format(self.title)
end

return picture

-- The arena from above: a route at some moments, among the hazards that show then.
local Study = require "sandbox.kernels.dodge.study"
local kit = require "sandbox.kit"
local native = require "sandbox.native.dodge"
local words = require "sandbox.kernels.dodge.words"

local Frame, lists, plots, text = kit.Frame, kit.lists, kit.plots, kit.text

local maps = {}

local MOST_MOMENTS = 24
local AROUND_TICKS = 60 -- of the route, to each side of a moment
local SUBTITLE = "The route is drawn up to a second before and after, "
  .. "so it may cross where a hazard is only now."
local ROUTE = { kind = "line", colour = "main", name = "route" }
local PLAYER = { kind = "points", colour = "ink", name = "player" }
local GAP = { kind = "circles", radius = { 1.2 }, colour = "main", name = "tight gap" }

---@param study dodge.Study
---@param shown dodge.Event[]
---@param look table
---@return table[]
local function hazard_layers(study, shown, look)
  local boxes = { kind = "rectangles", left = {}, right = {}, bottom = {}, top = {} }
  local circles = { kind = "circles", x = {}, y = {}, radius = {} }
  for _, at in ipairs(shown) do
    local hazard = study.hazards[at.entry]
    if hazard.width + hazard.height > 0 then
      table.insert(boxes.left, at.x - hazard.width / 2)
      table.insert(boxes.right, at.x + hazard.width / 2)
      table.insert(boxes.bottom, at.y - hazard.height / 2)
      table.insert(boxes.top, at.y + hazard.height / 2)
    else
      table.insert(circles.x, at.x)
      table.insert(circles.y, at.y)
      table.insert(circles.radius, hazard.radius)
    end
  end
  local drawn = lists.filter(
    { boxes, circles },
    function(layer) return #(layer.x or layer.left) > 0 end
  )
  return lists.map(drawn, function(layer) return lists.merge(layer, look) end)
end

---@param rows Frame
---@param look table
---@return table?
local function marks(rows, look)
  if #rows == 0 then return nil end
  return lists.merge({ kind = "points", x = rows:column "x", y = rows:column "y" }, look)
end

---@param route Frame
---@return table[]
local function route_layers(route)
  local layers = {}
  layers[#layers + 1] = marks(route, ROUTE)
  layers[#layers + 1] = marks(
    route:where(function(row) return row.dash > 0 end),
    { marker = "triangle", colour = "main", name = "dash" }
  )
  layers[#layers + 1] =
    marks(route:where { hit = true }, { marker = "cross", colour = "ink", name = "hit" })
  return layers
end

---A gap is shown with the widest route through it, and a ring: the player's dot would hide it.
---@param study dodge.Study
---@param route Frame
---@param moment dodge.Moment
---@return table[]
local function player_layers(study, route, moment)
  local tick, gaps = moment.tick, study:survey().gaps or {}
  if moment.reason == "gap" then
    local gap = assert(lists.find(gaps, function(one) return one.tick == tick end))
    local path = Frame.from_columns({ "x", "y" }, { gap.path_x, gap.path_y })
    return { marks(path, ROUTE), lists.merge(GAP, { x = { gap.x }, y = { gap.y } }) }
  end
  local around = route:where(function(row) return math.abs(row.tick - tick) <= AROUND_TICKS end)
  local now = around:where { tick = tick }
  local is_hit = #now:where { hit = true } > 0 -- the player's dot would hide the cross
  return lists.join(route_layers(around), { not is_hit and marks(now:head(1), PLAYER) or nil })
end

---@param moment dodge.Moment
---@return string
local function caption(moment)
  if moment.reason == "hit" then return "a hit, with no way past on foot" end
  if moment.reason == "gap" then
    return ("a gap of %s units"):format(words.number(moment.width or 0))
  end
  return text.percent(moment.safe or 0) .. " of the arena is safe"
end

---@param study dodge.Study
---@param route Frame
---@param moment dodge.Moment
---@return table
local function panel(study, route, moment)
  local tick = moment.tick
  local shown = native.visible_hazards(study.kernel, study.point, tick)
  local live = lists.filter(shown, function(at) return at.first_tick <= tick end)
  local coming = lists.filter(shown, function(at) return at.first_tick > tick end)
  return {
    title = words.duration(tick) .. ": " .. caption(moment),
    equal = true,
    layers = lists.join(
      hazard_layers(study, coming, { colour = "muted", name = "warning" }),
      hazard_layers(study, live, { colour = "bad", solid = true, name = "hazard" }),
      player_layers(study, route, moment)
    ),
  }
end

---@param model DodgeModel
---@param description table
---@return table
local function in_arena(model, description)
  return lists.merge(description, {
    x = { label = "x", min = 0, max = model.knobs["arena.width"] },
    y = { label = "y", min = 0, max = model.knobs["arena.height"], reverse = true },
  })
end

---@param model DodgeModel
---@param moments Frame
---@param options { title: string? }
---@return Picture
function maps.moments(model, moments, options)
  local study, route, hits = Study.of(model), model:route(), moments.summary.hits
  local all = lists.join(moments --[[@as table[] ]])
  local shown, remark = plots.choose_drawn(all, MOST_MOMENTS, "moments")
  local description = {
    title = ("%s on foot, at %s"):format(
      hits == 0 and "A clean route" or "A route with " .. text.count(hits, "hit"),
      shown[1].reason and "the level's tightest moments" or text.count(#shown, "moment")
    ),
    subtitle = SUBTITLE,
    width = 900,
    columns = math.min(#shown, 2),
    panels = lists.map(shown, function(moment) return panel(study, route, moment) end),
  }
  return plots.draw(moments, options, in_arena(model, description), remark)
end

---A route by itself.
---@param model DodgeModel
---@param route Frame
---@param options { title: string? }
---@return Picture
function maps.route(model, route, options)
  local hits, from, to = #route:where { hit = true }, route[1].time, route[#route].time
  local title = ("%s from %s to %s"):format(
    text.count(hits, "hit"),
    words.time(from),
    words.time(to)
  )
  local description = { title = title, equal = true, layers = route_layers(route) }
  return plots.draw(route, options, in_arena(model, description))
end

return maps

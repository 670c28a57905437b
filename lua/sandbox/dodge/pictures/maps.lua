-- The arena from above: a route at some moments, among the hazards that show then.
local Frame = require "sandbox.frame"
local Study = require "sandbox.dodge.study"
local fail = require "sandbox.fail"
local lists = require "sandbox.lists"
local native = require "sandbox.native.dodge"
local picture = require "sandbox.picture"
local text = require "sandbox.text"
local words = require "sandbox.dodge.findings.words"

local maps = {}

local MOST_MOMENTS, TIGHTEST_SHOWN = 24, 4
local AROUND_TICKS = 60 -- of the route, to each side of a moment
local APART_TICKS = 180 -- between the tightest moments
local NOTE = "One route of many on %s. It is drawn up to a second before and after, "
  .. "so it may cross where a hazard is only now."
local ROUTE = { kind = "line", colour = "main", name = "route" }
local GAP = { kind = "circles", radius = { 1.2 }, colour = "main", name = "tight gap" }

---@class dodge.Moment
---@field tick integer
---@field caption string?
---@field gap dodge.Event?

---The route's hits, the gaps from the narrowest, then the ticks with the least safe space.
---@param study dodge.Study
---@param route Frame
---@return dodge.Moment[]
local function candidates(study, route)
  local survey, all = study:survey(), {}
  for _, hit in ipairs(route:where { hit = true }) do
    all[#all + 1] = { tick = hit.tick, caption = "a hit, with no way past on foot" }
  end
  local gaps = lists.join(survey.gaps)
  table.sort(gaps, function(a, b) return a.width < b.width end)
  for _, gap in ipairs(gaps) do
    local caption = ("a gap of %s units"):format(words.number(gap.width))
    all[#all + 1] = { tick = gap.tick, caption = caption, gap = gap }
  end
  for _, row in ipairs(survey.safe:order():list()) do
    local share = survey.safe:get(row)
    if share == 1 and #all > 0 then break end
    all[#all + 1] = { tick = row - 1, caption = text.percent(share) .. " of the arena is safe" }
  end
  return all
end

---@param study dodge.Study
---@param route Frame
---@return dodge.Moment[]
local function tightest(study, route)
  local chosen = {}
  for _, moment in ipairs(candidates(study, route)) do
    local function is_near(other) return math.abs(other.tick - moment.tick) < APART_TICKS end
    if #lists.filter(chosen, is_near) == 0 then chosen[#chosen + 1] = moment end
    if #chosen == TIGHTEST_SHOWN then break end
  end
  table.sort(chosen, function(a, b) return a.tick < b.tick end)
  return chosen
end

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
---@param route Frame
---@param moment dodge.Moment
---@return table[]
local function player_layers(route, moment)
  local gap, player = moment.gap, { kind = "points", colour = "ink", name = "player" }
  if gap and gap.path_x and gap.path_y then
    local path = Frame.from_columns({ "x", "y" }, { gap.path_x, gap.path_y })
    return { marks(path, ROUTE), lists.merge(GAP, { x = { gap.x }, y = { gap.y } }) }
  end
  local tick = moment.tick
  local around = route:where(function(row) return math.abs(row.tick - tick) <= AROUND_TICKS end)
  local now = around:where { tick = tick }
  local is_hit = #now:where { hit = true } > 0 -- the player's dot would hide the cross
  return lists.join(route_layers(around), { not is_hit and marks(now:head(1), player) or nil })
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
    title = words.duration(tick) .. (moment.caption and ": " .. moment.caption or ""),
    equal = true,
    layers = lists.join(
      hazard_layers(study, coming, { colour = "muted", name = "warning" }),
      hazard_layers(study, live, { colour = "bad", solid = true, name = "hazard" }),
      player_layers(route, moment)
    ),
  }
end

---@param model DodgeModel
---@param description table
---@return Picture
local function map(model, description)
  description.x = { label = "x", min = 0, max = model.knobs["arena.width"] }
  description.y = { label = "y", min = 0, max = model.knobs["arena.height"], reverse = true }
  return picture.new(description)
end

---@param model DodgeModel
---@param times any
---@return dodge.Moment[]
local function chosen(model, times)
  if type(times) ~= "table" or #times == 0 or #times > MOST_MOMENTS then
    fail.expected("moments", ("a list of 1 to %d times"):format(MOST_MOMENTS), times)
  end
  local duration = model.knobs.duration
  return lists.map(times, function(time)
    if type(time) ~= "number" or not (time >= 0 and time <= duration) then
      fail.expected("moments", "a time from 0 to " .. words.time(duration), time)
    end
    return { tick = math.max(math.min(words.ticks(time), words.ticks(duration) - 1), 0) }
  end)
end

---@param model DodgeModel
---@param times number[]?
---@return Picture
function maps.moments(model, times)
  local study = Study.of(model)
  local route = model:route()
  local moments = times ~= nil and chosen(model, times) or tightest(study, route)
  local hits = route.summary.hits
  return map(model, {
    title = ("%s on foot, at %s"):format(
      hits == 0 and "A clean route" or "A route with " .. text.count(hits, "hit"),
      times and text.count(#times, "moment") or "the level's tightest moments"
    ),
    note = NOTE:format(study:grid_words()),
    width = 900,
    columns = math.min(#moments, 2),
    panels = lists.map(moments, function(moment) return panel(study, route, moment) end),
  })
end

---A route by itself.
---@param model DodgeModel
---@param route Frame
---@param options { title: string? }
---@return Picture
function maps.route(model, route, options)
  local hits, from, to = #route:where { hit = true }, route[1].time, route[#route].time
  return map(model, {
    title = options.title
      or ("%s from %s to %s"):format(text.count(hits, "hit"), words.time(from), words.time(to)),
    equal = true,
    layers = route_layers(route),
  })
end

return maps

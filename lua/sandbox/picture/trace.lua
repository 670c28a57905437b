-- Cuts a series into unbroken runs of pixels, and thins each to what the pixels can show. Every
-- extreme is kept, so the drawing looks the same and its size no longer grows with the data.
local trace = {}

---Gives a layer that has no x the positions 1, 2, 3, ...
---@param layer picture.Layer
function trace.number_off(layer)
  if not layer.x then
    layer.x = {}
    for index = 1, layer.count do
      layer.x[index] = index
    end
  end
end

---@param layer picture.Layer
---@param pen picture.Pen
---@param upper (number?)[]
---@param lower (number?)[] the same list, for a line
---@return { x: number[], upper: number[], lower: number[] }[]
function trace.runs(layer, pen, upper, lower)
  local runs, is_broken = {}, true
  local function add(x, index)
    local run = runs[#runs]
    local at = #run.x + 1
    run.x[at], run.upper[at], run.lower[at] = x, pen.y(upper[index]), pen.y(lower[index])
  end
  for index = 1, layer.count do
    if layer.x[index] and upper[index] and lower[index] then
      local x = pen.x(layer.x[index])
      if is_broken then
        runs[#runs + 1], is_broken = { x = {}, upper = {}, lower = {} }, false
      elseif layer.steps then
        add(x, index - 1)
      end
      add(x, index)
    else
      is_broken = true
    end
  end
  return runs
end

---The last index of the stretch from `first` that stays in one column of pixels.
---@param xs number[]
---@param first integer
---@return integer
local function column_end(xs, first)
  local column, last = xs[first] // 1, first
  while xs[last + 1] and xs[last + 1] // 1 == column do
    last = last + 1
  end
  return last
end

---@param values number[]
---@param first integer
---@param last integer
---@return integer least, integer greatest
local function extremes(values, first, last)
  local least, greatest = first, first
  for index = first + 1, last do
    least = values[index] < values[least] and index or least
    greatest = values[index] > values[greatest] and index or greatest
  end
  return least, greatest
end

---Of each column of pixels, keeps the first, highest, lowest and last points.
---@param xs number[]
---@param ys number[]
---@return number[] path x, y, x, y, ...
function trace.path(xs, ys)
  local path, first, kept = {}, 1, 0
  local function keep(index)
    if index > kept then
      path[#path + 1], path[#path + 2], kept = xs[index], ys[index], index
    end
  end
  while xs[first] do
    local last = column_end(xs, first)
    local least, greatest = extremes(ys, first, last)
    keep(first)
    keep(math.min(least, greatest))
    keep(math.max(least, greatest))
    keep(last)
    first = last + 1
  end
  return path
end

---Of each column of pixels, keeps the widest reach of a band.
---@param run { x: number[], upper: number[], lower: number[] }
---@return { x: number, top: number, bottom: number }[]
function trace.ribbon(run)
  local ribbon, first = {}, 1
  while run.x[first] do
    local last = column_end(run.x, first)
    last = last - first < 2 and first or last -- Two points in a column are the riser of a step.
    local top, bottom = math.huge, -math.huge
    for index = first, last do
      top = math.min(top, run.upper[index], run.lower[index])
      bottom = math.max(bottom, run.upper[index], run.lower[index])
    end
    ribbon[#ribbon + 1] = { x = run.x[first], top = top, bottom = bottom }
    first = last + 1
  end
  return ribbon
end

---Merges upright or level strokes that fall on one pixel, keeping their whole reach.
---@param strokes table[]
---@param from string the field that holds one end
---@param to string and the other
---@return picture.Whisker[]
function trace.merged(strokes, from, to)
  local kept, by_pixel = {}, {}
  for _, stroke in ipairs(strokes) do
    local near, far = math.min(stroke[from], stroke[to]), math.max(stroke[from], stroke[to])
    local same = by_pixel[stroke.at // 1]
    if same and near <= same.to and far >= same.from then
      same.from, same.to = math.min(same.from, near), math.max(same.to, far)
    else
      kept[#kept + 1] = { at = stroke.at, from = near, to = far }
      by_pixel[stroke.at // 1] = kept[#kept]
    end
  end
  return kept
end

---Calls `visit` along a path, at most `stride` apart on either axis.
---@param path number[]
---@param stride number
---@param visit fun(x: number, y: number)
function trace.walk(path, stride, visit)
  for index = 3, #path, 2 do
    local x, y = path[index - 2], path[index - 1]
    local dx, dy = path[index] - x, path[index + 1] - y
    local steps = math.max(math.abs(dx), math.abs(dy)) // stride + 1
    for step = 0, steps do
      visit(x + dx * step / steps, y + dy * step / steps)
    end
  end
end

return trace

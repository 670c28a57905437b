-- A level table as a file that the loader reads back: the source, with the model's difficulties.
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.flow.knobs"

local Frame, json, knob, lists = kit.Frame, kit.json, kit.knob, kit.lists

local frame_formats = kit.formats.by_extension

---The difficulties in the source's units.
---@param model FlowModel
---@return number[]
local function unscaled(model)
  local difficulties, scale =
    knobs.difficulties(model.point):list(), model.definition.data.origin.scale
  if not scale then return difficulties end
  return lists.map(difficulties, function(value) return knob.tidy(value / scale) end)
end

---Every column of the source, under its own heading where that is one of a kind.
---@param model FlowModel
---@return Frame
local function whole_table(model)
  local curve, difficulties = model.definition.data, unscaled(model)
  local frame = curve.table:derive("difficulty", function(_, index) return difficulties[index] end)
  local headings, columns, taken = {}, {}, {}
  for position, name in ipairs(frame:names()) do
    local heading = curve.origin.headings[name] or name
    headings[position] = taken[heading] and name or heading
    columns[position], taken[headings[position]] = frame:raw(name), true
  end
  return Frame.from_columns(headings, columns)
end

---A source in JSON is edited as it stands, since a frame cannot hold what is nested in it.
---@param model FlowModel
---@return table
local function document(model)
  local curve = model.definition.data
  local source = curve.document
  if not source then
    local frame, headings = whole_table(model), curve.origin.headings
    -- JSON keeps no order of columns, so names that were found by their place need a heading.
    if curve.labels and not (headings.id or headings.name) then
      frame = frame:derive("id", function(_, index) return curve.labels[index] end)
    end
    return {
      version = 1,
      levels = lists.join(frame --[[@as table[] ]]),
    }
  end
  local key, difficulties = source.levels and "levels" or source.rows and "rows", unscaled(model)
  local edited = lists.map(key and source[key] or source, function(level, index)
    if type(level) ~= "table" then return difficulties[index] end
    return lists.merge(level, { [curve.origin.headings.difficulty] = difficulties[index] })
  end)
  return key and lists.merge(source, { [key] = edited }) or edited
end

---The source's own text with only its difficulties replaced, since decoding loses what a game may
---care for, such as `{}` against `[]`. Nil unless it holds just the difficulties that were read.
---@param model FlowModel
---@return string?
local function edited_text(model)
  local curve = model.definition.data
  local heading = curve.document and curve.origin.headings.difficulty
  if not heading then return nil end
  local levels = curve.document.levels or curve.document.rows or curve.document
  local difficulties, count, is_same = unscaled(model), 0, true
  local field = '("' .. heading:gsub("%p", "%%%0") .. '"%s*:%s*)([-+.%deE]+)'
  local edited = curve.json:gsub(field, function(key, old)
    count = count + 1
    is_same = is_same and type(levels[count]) == "table" and levels[count][heading] == tonumber(old)
    return is_same
        and difficulties[count] ~= tonumber(old)
        and key .. json.scalar(difficulties[count])
      or nil
  end)
  return is_same and count == #levels and edited or nil
end

---@type table<string, fun(model: FlowModel): Content>
return {
  csv = function(model) return frame_formats.csv(whole_table(model)) end,
  json = function(model) return edited_text(model) or json.encode(document(model)) .. "\n" end,
}

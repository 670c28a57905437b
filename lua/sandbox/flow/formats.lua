-- A level table as a file that the loader reads back: the source, with the model's difficulties.
local Frame = require "sandbox.frame"
local json = require "sandbox.json"
local knob = require "sandbox.model.knob"
local knobs = require "sandbox.flow.knobs"
local lists = require "sandbox.lists"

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
  local headings, columns = {}, {}
  for position, name in ipairs(frame:names()) do
    local heading = curve.origin.headings[name] or name
    headings[position] = lists.index_of(headings, heading) and name or heading
    columns[position] = frame:raw(name)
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
    return {
      version = 1,
      levels = lists.map(whole_table(model) --[[@as table[] ]], function(row) return row end),
    }
  end
  local key, difficulties = source.levels and "levels" or source.rows and "rows", unscaled(model)
  local edited = lists.map(key and source[key] or source, function(level, index)
    if type(level) ~= "table" then return difficulties[index] end
    return lists.merge(level, { [curve.origin.headings.difficulty] = difficulties[index] })
  end)
  return key and lists.merge(source, { [key] = edited }) or edited
end

---@type table<string, fun(model: FlowModel): Content>
return {
  csv = function(model) return require("sandbox.frame.formats").csv(whole_table(model)) end,
  json = function(model) return json.encode(document(model)) .. "\n" end,
}

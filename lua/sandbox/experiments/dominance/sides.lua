-- The two sides of a payoff matrix: the options, and the situations that they meet.
local Frame = require "sandbox.frame"
local fail = require "sandbox.base.fail"
local knob = require "sandbox.model.knob"
local fold = require("sandbox.input.cells").fold
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"

local sides = {}

local MOST_OPTIONS, MOST_SITUATIONS = 100, 10000

---@class dominance.Side
---@field labels any[] a knob's values, or the situations' names
---@field changes table<string, any>[] for each, what to give `with`
---@field knob Knob? if one knob is all that varies

---@param option string for messages
---@param labels any[]
local function refuse_repeats(option, labels)
  local seen = {}
  for _, label in ipairs(labels) do
    if seen[label] then fail.call("%s: %s is listed twice", option, text.describe(label)) end
    seen[label] = true
  end
end

---@param count integer
local function check_count(count)
  if count <= MOST_SITUATIONS then return end
  fail.call("against: more than the limit of %s", text.count(MOST_SITUATIONS, "situation"))
end

---@param option string
---@param found Knob
---@param values any
---@return dominance.Side
local function along(option, found, values)
  if values == nil and not found.choices then
    local example = ("%s = { %s = { 1, 2, 3 } }"):format(option, found.name)
    fail.call("%s: %s is no choice knob, so list its values, as in %s", option, found.name, example)
  end
  values = values or found.choices
  if type(values) ~= "table" or #values == 0 then
    fail.expected(option .. ": " .. found.name, "a list of at least one value", values)
  end
  if option == "against" then
    check_count(#values)
  elseif values == found.choices and #values == 1 then
    fail.call("options: %s has only one option, so there is nothing to set it against", found.name)
  elseif #values < 2 or #values > MOST_OPTIONS then
    fail.call("options: expected 2 to %d to compare, got %s", MOST_OPTIONS, text.count(#values))
  end
  local changes = lists.map(values, function(value) return { [found.name] = value } end)
  local labels = lists.map(values, function(value)
    local number = knob.encode(found, value)
    if number == nil then return "unset" end
    return knob.decode(found, number)
  end)
  refuse_repeats(option, labels)
  return { labels = labels, changes = changes, knob = found }
end

---@param changes table<string, any>
---@return string
local function describe(changes)
  local function setting(name)
    local value = changes[name]
    return name .. " " .. (type(value) == "string" and value or text.describe(value))
  end
  if next(changes) == nil then return "as designed" end
  return table.concat(lists.map(lists.keys(changes), setting), ", ")
end

---Situations that are given one by one: knobs, and perhaps a `name`.
---@param model Model
---@param rows table
---@return dominance.Side
local function listed(model, rows)
  local side = { labels = {}, changes = {} }
  for index, row in ipairs(rows) do
    if type(row) ~= "table" then
      fail.expected("against", 'a situation such as { name = "boss", hp = 90 }', row)
    end
    local changes, name = lists.merge(row), nil
    if not model.definition.knobs:find "name" then
      name, changes.name = changes.name, nil
    end
    side.labels[index], side.changes[index] = tostring(name or describe(changes)), changes
    for key, value in pairs(changes) do -- checked here, so that a refusal names the situation
      local found = model.definition.knobs:get(key)
      local place = ("against: %s: %s"):format(text.describe(name or index), key)
      knob.encode(setmetatable({ name = place }, { __index = found }), value)
    end
  end
  refuse_repeats("against", side.labels)
  return side
end

---@param value any
local function is_value(value) return type(value) == "number" or type(value) == "boolean" end

---A sheet of situations as it is typed: headings in any case, and perhaps a column of remarks.
---@param model Model
---@param sheet Frame
---@return Frame
local function match_headings(model, sheet)
  local catalogue, known, kept = model.definition.knobs, { name = "name" }, {}
  for _, name in ipairs(catalogue:names()) do
    known[fold(name)] = name
  end
  for _, heading in ipairs(sheet:names()) do
    local name = catalogue:find(heading) and heading or known[fold(heading)]
    local is_remark = not name
      and #lists.filter(sheet:column(heading), is_value) == 0
      and not text.nearest(heading, catalogue:names())
    if not is_remark then kept[#kept + 1] = { [name or heading] = heading } end
  end
  return #kept > 0 and sheet:select(table.unpack(kept)) or sheet
end

---Every combination, the last knob in name order varying fastest.
---@param model Model
---@param axes table<string, any[]>
---@return dominance.Side
local function grid(model, axes)
  local all = lists.map(
    lists.keys(axes),
    function(name) return along("against", model.definition.knobs:get(name), axes[name]) end
  )
  if #all == 1 then return all[1] end
  local changes = { {} }
  for _, axis in ipairs(all) do
    check_count(#changes * #axis.changes)
    local longer = {}
    for _, outer in ipairs(changes) do
      for _, inner in ipairs(axis.changes) do
        longer[#longer + 1] = lists.merge(outer, inner)
      end
    end
    changes = longer
  end
  return { labels = lists.map(changes, describe), changes = changes }
end

---@param model Model
---@param given any a choice knob's name, or `{ name = values }`
---@return dominance.Side
function sides.options(model, given)
  local name, values = given, nil
  if type(given) == "table" and #lists.keys(given) == 1 then
    name, values = next(given)
  end
  if type(name) ~= "string" then
    fail.expected("options", "the name of a choice knob, or { name = { values } }", given)
  end
  return along("options", model.definition.knobs:get(name), values)
end

---@param model Model
---@param given any a choice knob's name, knobs with lists of values, or a list or frame of
---situations; nil for the working point alone
---@return dominance.Side
function sides.against(model, given)
  if type(given) == "string" then return along("against", model.definition.knobs:get(given)) end
  if given == nil then return listed(model, { {} }) end
  local is_frame = Frame.is_frame(given)
  if type(given) ~= "table" or next(given) == nil or (is_frame and #given == 0) then
    fail.expected(
      "against",
      "a choice knob's name, knobs with lists of values, or situations",
      given
    )
  end
  check_count(#given)
  if is_frame then return listed(model, match_headings(model, given)) end
  return given[1] ~= nil and listed(model, given) or grid(model, given)
end

---Whether two players choose from the same options.
---@param options dominance.Side
---@param against dominance.Side
---@return boolean
function sides.is_mirror(options, against)
  local function is_shared(label) return lists.index_of(against.labels, label) end
  return against.knob ~= nil
    and against.knob.type == "choice"
    and #against.labels == #options.labels
    and #lists.filter(options.labels, is_shared) == #options.labels
end

return sides

-- States, options and places in a state, as short text.
local kit = require "sandbox.kit"

local lists, text = kit.lists, kit.text

local words = {}

local WIDTH = 80

---@param value any
---@return string
function words.line(value) return (kit.inspect(value):gsub(",\n%s*}", " }"):gsub("\n%s*", " ")) end

---@param value any
---@return string
function words.value(value) return text.clip(words.line(value), WIDTH) end

---An option that is a table goes by its `name`, if it has one.
---@param option any
---@return string|number
function words.option(option)
  if type(option) == "table" and option.name ~= nil then option = option.name end
  if type(option) == "table" then return words.line(option) end
  return type(option) == "number" and option or tostring(option)
end

---Such as `state.score[2]`.
---@param root string
---@param keys any[]
---@return string
function words.place(root, keys)
  local parts = lists.map(keys, function(key)
    if type(key) == "string" and text.is_name(key) then return "." .. key end
    return ("[%s]"):format(text.describe(key))
  end)
  return (root .. table.concat(parts)):match "^%.?(.*)"
end

---Calls `visit` with the place and value of everything in a state that is not a table.
---@param state table
---@param root string
---@param visit fun(place: string, value: any)
function words.each_field(state, root, visit)
  for key, value in pairs(state) do
    local place = words.place(root, { key })
    if type(value) == "table" then
      words.each_field(value, place, visit)
    else
      visit(place, value)
    end
  end
end

---Names what varies most among some states.
---@param states table[]
---@return string
function words.most_varied(states)
  local fields, by_name = {}, {}
  local function note(name, value)
    if not by_name[name] then
      by_name[name] = { name = name, values = {}, count = 0 }
      fields[#fields + 1] = by_name[name]
    end
    local field, spelt = by_name[name], kit.inspect(value)
    field.count, field.values[spelt] = field.count + (field.values[spelt] and 0 or 1), true
  end
  for _, state in ipairs(states) do
    for key, value in pairs(state) do
      if type(key) == "string" then note(words.place("state", { key }), value) end
    end
    if #state > 0 then note("the list in the state", lists.join(state)) end
  end
  return #fields > 0 and lists.best(fields, function(field) return field.count end).name or "state"
end

---A frame in which a column that mixes numbers, text and booleans is text.
---@param names string[]
---@param rows table[]
---@param about About
---@return Frame
function words.frame(names, rows, about)
  for _, name in ipairs(names) do
    local filled = lists.filter(rows, function(row) return row[name] ~= nil end)
    local is_mixed = #lists.group(filled, function(row) return type(row[name]) end) > 1
    for _, row in ipairs(is_mixed and filled or {}) do
      row[name] = tostring(row[name])
    end
  end
  return kit.Frame.from_rows(names, rows, about)
end

return words

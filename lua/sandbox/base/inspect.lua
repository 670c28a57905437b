-- Any value as text: a table with its keys in order, on one line where that fits.
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local text = require "sandbox.base.text"

local WIDTH, MOST_ITEMS, MOST_DEPTH = 80, 100, 8

---@param value any
---@return string
local function scalar(value)
  if value == null then return "null" end
  if type(value) == "string" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  if type(value) == "function" then return "<function>" end
  return tostring(value)
end

---@param items string[]
---@param indent string
---@param is_list boolean
---@return string
local function enclose(items, indent, is_list)
  local line = "{ " .. table.concat(items, ", ") .. " }"
  if #items == 0 then return "{}" end
  if #indent + text.width(line) <= WIDTH and not line:find "\n" then return line end
  local lines = {}
  for _, item in ipairs(items) do
    local joined = is_list
      and lines[1]
      and not line:find "{.*{"
      and lines[#lines] .. " " .. item .. ","
    if joined and text.width(joined) <= WIDTH then
      lines[#lines] = joined
    else
      lines[#lines + 1] = indent .. "  " .. item .. ","
    end
  end
  return "{\n" .. table.concat(lines, "\n") .. "\n" .. indent .. "}"
end

---@param value any
---@param indent string
---@param open table<table, true> the tables that this one is inside
---@return string
local function inspect(value, indent, open)
  if type(value) ~= "table" then return scalar(value) end
  local meta = getmetatable(value)
  if type(meta) == "table" and (meta.__tostring or meta.__name) then
    return indent ~= "" and meta.__name and "<" .. meta.__name .. ">" or tostring(value)
  end
  if open[value] then return "<cycle>" end
  if #indent >= 2 * MOST_DEPTH then return "{...}" end

  open[value] = true
  local keys, items = lists.keys(value), {}
  local is_list = #lists.filter(keys, rawequal) == #keys
  for index = 1, math.min(#keys, MOST_ITEMS) do
    local key = keys[index]
    local is_name = text.is_name(key)
    local label = is_list and "" or (is_name and key or "[" .. scalar(key) .. "]") .. " = "
    items[index] = label .. inspect(value[key], indent .. "  ", open)
  end
  if #keys > MOST_ITEMS then
    items[#items + 1] = ("… %s more"):format(text.count(#keys - MOST_ITEMS))
  end
  open[value] = nil
  return enclose(items, indent, is_list)
end

---@param value any
---@return string
return function(value) return inspect(value, "", {}) end

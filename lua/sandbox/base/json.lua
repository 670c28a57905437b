-- JSON for reports: keys in a fixed order, numbers in full, and one row of a table to a line.
local cjson = require "cjson"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local text = require "sandbox.base.text"

local json = {}

local MAX_DEPTH = 100

---A number, string, boolean or null. JSON has no NaN or infinity, so they are null too.
---@param value any
---@return string?
function json.scalar(value)
  if math.type(value) == "float" then
    return math.abs(value) < math.huge and text.exact(value) or "null"
  elseif type(value) == "number" or type(value) == "boolean" then
    return tostring(value)
  elseif type(value) == "string" then
    if not utf8.len(value) then fail.call "cannot save text that is not UTF-8" end
    return (cjson.encode(value):gsub("\\(.)", { ["/"] = "/" }))
  elseif value == nil or value == null then
    return "null"
  end
end

---@param value any
---@param depth integer
---@param path string where the value stands, for errors
---@return string
local function encode(value, depth, path)
  if type(value) ~= "table" then
    local scalar = json.scalar(value)
    if not scalar then fail.call("cannot save %s: it is a %s", path, type(value)) end
    return scalar --[[@as string]]
  end
  if depth > MAX_DEPTH then
    fail.call(
      "cannot save %s: it contains itself, or is over %d deep",
      text.clip(path, 40),
      MAX_DEPTH
    )
  end
  local class = getmetatable(value)
  if type(class) == "table" and class.__json then return class.__json(value, depth) end

  local keys = lists.keys(value)
  local is_list = #lists.filter(keys, rawequal) == #keys
  local is_flat = depth > 0
  local items = lists.map(keys, function(key)
    if type(key) ~= "string" and type(key) ~= "number" then
      fail.call("cannot save %s: it has %s for a key", path, text.describe(key))
    end
    is_flat = is_flat and type(value[key]) ~= "table"
    local item = encode(value[key], depth + 1, path .. "." .. key)
    return is_list and item or json.scalar(tostring(key)) .. ": " .. item
  end)

  local open, close = is_list and "[" or "{", is_list and "]" or "}"
  if is_flat or #items == 0 then return open .. table.concat(items, ", ") .. close end
  local indent = "\n" .. ("  "):rep(depth)
  return open .. indent .. "  " .. table.concat(items, "," .. indent .. "  ") .. indent .. close
end

---An empty table is `[]`. A metamethod `__json(value, depth)` gives its value's text.
---@param value any
---@param depth? integer how deep it will stand in the file
---@return string
function json.encode(value, depth) return encode(value, depth or 0, "value") end

return json

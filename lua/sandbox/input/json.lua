-- JSON through lua-cjson, with its errors put in a designer's words.

local Cursor = require "sandbox.input.cursor"
local fail = require "sandbox.base.fail"
local file = require "sandbox.input.file"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local describe = require("sandbox.base.text").describe

local json = {}

local decoder = require("cjson").new()
decoder.decode_invalid_numbers(false)

local EXACT = 2 ^ 53

-- The likely cause of an error, by the text that starts at its place.
local CAUSES = {
  { "^$", "a closing quote or bracket is missing" },
  { "^,%s*[%]}]", "remove this comma" },
  { "^\\", "a backslash in text must be doubled: \\\\" },
  { "^[/#]", "JSON has no comments" },
  { "^```", "remove the ``` lines" },
  { "^'", "JSON needs double quotes" },
  { "^\xE2\x80[\x98\x99\x9C\x9D]", "JSON needs straight double quotes" },
  { "^\xEF\xBC", "that is a full-width character" },
  { "^\xE3\x80\x80", "that is a full-width space" },
  { "^\xC2\xA0", "that is a no-break space" },
  { "^%-?0%d", "a number cannot start with 0" },
  { "^[TF][aArR][lLuU][sSeE]", "write true and false in small letters" },
  { "^%a", "put keys and text in double quotes" },
  { "^%[%[%[", "brackets are nested too deeply" },
  { "", "a comma, a colon, a value or a quote is missing before it" },
}

---@param text string
---@param name string
---@param position integer where the decoder stopped
local function refuse(text, name, position)
  local rest = text:sub(position, position + 80)
  local previous = #(text:sub(1, position - 1):match "^.*%S" or "")
  if rest:find "^[%]}]" and text:find("^,", previous) then
    position, rest = previous, "," .. rest
  end
  local cause = lists.find(CAUSES, function(known) return rest:find(known[1]) end)[2]
  local token = rest:match '^"([^"\r\n]*)"'
    or rest:match "^[%w.+_-]+"
    or rest:match(utf8.charpattern)
  local place = name .. ":" .. file.line_at(text, token and position or previous)
  fail.input(place, "broken JSON at %s: %s", token and describe(token) or "its end", cause)
end

---Turns whole numbers into integers, in place.
---@param node table
---@return integer keys how many keys its objects have in all
---@return any[]? overflow the way to a number too large to hold
local function settle(node)
  local keys = 0
  for key, value in next, node do
    keys = keys + (type(key) == "string" and 1 or 0)
    if type(value) == "table" then
      local inner, overflow = settle(value)
      if overflow then return 0, { key, table.unpack(overflow) } end
      keys = keys + inner
    elseif type(value) == "number" then
      if value - value ~= 0 then
        return 0, { key }
      elseif -EXACT < value and value < EXACT then
        node[key] = math.tointeger(value) or value
      end
    end
  end
  return keys
end

---The decoder keeps the last of two equal keys, and says nothing.
---@param text string valid JSON
---@param name string
local function warn_about_repeated_key(text, name)
  local objects = {}
  for outside, first, last, colon in text:gsub("\\.", "__"):gmatch '([^"]*)"?()[^"]*()"?%s*(:?)' do
    for brace in outside:gmatch "[{}]" do
      objects[#objects + (brace == "{" and 1 or 0)] = brace == "{" and {} or nil
    end
    local key = colon ~= "" and text:sub(first --[[@as integer]], last - 1)
    if key and objects[#objects][key] then
      local message = "%s:%d: the key %s is given twice; the last one counts"
      return log.warn(message, name, file.line_at(text, last), describe(key))
    elseif key and not key:find "^[_/#]" then
      objects[#objects][key] = true
    end
  end
end

---Decodes JSON. Whole numbers are integers, and null is `sandbox.null`.
---@param text string
---@param name string what errors call it
---@return any
function json.decode(text, name)
  local failure, value = fail.try(decoder.decode, text)
  if failure then
    if failure.kind == "memory" then failure:raise() end
    -- The decoder gives the place only as the number at the end of its message.
    refuse(text, name, math.tointeger(failure.cause:match "%d+$") or 1)
  end
  local holder = { value }
  local keys, overflow = settle(holder)
  if overflow then
    fail.input(Cursor.join(name, table.unpack(overflow, 2)), "this number is too large")
  elseif keys < select(2, text:gsub('"%s*:', "%0")) then -- that count is quick, and never too low
    warn_about_repeated_key(text, name)
  end
  return holder[1]
end

return json

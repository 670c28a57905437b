-- JSON through lua-cjson, with its errors put in a designer's words.

local Cursor = require "sandbox.input.cursor"
local fail = require "sandbox.base.fail"
local file = require "sandbox.input.file"
local log = require "sandbox.run.log"
local describe = require("sandbox.base.text").describe

local json = {}

local decoder = require("cjson").new()
decoder.decode_invalid_numbers(false)

local EXACT = 2 ^ 53

local WANTED = {
  ["value"] = "a value",
  ["object key string"] = 'a key in "double quotes"',
  ["colon"] = "a colon",
  ["comma or object end"] = "a comma or }",
  ["comma or array end"] = "a comma or ]",
  ["the end"] = "the end of the file",
}

-- What the decoder found, where that says it all.
local BROKEN_TEXT = {
  ["unexpected end of string"] = "a text has no closing quote",
  ["invalid escape code"] = "a backslash in text must be doubled: \\\\",
  ["invalid unicode escape code"] = "a backslash in text must be doubled: \\\\",
}

-- What the text at the error starts with, and the likely cause.
local CAUSES = {
  { "^/[/*]", "JSON has no comments" },
  { "^#", "JSON has no comments" },
  { "^```", "remove the ``` lines" },
  { "^'", "JSON needs double quotes" },
  { "^\xE2\x80[\x98\x99\x9C\x9D]", "JSON needs straight double quotes" },
  { "^\xEF\xBC", "that is a full-width character" },
  { "^\xE3\x80\x80", "that is a full-width space" },
  { "^\xC2\xA0", "that is a no-break space" },
  { "^%-?0%d", "a number cannot start with 0" },
  { "^[TF][aArR][lLuU][sSeE]", "write true and false in small letters" },
}

---The last character before `position` that is not a space.
---@param text string
---@param position integer
---@return string character
---@return integer position
local function previous(text, position)
  repeat
    position = position - 1
  until position < 1 or not text:find("^%s", position)
  return position < 1 and "" or text:sub(position, position), position
end

---@param rest string the text from the error on
---@return string
local function describe_token(rest)
  if rest == "" then return "the end of the file" end
  local token = rest:match '^"([^"\r\n]*)"'
    or rest:match "^[%w.+_-]+"
    or rest:match(utf8.charpattern)
  for _, cause in ipairs(CAUSES) do
    if rest:find(cause[1]) then return ("%s (%s)"):format(describe(token), cause[2]) end
  end
  return describe(token)
end

---@param text string
---@param message string the decoder's
---@return integer position
---@return string complaint
local function explain(text, message)
  local position = math.tointeger(message:match "at character (%d+)") or 1
  local wanted, found = message:match "Expected (.-) but found (.-) at character"
  if not wanted then
    return position, message:find "nested" and "brackets are nested too deeply" or message
  elseif BROKEN_TEXT[found] then
    return position, BROKEN_TEXT[found]
  end
  local rest = text:sub(position, position + 80)
  local before, before_at = previous(text, position)
  if before == "," and rest:find "^[%]}]" then
    return before_at, ("remove the comma before %s"):format(rest:sub(1, 1))
  end
  local complaint = ("expected %s, got %s"):format(WANTED[wanted] or wanted, describe_token(rest))
  return rest == "" and before_at or position, complaint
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

---Never fewer than the keys in the text, and quick.
---@param text string
---@return integer
local function count_keys_at_most(text)
  local count = 0
  for _ in text:gmatch '"%s*:()' do
    count = count + 1
  end
  return count
end

---The first key that an object holds twice, in valid JSON.
---@param text string
---@return string? key
---@return integer? position
local function find_repeated_key(text)
  local objects = {}
  local unescaped = text:gsub("\\.", "__")
  local position = unescaped:find '["{}]'
  while position do
    local mark, last = text:sub(position, position), position
    if mark == '"' then
      last = unescaped:find('"', position + 1, true) --[[@as integer]]
      if unescaped:find("^%s*:", last + 1) then
        local key, seen = text:sub(position + 1, last - 1), objects[#objects]
        if seen[key] and not key:find "^[_/#]" then return key, position end
        seen[key] = true
      end
    elseif mark == "{" then
      objects[#objects + 1] = {}
    else
      objects[#objects] = nil
    end
    position = unescaped:find('["{}]', last + 1)
  end
end

---@param text string
---@param name string
local function warn_of_repeated_key(text, name)
  local key, position = find_repeated_key(text)
  if position then
    local line = file.line_at(text, position)
    log.warn("%s:%d: the key %s is given twice; the last one counts", name, line, describe(key))
  end
end

---Decodes JSON. Whole numbers are integers, and null is `sandbox.null`.
---@param text string
---@param name string what errors call it
---@return any
function json.decode(text, name)
  local ok, value = pcall(decoder.decode, text)
  if not ok then
    if type(value) ~= "string" or not value:find "at character" then error(value, 0) end
    local position, complaint = explain(text, value)
    fail.input(name .. ":" .. file.line_at(text, position), "broken JSON: %s", complaint)
  end
  local holder = { value }
  local keys, overflow = settle(holder)
  if overflow then
    fail.input(Cursor.join(name, table.unpack(overflow, 2)), "this number is too large")
  elseif keys < count_keys_at_most(text) then
    warn_of_repeated_key(text, name)
  end
  return holder[1]
end

return json

-- JSON through lua-cjson, with its errors put in a designer's words.

local Cursor = require "sandbox.input.cursor"
local controls = require "sandbox.base.controls"
local fail = require "sandbox.base.fail"
local file = require "sandbox.input.file"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local describe = require("sandbox.base.text").describe

local json = {}

local decoder = require("cjson").new()
decoder.decode_invalid_numbers(false)

local EXACT = 2 ^ 53
local LARGE_AMOUNT = 1e10 -- from here on, the product of two integers may wrap round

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

---Steps through valid JSON: what lies before a string, the string's first byte and the one after
---its last, and the colon if it is a key.
---@param text string
---@return fun(): string, any, any, string
local function pieces(text) return text:gsub("\\.", "__"):gmatch '([^"]*)"?()[^"]*()"?%s*(:?)' end

---The decoder forgets how a number was written. A large one with an exponent is an amount, to be
---kept a float; one with too many digits gets a note.
---@param text string
---@param name string
---@return table<number, true> amounts
local function find_amounts(text, name)
  local amounts, is_noted = {}, false
  for outside, first in pieces(text) do
    for at, written in outside:gmatch "()(%d[%d.eE+-]*)" do
      local value = tonumber(written) + 0.0
      if written:find "[eE]" then amounts[value] = true end
      local read = value >= EXACT
        and not is_noted
        and written:find "^%d+$"
        and ("%.0f"):format(value)
      if read and read ~= written and read ~= "inf" then
        local note = "%s:%d: %s has too many digits, and is read as %s; put an id in quotes"
        log.notice(note, name, file.line_at(text, first - #outside + at - 1), written, read)
        is_noted = true
      end
    end
  end
  return amounts
end

---Turns whole numbers into integers, in place.
---@param node table
---@param is_amount fun(size: number): boolean?
---@return integer keys how many keys its objects have in all
---@return any[]? overflow the way to a number too large to hold
local function settle(node, is_amount)
  local keys = 0
  for key, value in next, node do
    keys = keys + (type(key) == "string" and 1 or 0)
    if type(value) == "table" then
      local inner, overflow = settle(value, is_amount)
      if overflow then return 0, { key, table.unpack(overflow) } end
      keys = keys + inner
    elseif type(value) == "number" then
      if value - value ~= 0 then return 0, { key } end
      local size = value < 0 and -value or value
      if size < LARGE_AMOUNT or not is_amount(size) and size < EXACT then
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
  for outside, first, last, colon in pieces(text) do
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

---Whether any of its texts may hold a control character. The look is quick, and misses none.
---@param text string
---@return boolean
function json.may_hold_controls(text)
  return text:find "\\[bf]" ~= nil or text:find "\\u00[01789]" ~= nil or controls.are_in(text)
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
  local holder, amounts = { value }, nil
  local keys, overflow = settle(holder, function(size)
    amounts = amounts or find_amounts(text, name)
    return amounts[size]
  end)
  if overflow then
    fail.input(Cursor.join(name, table.unpack(overflow, 2)), "this number is too large")
  elseif keys < select(2, text:gsub('"%s*:', "%0")) then -- that count is quick, and never too low
    warn_about_repeated_key(text, name)
  end
  return holder[1]
end

return json

-- From what the writer has, ink or its compiled JSON, to a document of a version that we know.
local compile = require "sandbox.kernels.story.ink.compile"
local kit = require "sandbox.kit"

local fail, input, json, text = kit.fail, kit.input, kit.json_reader, kit.text

local source = {}

local OLDEST, NEWEST = 20, 21
local WHOLE_FLOAT = "([%[,]%s*)(%-?%d+)%.0+%f[^%deE]"

---To ink, 7 / 2.0 is not 7 / 2, but the JSON decoder cannot tell them apart. So a whole number that
---is written as a fraction becomes {"float": 2}.
---@param content string JSON
---@return string
local function wrap_floats(content)
  local pieces, done = {}, 0
  local unescaped = content:gsub("\\.", "__")
  for first, last in unescaped:gmatch '()[^"]*()"[^"]*"?' do
    local between, count =
      content:sub(first --[[@as integer]], last - 1):gsub(WHOLE_FLOAT, '%1{"float":%2}')
    if count > 0 then
      pieces[#pieces + 1], done = content:sub(done + 1, first - 1) .. between, last - 1
    end
  end
  return table.concat(pieces) .. content:sub(done + 1)
end

---@param document any
---@param name string
local function check_version(document, name)
  local version = type(document) == "table" and document.inkVersion
  local place = input.place(name, "inkVersion")
  if math.type(version) ~= "integer" then
    fail.input(place, "expected a whole number, got %s", text.describe(version))
  elseif version > NEWEST then
    fail.input(place, "%d is newer than this sandbox reads (%d and %d)", version, OLDEST, NEWEST)
  elseif version < OLDEST then
    fail.input(place, "%d is too old; compile the story again with ink 1.0 or later", version)
  end
end

---@param given string|input.Source the path of a file of ink, or the opened JSON
---@param options InputOptions
---@return table document
---@return string name for messages
function source.read(given, options)
  if type(given) == "string" then
    given = { name = given, is_file = true, json = compile(given, options) }
  end
  local document, name = given.data, given.name
  if not document or given.json and given.json:find "%d%.0" then
    document = json.decode(wrap_floats(given.json), name)
  end
  check_version(document, name)
  return document, name
end

return source

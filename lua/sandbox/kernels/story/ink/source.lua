-- From what the writer has, ink or its compiled JSON, to a document of a version that we know.
local compile = require "sandbox.kernels.story.ink.compile"
local files = require "sandbox.kernels.story.ink.files"
local kit = require "sandbox.kit"

local fail, input, json, text = kit.fail, kit.input, kit.json_reader, kit.text

local source = {}

local OLDEST, NEWEST = 18, 21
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
    fail.input(place, "%d is newer than this sandbox reads (%d to %d)", version, OLDEST, NEWEST)
  elseif version < OLDEST then
    fail.input(place, "%d is too old; compile the story again with ink 1.0 or later", version)
  end
end

---The first line with a whole number that is written as a fraction, such as `VAR hp = 100.0`.
---@param all ink.File[]
---@return ink.SourceLine?
local function find_whole_float(all)
  for _, file in ipairs(all) do
    for _, line in ipairs(files.lines(file)) do
      local code = line.code:gsub('"[^"]*"', "")
      local is_logic = code:find "^%s*~" or code:find "^%s*VAR%s" or code:find "^%s*CONST%s"
      local logic = is_logic and code
        or code:match "{([^:|}]*)"
        or code:match "^%s*%-([^:]*[<>=][^:]*):"
        or ""
      if logic:find "%d%.0+%f[%D]" then return line end
    end
  end
end

---@class ink.Source
---@field document table
---@field name string for messages
---@field files fun(): ink.File[] what the writer wrote, as far as it is at hand
---@field lost_float ink.SourceLine? a line whose 1.0 the compiler has made a 1

---@param path string
---@param options InputOptions
---@return ink.Source
local function read_ink(path, options)
  local all, by_name = files.read(path, options)
  local compiled, keeps_floats = compile(all, by_name)
  local read = { name = path, document = json.decode(wrap_floats(compiled), path) }
  function read.files() return all end
  read.lost_float = not keeps_floats
      and not compiled:find "[%[,]%-?%d+%.0[,%]]"
      and find_whole_float(all)
    or nil
  return read
end

---@param opened input.Source
---@param options InputOptions
---@return ink.Source
local function read_json(opened, options)
  local read = { name = opened.name, document = opened.data }
  if opened.json and opened.json:find "%d%.0" then
    read.document = json.decode(wrap_floats(opened.json), opened.name)
  end
  function read.files() return opened.is_file and files.beside(opened.name, options) or {} end
  return read
end

---Inky's export for the web holds the JSON in a line of JavaScript.
---@param path string
---@param options InputOptions
---@return ink.Source
local function read_web_export(path, options)
  local content = input.text(path, options):match "^%s*var%s+storyContent%s*=(.*})"
  if not content then
    fail.input(path, "expected the story that Inky exports for the web: var storyContent = {...}")
  end
  content = content:gsub("^%s*\u{FEFF}", "") -- where a compiler's output was pasted in
  local read = { name = path, document = json.decode(wrap_floats(content), path) }
  function read.files() return files.beside(path, options) end
  return read
end

---@param given string|input.Source the path of ink or of a web export, or the opened JSON
---@param options InputOptions
---@return ink.Source
function source.read(given, options)
  local read
  if type(given) ~= "string" then
    read = read_json(given, options)
  else
    read = (given:lower():find "%.js$" and read_web_export or read_ink)(given, options)
  end
  check_version(read.document, read.name)
  return read
end

---@param read ink.Source
function source.refuse_lost_floats(read)
  local line = read.lost_float
  if not line then return end
  local message = "inkjs-compiler writes 1.0 as 1, which is another number to the csharp runtime; "
    .. "put inklecate on the PATH, or give the JSON that Inky or Unity exports"
  fail.input(input.beside(read.name, line.file) .. ":" .. line.number, message)
end

return source

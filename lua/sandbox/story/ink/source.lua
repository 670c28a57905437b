-- From what the writer has, ink or its compiled JSON, to a document of a version that we know.
local command = require "sandbox.native.command"
local fail = require "sandbox.fail"
local file = require "sandbox.input.file"
local input = require "sandbox.input"
local json = require "sandbox.input.json"
local native_file = require "sandbox.native.file"
local settings = require "sandbox.settings"
local text = require "sandbox.text"

local source = {}

local OLDEST, NEWEST = 20, 21
local MOST_BYTES = 256 << 20
local WHOLE_FLOAT = "([%[,]%s*)(%-?%d+)%.0+%f[^%deE]"
local NO_COMPILER = "this needs an ink compiler on the PATH: get one with `npm install -g inkjs`, "
  .. "or export the story as JSON from Inky and give that file"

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

---Lets `--watch` see the files that the story includes, which ink finds beside the main one.
---@param path string
---@param folder string
---@param seen table<string, true>
local function note_includes(path, folder, seen)
  settings.files_read[path], seen[path] = true, true
  local content = "\n" .. (native_file.read(path, MOST_BYTES) or ""):gsub("^\u{FEFF}", "")
  for name in content:gmatch "\n[ \t]*INCLUDE[ \t]+([^\r\n]*%S)" do
    if not seen[folder .. name] then note_includes(folder .. name, folder, seen) end
  end
end

---@param path string
---@param printed string by the compiler
local function report_errors(path, printed)
  local errors = {}
  for line in printed:gmatch "ERROR: ([^\r\n]*)" do
    errors[#errors + 1] = line
  end
  local first = errors[1] or printed:match "Error: ([^\r\n]*)" or printed:match "[^\r\n]+" or ""
  local name, line, message = first:match "^'(.-)' line (%d+): (.*)"
  local more = #errors > 1 and (" (and %s)"):format(text.count(#errors - 1, "more error")) or ""
  if not name then fail.input(path, "the ink compiler failed: %s", text.clip(first, 200)) end
  local is_main = path:match "[^/]*$" == name:match "[^/]*$"
  local place = is_main and path or path:match "^(.-)[^/]*$" .. name
  fail.input(place .. ":" .. line, "%s%s", message, more)
end

---@param path string
---@return string json
local function compile(path)
  local is_blank = not (native_file.read(path, MOST_BYTES) or "?"):find "%S" -- ink allows that
  if not is_blank then file.read_text(path, nil, "save it as UTF-8") end
  note_includes(path, path:match "^(.-)[^/]*$", {})
  local compiler = command.find "inklecate" or command.find "inkjs-compiler"
  if not compiler then fail.input(path, NO_COMPILER) end
  ---@cast compiler string
  local output = os.tmpname()
  local _ <close> = setmetatable({}, { __close = function() os.remove(output) end })
  local succeeded, printed = command.run(compiler, "-o", output, (path:gsub("^%-", "./-")))
  local content = native_file.read(output, MOST_BYTES) or ""
  if not succeeded or content == "" then report_errors(path, printed) end
  return (content:gsub("^\u{FEFF}", ""))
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

---@param given string|table a path, or a table that stands for the JSON
---@param document table? the decoded JSON; none for a file of ink
---@param options InputOptions
---@return table document
---@return string name for messages
function source.read(given, document, options)
  local name = type(given) == "string" and given or fail.caller()
  if not document then
    document = json.decode(wrap_floats(compile(name)), name)
  elseif type(given) == "string" then
    local content = input.text(given, options)
    if content:find "%d%.0" then document = json.decode(wrap_floats(content), name) end
  end
  check_version(document, name)
  return document, name
end

return source

-- The one way in for data. A loader states a schema or a shape; all errors then read alike.
local Cursor = require "sandbox.input.cursor"
local Run = require "sandbox.run"
local fail = require "sandbox.base.fail"
local file = require "sandbox.input.file"
local json = require "sandbox.input.json"
local lists = require "sandbox.base.lists"
local paths = require "sandbox.base.paths"
local text = require "sandbox.base.text"

local input = {}

local OPTIONS = { "column", "columns", "skip", "scale", "encoding" }

---The last argument of every loader. For a file, the command line gives the defaults.
---@class InputOptions
---@field column? string the heading of the main column
---@field columns? table<string, string> other headings, by the loader's name for the column
---@field skip? integer rows to pass over under the header
---@field scale? number what to multiply the main column by
---@field encoding? string what the file is in, if not UTF-8

---Data that has been read but not checked.
---@class input.Source
---@field name string what messages call it: a path, or the script's line for a Lua table
---@field is_file boolean
---@field data? any decoded JSON, or the script's table or frame
---@field text? string a spreadsheet's text
---@field json? string the text that `data` came from, since a pipe cannot be read again
local Source = {}

---@return string
local function encoding_remedy()
  local remedy = "save it as UTF-8, or name its encoding with %s (GB18030, UTF-16, Windows-1252...)"
  return remedy:format(Run.current():spell_option("encoding", "NAME"))
end

---Checks a loader's options, and gives those among them that are about input.
---@param options table?
---@param own? string[] the names of the loader's other options
---@return InputOptions
function input.options(options, own)
  local given = fail.check_options(options, lists.join(OPTIONS, own or {}))
  for _, name in ipairs { "column", "encoding" } do
    if given[name] ~= nil and type(given[name]) ~= "string" then
      fail.expected(name, "a name in quotes", given[name])
    end
  end
  if given.columns ~= nil and type(given.columns) ~= "table" then
    fail.expected("columns", 'a table such as { wins = "won" }', given.columns)
  end
  for name, heading in pairs(given.columns or {}) do
    if type(heading) ~= "string" then fail.expected("columns." .. name, "a heading", heading) end
  end
  return {
    column = given.column,
    columns = given.columns,
    skip = given.skip ~= nil and fail.check_whole("skip", given.skip, 0) or nil,
    scale = given.scale ~= nil and fail.check_positive("scale", given.scale) or nil,
    encoding = given.encoding,
  }
end

---The command line describes files. A script's own numbers must not be scaled a second time.
---@param source any
---@param options InputOptions?
---@return InputOptions
local function with_defaults(source, options)
  local checked = input.options(options)
  local is_file = type(source) == "string" or (getmetatable(source) == Source and source.is_file)
  for _, name in ipairs(is_file and OPTIONS or {}) do
    checked[name] = checked[name] or Run.current().settings[name]
  end
  return checked
end

---@param source any
---@param encoding string?
---@param remedy string
---@return input.Source
local function open(source, encoding, remedy)
  if getmetatable(source) == Source then return source end
  if type(source) == "table" then
    return setmetatable({ name = fail.caller(), is_file = false, data = source }, Source)
  elseif type(source) ~= "string" or source == "" then
    fail.call("expected a file's path or a table, got %s", text.describe(source))
  end
  local opened = setmetatable({ name = source, is_file = true }, Source)
  local content = file.read_text(source, encoding, remedy)
  if not content:find "[^%s,;]" then fail.input(source, "the file is empty") end
  if file.is_json(source, content) then
    opened.data, opened.json = json.decode(content, source), content
  else
    opened.text = content
  end
  return opened
end

---Reads a file once, for a loader that must see what it holds before choosing a schema. `document`
---and `rows` take the result as their source.
---@param source string|table a path, or a table that stands for the file
---@param options? InputOptions
---@return input.Source
function input.open(source, options)
  return open(source, with_defaults(source, options).encoding, encoding_remedy())
end

---A file as UTF-8 text, for a loader that must look at it before it is decoded.
---@param path string
---@param options? InputOptions
---@return string
function input.text(path, options)
  return file.read_text(path, with_defaults(path, options).encoding, encoding_remedy())
end

---Reads JSON as a table, or CSV or TSV as a frame.
---@param path string
---@param options? InputOptions
---@return any
function input.load(path, options)
  if type(path) ~= "string" then fail.expected("load", "a file's path", path) end
  local own = fail.check_options(options, { "column", "skip", "scale", "encoding" })
  local source = input.open(path, own)
  if not source.text then return source.data end
  local all = with_defaults(path, own)
  if own.scale and not all.column then fail.call "scale: say which column, with column = NAME" end
  -- The command line's column may be meant for another of the script's tables.
  return require("sandbox.input.rows").read_any(source, all, own.column ~= nil)
end

---Checks JSON, or a table that stands for it, against a schema. A path is read as UTF-8 whatever
---`--encoding` says, so that settings can be used beside a table in another encoding; pass the
---result of `input.open` for a file that `--encoding` is meant for.
---@param source string|table|input.Source
---@param rule input.Rule
---@param options? InputOptions
---@return any clean a copy with defaults filled in
---@return string name the source's, for `input.place`
function input.document(source, rule, options)
  local opened = open(source, input.options(options).encoding, "save it as UTF-8")
  local data = opened.data
  if file.is_spreadsheet(opened.name) then
    fail.input(opened.name, "expected a JSON file here, got a spreadsheet")
  elseif opened.text then
    data = json.decode(opened.text, opened.name)
  end
  return rule:check(data, Cursor.new(opened.name)), opened.name
end

---Reads a table of records: from CSV, TSV or JSON, a frame, or a list of records or numbers. The
---frame has the source's columns in their order, the wanted ones under the shape's names.
---@param source string|table|input.Source
---@param shape input.Shape
---@param options? InputOptions
---@return Frame
---@return input.Origin
function input.rows(source, shape, options)
  local opened = input.open(source, options)
  return require("sandbox.input.rows").read(
    lists.merge(opened),
    shape,
    with_defaults(opened, options)
  )
end

---The path of a file that another file names: it starts from that one's folder, unless it is
---absolute. A script's table has no folder, so there it starts from the working directory.
---@param namer string|input.Source a path, or the result of `input.open`
---@param path string
---@return string
function input.beside(namer, path)
  local from = type(namer) == "string" and namer or namer.is_file and namer.name or ""
  return paths.join(paths.folder(from), path)
end

input.place = Cursor.join

return input

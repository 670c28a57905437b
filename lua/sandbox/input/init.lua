-- The one way in for data. A loader states a schema or a shape; all errors then read alike.
local Cursor = require "sandbox.input.cursor"
local fail = require "sandbox.base.fail"
local file = require "sandbox.input.file"
local json = require "sandbox.input.json"
local lists = require "sandbox.base.lists"
local paths = require "sandbox.base.paths"
local own_options = require "sandbox.input.options"
local text = require "sandbox.base.text"

local input = {}

---Data that has been read but not checked.
---@class input.Source
---@field name string what messages call it: a path, or the script's line for a Lua table
---@field is_file boolean
---@field data? any decoded JSON, or the script's table or frame
---@field is_spreadsheet? boolean
---@field bytes? string a spreadsheet's, as they were read
---@field text? string a CSV file's, as UTF-8
---@field encoding? string what that came from
---@field workbook? book.Workbook
---@field json? string the text that `data` came from, since a pipe cannot be read again
local Source = {}

---@return string
local function encoding_remedy()
  local remedy = "save it as UTF-8, or name its encoding with %s (GB18030, UTF-16, Windows-1252...)"
  return remedy:format(own_options.spell("encoding", "NAME"))
end

input.options, input.OPTIONS = own_options.check, own_options.NAMES

---The command line describes files. A script's own numbers must not be scaled a second time.
---@param source any
---@param options InputOptions?
---@return InputOptions
function input.defaults(source, options)
  local is_file = type(source) == "string" or (getmetatable(source) == Source and source.is_file)
  return lists.merge(is_file and own_options.defaults() or nil, input.options(options))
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
  local bytes = file.read(source)
  local opened = setmetatable({ name = source, is_file = true }, Source)
  if file.is_workbook(source, bytes) then
    opened.workbook = require("sandbox.input.book.workbook").open(source, bytes)
  else
    local content = file.decode(source, bytes, encoding, remedy)
    if not content:find "[^%s,;]" then fail.input(source, "the file is empty") end
    if file.is_json(source, content) then
      opened.data, opened.json = json.decode(content, source), content
      return opened
    end
    opened.text, opened.encoding = content, encoding
  end
  opened.is_spreadsheet, opened.bytes = true, bytes
  return opened
end

---Reads a file once, for a loader that must see what it holds before choosing a schema. `document`
---and `rows` take the result as their source.
---@param source string|table a path, or a table that stands for the file
---@param options? InputOptions
---@return input.Source
function input.open(source, options)
  return open(source, input.defaults(source, options).encoding, encoding_remedy())
end

---A file as UTF-8 text, for a loader that must look at it before it is decoded.
---@param path string
---@param options? InputOptions
---@return string
function input.text(path, options)
  return file.decode(
    path,
    file.read(path),
    input.defaults(path, options).encoding,
    encoding_remedy()
  )
end

---Reads a spreadsheet of which nothing is known.
---@param source string|input.Source
---@param options? InputOptions
---@param ignores_failures? boolean whether a failed or unsaved formula is just an empty cell
---@return Frame
---@return input.Origin
function input.table(source, options, ignores_failures)
  local own, opened = input.options(options), input.open(source, options)
  local all = input.defaults(opened, own)
  for _, name in ipairs { "scale", "values" } do
    if own[name] and not all.column then
      fail.call("%s: say which column, with column = NAME", name)
    end
  end
  -- The command line's column may be meant for another of the script's tables.
  local needs = { column = own.column ~= nil, ignores_failures = ignores_failures }
  return require("sandbox.input.rows").read_any(opened, all, needs)
end

---Reads JSON as a table, or a spreadsheet as a frame.
---@param path string
---@param options? InputOptions
---@return any
function input.load(path, options)
  if type(path) ~= "string" then fail.expected("load", "a file's path", path) end
  fail.check_options(
    options,
    lists.filter(input.OPTIONS, function(name) return name ~= "columns" end)
  )
  local source = input.open(path, options)
  if not source.is_spreadsheet then return source.data end
  return (input.table(source, options))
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
  if opened.workbook or file.is_delimited(opened.name) then
    fail.input(opened.name, "expected a JSON file here, got a spreadsheet")
  elseif opened.text then
    data = json.decode(opened.text, opened.name)
  end
  local at, written = Cursor.new(opened.name), opened.json or opened.text
  if written and json.may_hold_controls(written) then data = at:show_controls(data) end
  return rule:check(data, at), opened.name
end

---Reads a table of records: from a spreadsheet or JSON, a frame, or a list of records or numbers.
---The frame has the source's columns in their order, the wanted ones under the shape's names.
---@param source string|table|input.Source
---@param shape input.Shape
---@param options? InputOptions
---@return Frame
---@return input.Origin
function input.rows(source, shape, options)
  local opened = input.open(source, options)
  return require("sandbox.input.rows").read(opened, shape, input.defaults(opened, options))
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

---For a loader that takes several shapes: tells whether a word is among a table's headings, or
---stands near its top, on any sheet that may be meant.
---@param source input.Source
---@param key string where JSON keeps the list
---@param options? InputOptions
---@return fun(heading: string): boolean?
function input.look_for_headings(source, key, options)
  local found = {}
  for _, row in
    ipairs(require("sandbox.input.rows").top(source, key, input.defaults(source, options)))
  do
    for _, cell in ipairs(row) do
      found[input.fold(cell)] = true
    end
  end
  return function(heading) return found[input.fold(heading)] end
end

input.place, input.spell_option = Cursor.join, own_options.spell
input.fold = require("sandbox.input.cells").fold

return input

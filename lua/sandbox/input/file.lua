-- From a path to its bytes, and to UTF-8 text.

local Run = require "sandbox.run"
local encoding = require "sandbox.native.encoding"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.file"
local output = require "sandbox.run.output"

local file = {}

local MAX_BYTES = 256 << 20
local WORKBOOKS =
  { xlsx = true, xlsm = true, xlsb = true, xls = true, ods = true, numbers = true, et = true }

-- What people have in place of a table, by its first bytes.
local OTHER_KINDS = {
  ["^\x89PNG"] = "a PNG picture",
  ["^\xFF\xD8\xFF"] = "a JPEG picture",
  ["^GIF8[79]a"] = "a GIF picture",
  ["^RIFF....WEBP"] = "a WebP picture",
  ["^BM....\0\0\0\0"] = "a BMP picture",
  ["^8BPS\0"] = "a Photoshop picture",
  ["^%%PDF%-%d"] = "a PDF document",
  ["^SQLite format 3\0"] = "an SQLite database",
}
local PACKED = { "^\x1F\x8B", "^7z\xBC\xAF", "^Rar!\x1A", "^\xFD7zXZ", "^\x28\xB5\x2F\xFD" }

---@param path string
---@return string
local function extension(path) return (path:match "%.(%w+)$" or ""):lower() end

---@param path string
---@return boolean
function file.is_delimited(path) return extension(path) == "csv" or extension(path) == "tsv" end

---By the name; where that does not say, by the first bytes of a zip or of Excel's older format.
---@param path string
---@param bytes string
---@return boolean
function file.is_workbook(path, bytes)
  return WORKBOOKS[extension(path)]
    or bytes:find "^PK\3\4" ~= nil
    or bytes:find "^\xD0\xCF\x11\xE0" ~= nil
end

---By the name; where that does not say, as for a .txt or a pipe, by an opening bracket.
---@param path string
---@param text string
---@return boolean
function file.is_json(path, text)
  if file.is_delimited(path) then return false end
  return extension(path) == "json" or text:find "^%s*[%[{]" ~= nil
end

---The line on which a byte of the text lies.
---@param text string
---@param position integer
---@return integer
function file.line_at(text, position)
  local _, ends = text:sub(1, position - 1):gsub("\r\n", "\n"):gsub("[\r\n]", "")
  return ends + 1
end

---No encoding would make these readable, so they get a remedy of their own.
---@param path string
---@param bytes string
local function refuse_other_kinds(path, bytes)
  for pattern, kind in pairs(OTHER_KINDS) do
    if bytes:find(pattern) then
      fail.input(path, "this is %s; give the data itself, as a workbook, CSV or JSON", kind)
    end
  end
  if lists.find(PACKED, function(pattern) return bytes:find(pattern) end) then
    fail.input(path, "this file is compressed; unpack it first")
  elseif bytes:find "^version https://git%-lfs%.github%.com/spec/" then
    fail.input(path, "this is only Git LFS's pointer to the file; fetch it with git lfs pull")
  end
end

---@param path string
---@return string
function file.read(path)
  output.release_for(path)
  -- Noted first, so that a watcher sees a missing file appear.
  Run.current():will_read(path)
  local bytes, cause, kind = native.read(path, MAX_BYTES)
  if kind == "folder" then
    fail.input(path, "this is a folder; name a JSON or CSV file inside it")
  elseif not bytes then
    fail.input(path, "%s", cause)
  end
  ---@cast bytes string
  refuse_other_kinds(path, bytes)
  return bytes
end

---A file's bytes as UTF-8, without a byte-order mark.
---@param path string
---@param text string
---@param encoding_name string? what the file is in, if not UTF-8
---@param remedy string what to tell someone whose file turns out not to be UTF-8
---@return string
function file.decode(path, text, encoding_name, remedy)
  if encoding_name then
    local advice = "this cannot be read as %s; check --encoding (GB18030, UTF-16, Windows-1252...)"
    local converted = encoding.to_utf8(text, encoding_name)
    text = converted or fail.input(path, advice, encoding_name) --[[@as string]]
  end
  local _, invalid = utf8.len(text)
  local wrong = invalid or text:find("\0", 1, true)
  if wrong then
    local found = invalid and "this is not UTF-8 text" or "a zero byte, so this is not UTF-8 text"
    fail.input(path .. ":" .. file.line_at(text, wrong), "%s; %s", found, remedy)
  end
  return text:match "^\u{FEFF}(.*)" or text
end

return file

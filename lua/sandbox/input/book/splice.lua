-- Replaces pieces of a file and keeps every other byte, whatever its encoding.
local encoding = require "sandbox.native.encoding"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"

local splice = {}

-- In GBK, Big5, Shift-JIS and their like, no other character holds one of these bytes. So the nth
-- of them in the text is the nth in the file.
local LANDMARK = '[\t\n\r ",;]'

---@class book.Piece
---@field first integer
---@field last integer one less than `first`, to insert
---@field text string

---@param whole string
---@param pieces book.Piece[] in order
---@return string
function splice.apply(whole, pieces)
  local parts, from = {}, 1
  for _, piece in ipairs(pieces) do
    lists.append(parts, { whole:sub(from, piece.first - 1), piece.text })
    from = piece.last + 1
  end
  return table.concat(parts) .. whole:sub(from)
end

---@param text string
---@param format string for one unit of UTF-16 or UTF-32
---@return string
local function widen(text, format)
  local known = setmetatable({}, {
    __index = function(known, character)
      local code = utf8.codepoint(character)
      local is_pair = code > 0xFFFF and format:find "2"
      known[character] = is_pair
          and (format .. "I2"):pack(0xD7C0 + (code >> 10), 0xDC00 | code & 0x3FF)
        or format:pack(code)
      return known[character]
    end,
  })
  return (text:gsub(utf8.charpattern, known))
end

---We can only decode, so the bytes of a character outside ASCII are found by trying.
---@param name string an encoding that extends ASCII
---@return fun(text: string): string
local function encoder(name)
  local known = {}
  local function search(character)
    for code = 0x80, 0xFFFF do
      local bytes = code < 0x100 and string.char(code) or code >= 0x8140 and (">I2"):pack(code)
      if bytes and encoding.to_utf8(bytes, name) == character then return bytes end
    end
    return "?"
  end
  return function(text)
    return (
      text:gsub("[\194-\244][\128-\191]*", function(character)
        known[character] = known[character] or search(character)
        return known[character]
      end)
    )
  end
end

---@param source input.Source
---@param pieces book.Piece[] of its text
---@return book.Piece[] pieces of its bytes
local function by_landmarks(source, pieces)
  local text, bytes, encode = source.text or "", source.bytes or "", encoder(source.encoding or "")
  local in_text, in_bytes = 0, 0
  return lists.map(pieces, function(piece)
    while (text:find(LANDMARK, in_text + 1) or piece.first) < piece.first do
      in_text, in_bytes =
        text:find(LANDMARK, in_text + 1) or #text, bytes:find(LANDMARK, in_bytes + 1) or #bytes
    end
    local first = in_bytes + #encode(text:sub(in_text + 1, piece.first - 1)) + 1
    local size = #encode(text:sub(piece.first, piece.last))
    return { first = first, last = first + size - 1, text = encode(piece.text) }
  end)
end

---@param source input.Source delimited text
---@param pieces book.Piece[] of its text, in order
---@return string bytes
function splice.into_file(source, pieces)
  local bytes, old = source.bytes or "", source.text or ""
  local new = splice.apply(old, pieces)
  for _, format in ipairs(bytes:find "\0" and { "<I2", ">I2", "<I4", ">I4" } or { "UTF-8" }) do
    local function encode(text) return format == "UTF-8" and text or widen(text, format) end
    local body = encode(old)
    if bytes:sub(-#body) == body then return bytes:sub(1, -#body - 1) .. encode(new) end
  end
  local written = splice.apply(bytes, by_landmarks(source, pieces))
  if (encoding.to_utf8(written, source.encoding) or ""):sub(-#new) ~= new then
    fail.input(
      source.name,
      "cannot write these cells in %s; save the file as UTF-8",
      source.encoding
    )
  end
  return written
end

return splice

-- Control characters in a designer's text. A terminal would obey them, so we show symbols.
local controls = {}

-- Tabs and line ends are ordinary. The second range is that of U+0080 to U+009F.
local PATTERNS = { "[\0-\8\11\12\14-\31\127]", "\xC2[\x80-\x9F]" }

---@param character string
---@return string
local function symbol(character)
  return #character == 1 and utf8.char(0x2400 + math.min(character:byte(), 0x21)) or "\u{FFFD}"
end

---@param value any
---@return boolean whether it is text with a control character
function controls.are_in(value)
  return type(value) == "string" and (value:find(PATTERNS[1]) or value:find(PATTERNS[2])) ~= nil
end

---The text with each control character as its symbol, such as ␛ for an escape.
---@param value string
---@return string
function controls.shown(value)
  local shown = value:gsub(PATTERNS[1], symbol):gsub(PATTERNS[2], symbol)
  return shown
end

return controls

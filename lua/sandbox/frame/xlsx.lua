-- A frame as a plain workbook of one sheet. Text is stored as text, so it can never be a formula.
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local text = require "sandbox.base.text"

local xlsx = {}

local MOST_ROWS, MOST_COLUMNS, LONGEST_TEXT = (1 << 20) - 1, 1 << 14, 32767

local SCHEMAS = "http://schemas.openxmlformats.org/"
local NAMES = {
  MAIN = SCHEMAS .. "spreadsheetml/2006/main",
  LINKS = SCHEMAS .. "officeDocument/2006/relationships",
  PACKAGE = SCHEMAS .. "package/2006",
  TYPE = "application/vnd.openxmlformats-",
}

local PARTS = {
  {
    "[Content_Types].xml",
    [[<Types xmlns="$PACKAGE/content-types">
<Default Extension="rels" ContentType="$TYPEpackage.relationships+xml"/>
<Override PartName="/xl/workbook.xml"
 ContentType="$TYPEofficedocument.spreadsheetml.sheet.main+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml"
 ContentType="$TYPEofficedocument.spreadsheetml.worksheet+xml"/>
<Override PartName="/xl/styles.xml" ContentType="$TYPEofficedocument.spreadsheetml.styles+xml"/>
</Types>]],
  },
  {
    "_rels/.rels",
    [[<Relationships xmlns="$PACKAGE/relationships">
<Relationship Id="rId1" Type="$LINKS/officeDocument" Target="xl/workbook.xml"/>
</Relationships>]],
  },
  {
    "xl/workbook.xml",
    [[<workbook xmlns="$MAIN" xmlns:r="$LINKS">
<bookViews><workbookView/></bookViews>
<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets>
</workbook>]],
  },
  {
    "xl/_rels/workbook.xml.rels",
    [[<Relationships xmlns="$PACKAGE/relationships">
<Relationship Id="rId1" Type="$LINKS/worksheet" Target="worksheets/sheet1.xml"/>
<Relationship Id="rId2" Type="$LINKS/styles" Target="styles.xml"/>
</Relationships>]],
  },
  {
    "xl/styles.xml",
    [[<styleSheet xmlns="$MAIN">
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border/></borders>
<cellStyleXfs count="1"><xf/></cellStyleXfs>
<cellXfs count="2"><xf xfId="0"/><xf xfId="0" fontId="1" applyFont="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>]],
  },
}

local SHEET_START = [[<worksheet xmlns="$MAIN"><sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
</sheetView></sheetViews>]]

local ENTITIES = { ["<"] = "&lt;", [">"] = "&gt;", ["&"] = "&amp;" }

---Text for a workbook's XML. What XML cannot hold is written as Excel does, as in _x0007_.
---@param value string
---@return string
function xlsx.escape(value)
  while not utf8.len(value) do
    local _, wrong = utf8.len(value)
    value = value:sub(1, wrong - 1) .. "\u{FFFD}" .. value:sub(wrong + 1)
  end
  local function code(character) return ("_x%04X_"):format(utf8.codepoint(character)) end
  value = value:gsub("_%f[x](x%x%x%x%x)%f[_]", "_x005F_%1"):gsub("[<>&]", ENTITIES)
  return (value:gsub("[\0-\8\11-\31]", code):gsub("\239\191[\190\191]", code))
end

---@param column integer
---@return string
function xlsx.letters(column)
  local rest, last = (column - 1) // 26, string.char(65 + (column - 1) % 26)
  return rest > 0 and xlsx.letters(rest) .. last or last
end

---@param value any
---@return string xml a cell from the end of its address on
local function cell_end(value)
  if type(value) == "boolean" then return ('" t="b"><v>%d</v></c>'):format(value and 1 or 0) end
  -- A spreadsheet would drop digits of a larger whole number, and has no infinity.
  local limit = math.type(value) == "integer" and 1 << 53 or 1e308
  if math.type(value) and -limit <= value and value <= limit then
    return '"><v>' .. text.exact(value) .. "</v></c>"
  end
  value = tostring(value)
  if (utf8.len(value) or #value) > LONGEST_TEXT then
    fail.call "save: a workbook's cell holds at most 32,767 characters; save as .csv"
  end
  return '" t="inlineStr"><is><t xml:space="preserve">' .. xlsx.escape(value) .. "</t></is></c>"
end

---@param frame Frame
---@return string
local function column_widths(frame)
  return table.concat(lists.map(frame:names(), function(name, index)
    local width = math.max(text.width(name), 9)
    for _, label in ipairs(frame:raw(name):labels() or {}) do
      width = math.max(width, text.width(tostring(label)))
    end
    return ('<col min="%d" max="%d" width="%d" customWidth="1"/>'):format(
      index,
      index,
      math.min(width + 2, 60)
    )
  end))
end

---@param frame Frame
---@return string
local function sheet_xml(frame)
  local names = frame:names()
  local starts = lists.map(names, function(_, index) return '<c r="' .. xlsx.letters(index) end)
  local columns = lists.map(names, function(name) return frame:raw(name) end)
  local head = lists.map(
    names,
    function(name, index) return starts[index] .. '1" s="1' .. cell_end(name) end
  )
  local rows = { '<row r="1">' .. table.concat(head) .. "</row>" }
  for row = 1, #frame do
    local cells = {}
    for index, column in ipairs(columns) do
      local value = column:get(row)
      if value ~= nil then cells[#cells + 1] = starts[index] .. row + 1 .. cell_end(value) end
    end
    rows[row + 1] = ('<row r="%d">%s</row>'):format(row + 1, table.concat(cells))
  end
  local widths = #names > 0 and "<cols>" .. column_widths(frame) .. "</cols>" or ""
  return widths .. "<sheetData>" .. table.concat(rows) .. "</sheetData></worksheet>"
end

---@param xml string with names such as $MAIN
---@return string
local function document(xml)
  return '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n' .. xml:gsub("%$(%u+)", NAMES)
end

---@param frame Frame
---@return string bytes
function xlsx.render(frame)
  if #frame > MOST_ROWS or #frame:names() > MOST_COLUMNS then
    fail.call "save: a sheet holds at most 1,048,575 rows and 16,384 columns; save as .csv"
  end
  local parts = lists.map(PARTS, function(part) return { part[1], document(part[2]) } end)
  parts[#parts + 1] = { "xl/worksheets/sheet1.xml", document(SHEET_START) .. sheet_xml(frame) }
  return assert(require("sandbox.native.xlsx").pack("", parts))
end

return xlsx

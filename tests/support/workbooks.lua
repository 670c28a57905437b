-- Makes small workbooks for tests, without the product's writer.
local address = require "sandbox.input.book.address"
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.xlsx"
local support = require "tests.support"

local workbooks = {}

local SCHEMAS = "http://schemas.openxmlformats.org/"
local MAIN, LINKS =
  SCHEMAS .. "spreadsheetml/2006/main", SCHEMAS .. "officeDocument/2006/relationships"
local TYPE = "application/vnd.openxmlformats-"

local function escape(text)
  return (text:gsub("[<>&]", { ["<"] = "&lt;", [">"] = "&gt;", ["&"] = "&amp;" }))
end

--- A cell is a number, a boolean, a text, "=formula" or { "=formula", its saved value }.
local function cell_xml(name, value)
  if type(value) == "string" and value:find "^=" then value = { value } end
  local formula = type(value) == "table" and "<f>" .. escape(value[1]:sub(2)) .. "</f>"
  if formula then value = value[2] end
  local kind, body = "n", ""
  if type(value) == "number" then
    body = ("<v>%.17g</v>"):format(value)
  elseif type(value) == "boolean" then
    kind, body = "b", value and "<v>1</v>" or "<v>0</v>"
  elseif value and (formula or value:find "^#[%u/0]+[!?]?$") then
    kind, body = value:find "^#" and "e" or "str", "<v>" .. escape(value) .. "</v>"
  elseif value then
    kind, body = "inlineStr", '<is><t xml:space="preserve">' .. escape(value) .. "</t></is>"
  end
  return ('<c r="%s" t="%s">%s%s</c>'):format(name, kind, formula or "", body)
end

local function rows_xml(rows)
  local xml = {}
  for _, row in ipairs(lists.filter(lists.keys(rows), math.type)) do
    xml[#xml + 1] = ('<row r="%d">'):format(row)
    for _, column in ipairs(lists.keys(rows[row])) do
      xml[#xml + 1] = cell_xml(address.cell(row, column), rows[row][column])
    end
    xml[#xml + 1] = "</row>"
  end
  return table.concat(xml)
end

local function links_xml(links)
  local xml = lists.map(
    links,
    function(link, id)
      return ('<Relationship Id="r%d" Type="%s/%s" Target="%s"/>'):format(
        id,
        LINKS,
        link[1],
        link[2]
      )
    end
  )
  local root = '<Relationships xmlns="%spackage/2006/relationships">%s</Relationships>'
  return root:format(SCHEMAS, table.concat(xml))
end

--- A workbook's bytes. A sheet is a list of rows, with gaps if need be, and may have a `name`, a
--- `state`, `xml` in place of its rows, and more XML `after` them. `sheets.names` maps defined
--- names to formulas, `sheets.strings` and `sheets.styles` are those parts' inner XML, and
--- `sheets.parts` maps the names of other parts to their contents.
function workbooks.bytes(sheets)
  local parts, links, tabs, types, names = {}, {}, {}, {}, {}
  local function add(kind, path, root, xml)
    parts["xl/" .. path] = ('<%s xmlns="%s" xmlns:r="%s">%s</%s>'):format(
      root,
      MAIN,
      LINKS,
      xml,
      root
    )
    local override =
      '<Override PartName="/xl/%s" ContentType="%sofficedocument.spreadsheetml.%s+xml"/>'
    links[#links + 1], types[#types + 1] = { kind, path }, override:format(path, TYPE, kind)
  end
  for id, sheet in ipairs(sheets) do
    local xml = ("<sheetData>%s</sheetData>"):format(sheet.xml or rows_xml(sheet))
    add("worksheet", ("worksheets/sheet%d.xml"):format(id), "worksheet", xml .. (sheet.after or ""))
    local tab = '<sheet name="%s" sheetId="%d" state="%s" r:id="r%d"/>'
    tabs[id] = tab:format(escape(sheet.name or "Sheet" .. id), id, sheet.state or "visible", id)
  end
  if sheets.strings then add("sharedStrings", "sharedStrings.xml", "sst", sheets.strings) end
  if sheets.styles then add("styles", "styles.xml", "styleSheet", sheets.styles) end
  for name, formula in pairs(sheets.names or {}) do
    names[#names + 1] = ('<definedName name="%s">%s</definedName>'):format(name, escape(formula))
  end
  parts["xl/_rels/workbook.xml.rels"] = links_xml(links)
  parts["_rels/.rels"] = links_xml { { "officeDocument", "xl/workbook.xml" } }
  local contents = "<sheets>%s</sheets><definedNames>%s</definedNames>"
  add(
    "sheet.main",
    "workbook.xml",
    "workbook",
    contents:format(table.concat(tabs), table.concat(names))
  )
  parts["[Content_Types].xml"] = ('<Types xmlns="%spackage/2006/content-types">'):format(SCHEMAS)
    .. ('<Default Extension="rels" ContentType="%spackage.relationships+xml"/>'):format(TYPE)
    .. table.concat(types)
    .. "</Types>"
  parts = lists.merge(parts, sheets.parts)
  return assert(
    native.pack("", lists.map(lists.keys(parts), function(name) return { name, parts[name] } end))
  )
end

--- Writes such a workbook to a scratch file, and returns its path.
function workbooks.file(sheets, name)
  return support.file(name or "game.xlsx", workbooks.bytes(sheets))
end

return workbooks

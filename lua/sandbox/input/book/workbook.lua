-- An .xlsx file as sheets of cells. A sheet is unpacked when it is first asked for.
local address = require "sandbox.input.book.address"
local dates = require "sandbox.input.book.dates"
local encoding = require "sandbox.native.encoding"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local native = require "sandbox.native.xlsx"
local paths = require "sandbox.base.paths"

local MAX_UNPACKED = 1 << 30
local SAVE_AGAIN = 'open it and save it as "Excel Workbook (.xlsx)"'
local COMPOUND_FILE = "\xD0\xCF\x11\xE0"

---@class book.Tab a sheet that may not have been read yet
---@field name string
---@field is_hidden boolean
---@field part string
---@field position integer

---@class book.Sheet: book.Tab
---@field cells book.Cells
---@field last_row integer of those that hold something
---@field merged book.Range[]
---@field hidden_rows table<integer, true>

---@class book.Name a defined name
---@field name string
---@field formula string
---@field sheet string? the only one on which it holds

---@class book.Workbook
---@field name string the file's
---@field bytes string
---@field archive book.Archive
---@field tabs book.Tab[] in their order, without the sheets that hold only a chart
---@field names book.Name[]
---@field counts_from_1904 boolean
---@field rounds_as_shown boolean Excel's option "Set precision as displayed"
---@field package parts table<string, string> each part's name, by its lower case
---@field package by_name table<string, book.Tab> as they have been asked for
---@field package links book.Link[]
---@field package sheets table<string, book.Sheet> by part
---@field package shared { texts: string[], count: integer, date_styles: table }?
local Workbook = {}
Workbook.__index = Workbook

---Whether a file's bytes are those of some spreadsheet program, and not text.
---@param bytes string
---@return boolean
function Workbook.recognises(bytes)
  return bytes:sub(1, 4) == "PK\3\4" or bytes:sub(1, 4) == COMPOUND_FILE
end

---@param self book.Workbook
---@param part string
---@param fault string
local function refuse_part(self, part, fault)
  fail.input(self.name, "cannot read the part %s: %s; %s", part, fault, SAVE_AGAIN)
end

---@param self book.Workbook
---@param part string?
---@param ... string the names of the wanted elements
---@return table<string, string>[]
local function elements(self, part, ...)
  if not part then return {} end
  local wanted = {}
  for _, tag in ipairs { ... } do
    wanted[tag] = true
  end
  local found, fault = self.archive:elements(part, wanted)
  return found or refuse_part(self, part, fault --[[@as string]]) --[[@as table]]
end

---@alias book.Link { id: string, type: string, part: string }

---The parts that a part refers to.
---@param self book.Workbook
---@param part string "" for the workbook's root
---@return book.Link[]
local function links_of(self, part)
  local folder, leaf = part:gsub("\\", "/"):match "^(.-)([^/]*)$"
  local list = self.parts[(folder .. "_rels/" .. leaf .. ".rels"):lower()]
  return lists.map(elements(self, list, "Relationship"), function(link)
    local target, steps = (link.Target or ""):gsub("\\", "/"), {}
    for step in (target:find "^/" and target or folder .. target):gmatch "[^/]+" do
      if step == ".." then
        table.remove(steps)
      elseif step ~= "." then
        steps[#steps + 1] = step
      end
    end
    local path = table.concat(steps, "/")
    local kind = (link.Type or ""):match "^.*/(.*)"
    return { id = link.Id or "", type = kind, part = self.parts[path:lower()] or path }
  end)
end

---@param links book.Link[]
---@param kind string
---@return string? part
local function linked(links, kind)
  local link = lists.find(links, function(one) return one.type == kind end)
  return link and link.part
end

---@param name string
---@param bytes string
---@return book.Archive
local function open_archive(name, bytes)
  if bytes:sub(1, 4) == COMPOUND_FILE then
    if bytes:find(("EncryptedPackage"):gsub(".", "%0\0"), 1, true) then
      fail.input(name, "this workbook is locked with a password; save a copy without one")
    end
    fail.input(name, "this workbook is in the older .xls format; %s", SAVE_AGAIN)
  elseif not Workbook.recognises(bytes) then
    if paths.name(name):find "^~%$" then
      fail.input(name, "this is the lock file of an open workbook; give the name without ~$")
    end
    fail.input(name, "this is not a workbook, whatever its name says; %s", SAVE_AGAIN)
  end
  local archive = native.open(bytes)
  if not archive then fail.input(name, "this workbook is cut short or damaged; copy it again") end
  return archive --[[@as book.Archive]]
end

---@param self book.Workbook
local function list_parts(self)
  local size = 0
  for _, part in ipairs(self.archive:parts()) do
    self.parts[part.name:gsub("\\", "/"):lower()] = part.name
    size = size + part.size
    if part.is_locked then
      fail.input(self.name, "this workbook is locked with a password; save a copy without one")
    end
  end
  if size > MAX_UNPACKED then
    fail.input(self.name, "unpacks to more than the limit of 1 GiB; save a copy with fewer sheets")
  end
end

---@param flag string?
---@return boolean
local function is_on(flag) return flag == "1" or flag == "true" end

---@param self book.Workbook
---@param main string the part that lists the sheets
local function read_contents(self, main)
  local links, titles = {}, {}
  for _, link in ipairs(self.links) do
    links[link.id] = link
  end
  for _, element in ipairs(elements(self, main, "sheet", "definedName", "workbookPr", "calcPr")) do
    local name, link = element.name or "", links[element.id]
    if element.tag == "sheet" then
      titles[#titles + 1] = name
      if not link then refuse_part(self, main, ('the sheet "%s" is missing'):format(name)) end
      local is_hidden = (element.state or "visible") ~= "visible"
      local tab =
        { name = name, is_hidden = is_hidden, part = link.part, position = #self.tabs + 1 }
      if link.type == "worksheet" then
        self.tabs[tab.position], self.by_name[name] = tab, tab
      end
    elseif element.tag == "definedName" then
      local sheet = titles[(tonumber(element.localSheetId) or -1) + 1]
      table.insert(self.names, { name = name, formula = element.text, sheet = sheet })
    end
    if is_on(element.date1904) then self.counts_from_1904 = true end
    if element.fullPrecision then self.rounds_as_shown = not is_on(element.fullPrecision) end
  end
end

---Refuses, with the remedy, whatever is not a whole .xlsx or .xlsm file.
---@param name string what messages call the file
---@param bytes string
---@return book.Workbook
function Workbook.open(name, bytes)
  local self = setmetatable({
    name = name,
    bytes = bytes,
    archive = open_archive(name, bytes),
    tabs = {},
    names = {},
    counts_from_1904 = false,
    rounds_as_shown = false,
    parts = {},
    by_name = {},
    sheets = {},
  }, Workbook)
  list_parts(self)
  local main = linked(links_of(self, ""), "officeDocument") or self.parts["xl/workbook.xml"]
  if main and not main:find "%.bin$" then
    self.links = links_of(self, main)
    read_contents(self, main)
  end
  if #self.tabs == 0 then fail.input(name, "this is not an .xlsx workbook; %s", SAVE_AGAIN) end
  return self
end

---@param self book.Workbook
---@return table<integer, true> styles those that show a number as a date
local function date_styles(self)
  local codes, found, style = {}, {}, nil
  local part = self.parts[(linked(self.links, "styles") or "xl/styles.xml"):lower()]
  for _, element in ipairs(elements(self, part, "numFmt", "cellXfs", "cellStyleXfs", "xf")) do
    local id = math.tointeger(tonumber(element.numFmtId)) or 0
    if element.tag == "numFmt" then
      codes[id] = element.formatCode
    elseif element.tag ~= "xf" then
      style = element.tag == "cellXfs" and 0 or nil
    elseif style then
      found[style], style = dates.is_format(id, codes[id]) or nil, style + 1
    end
  end
  return found
end

---What every sheet needs, read once.
---@param self book.Workbook
---@return { texts: string[], count: integer, date_styles: table }
local function read_shared(self)
  local part = self.parts[(linked(self.links, "sharedStrings") or "xl/sharedStrings.xml"):lower()]
  local texts, fault = {}, nil ---@type any, any
  if part then
    texts, fault = self.archive:strings(part)
  end
  if fault then refuse_part(self, part, fault) end
  return { texts = texts, count = #texts, date_styles = date_styles(self) }
end

---The sheet with this name, in any case, if there is one.
---@param name string
---@return book.Tab?
function Workbook:find(name)
  if not self.by_name[name] then
    local folded = encoding.fold(name)
    self.by_name[name] = lists.find(
      self.tabs,
      function(tab) return encoding.fold(tab.name) == folded end
    )
  end
  return self.by_name[name]
end

---@param which string|integer its name or, failing that, its position
---@return book.Sheet
function Workbook:sheet(which)
  local tab = type(which) == "string" and self:find(which) or self.tabs[tonumber(which)]
  if not tab then
    local names = lists.pluck(self.tabs, "name")
    fail.input(self.name, "%s", fail.describe_unknown("sheet", which, names))
  end
  return self:open_tab(tab)
end

---@param tab book.Tab
---@return book.Sheet
function Workbook:open_tab(tab)
  if not self.sheets[tab.part] then
    self.shared = self.shared or read_shared(self)
    local texts, styles, count = self.shared.texts, self.shared.date_styles, self.shared.count
    local cells, merged, hidden = self.archive:cells(tab.part, texts, styles, count)
    if not cells then
      fail.input(self.name, 'cannot read the sheet "%s": %s; %s', tab.name, merged, SAVE_AGAIN)
    end
    ---@cast cells book.Cells
    local rows = cells:rows()
    self.sheets[tab.part] = lists.merge(
      tab,
      { cells = cells, last_row = rows[#rows] or 0, merged = merged, hidden_rows = hidden }
    )
  end
  return self.sheets[tab.part]
end

---@class book.ListObject: book.Range what Excel's "Format as Table" makes
---@field name string
---@field sheet string
---@field headings string[]
---@field header_rows integer
---@field total_rows integer

---@return book.ListObject[]
function Workbook:list_objects()
  local found = {}
  for _, tab in ipairs(self.tabs) do
    for _, link in ipairs(links_of(self, tab.part)) do
      local read = elements(self, link.type == "table" and link.part or nil, "table", "tableColumn")
      local head = table.remove(read, 1)
      local range = head and address.range(head.ref or "")
      found[#found + 1] = range
        and lists.merge(range, {
          name = head.displayName or head.name or "",
          sheet = tab.name,
          headings = lists.map(read, function(column) return column.name or "" end),
          header_rows = head.headerRowCount == "0" and 0 or 1,
          total_rows = (head.totalsRowCount or "0") == "0" and 0 or 1,
        })
    end
  end
  return found
end

---A date cell's value as text, such as "2024-03-01".
---@param days number|string
---@return string
function Workbook:spell_date(days) return dates.spell(days, self.counts_from_1904) end

return Workbook

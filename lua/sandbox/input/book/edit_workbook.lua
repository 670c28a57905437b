-- A workbook with some cells changed. Export tools read the saved values and never recalculate, so
-- those of the formulas that the cells feed are changed too. Every other byte stays as it was.
local Program = require "sandbox.input.book.formula"
local address = require "sandbox.input.book.address"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local native = require "sandbox.native.xlsx"
local splice = require "sandbox.input.book.splice"
local text = require "sandbox.base.text"
local xlsx = require "sandbox.frame.xlsx"

---@class book.Edit: book.Cell
---@field value any? nothing takes away a formula's saved value
---@field is_error boolean?

---@param element string a cell's XML
---@param edit book.Edit
---@return string
local function rewrite(element, edit)
  local prefix, attributes, inside = element:match "^<([^%s>:]*:?)c(%s?[^>]-)/?>(.*)$"
  attributes = attributes:gsub("%s+t%s*=%s*[\"']%a*[\"']", ""):gsub("%s+vm%s*=%s*[\"']%d*[\"']", "")
  local formula = inside:match "<[%w_]*:?f%f[%s/][^>]*/>"
    or inside:match "<[%w_]*:?f[%s>].-</[%w_]*:?f>"
  local value, kind, body = edit.value, nil, ""
  if type(value) == "string" then
    kind = edit.is_error and "e" or formula and "str" or "inlineStr"
    body = (kind == "inlineStr" and "<@is><@t>%s</@t></@is>" or "<@v>%s</@v>")
    value = xlsx.escape(value)
  elseif value ~= nil then
    kind, body = type(value) == "boolean" and "b" or nil, "<@v>%s</@v>"
    value = kind and (value and "1" or "0") or text.exact(value)
  end
  attributes = attributes .. (kind and (' t="%s"'):format(kind) or "")
  return ("<%sc%s>%s%s</%sc>"):format(
    prefix,
    attributes,
    formula or "",
    body:gsub("@", prefix):format(value),
    prefix
  )
end

---An empty cell may have an element, which gives its style, or none.
---@param xml string the sheet's
---@param edit book.Edit in a row that holds something
---@return integer first
---@return integer last
---@return string element
local function find_empty(xml, edit)
  local cells, row = edit.sheet.cells, edit.row
  local step, state = cells:each(row, 1, row, address.COLUMNS)
  local start = cells:span(step(state))
  local from, prefix = xml:sub(1, start):match "^.*()<([%w_]*:?)row[%s>]"
  local stop = xml:find("</" .. prefix .. "row>", start, true) --[[@as integer]]
  for first, letters, last in
    xml:sub(from, stop):gmatch "()<[%w_]*:?c%s[^>]-%f[%w]r=[\"'](%a+)[^>]*>()"
  do
    first, last = from + first - 1, from + last - 2
    if address.column(letters) == edit.column then
      if xml:sub(last - 1, last) ~= "/>" then
        last = select(2, xml:find("</" .. prefix .. "c>", last, true))
      end
      return first, last, xml:sub(first, last)
    elseif address.column(letters) > edit.column then
      stop = first
      break
    end
  end
  return stop, stop - 1, ('<%sc r="%s"/>'):format(prefix, address.cell(row, edit.column))
end

---@param workbook book.Workbook
---@param edits book.Edit[] of one sheet
---@return string xml
local function edit_sheet(workbook, edits)
  local sheet = edits[1].sheet
  local xml = workbook.archive:read(sheet.part) or ""
  if xml == "" or xml:sub(1, 4):find "\0" then
    fail.input(
      workbook.name,
      'cannot change the sheet "%s"; open the workbook and save it first',
      sheet.name
    )
  end
  table.sort(edits, function(a, b) return a.row << 15 | a.column < b.row << 15 | b.column end)
  return splice.apply(
    xml,
    lists.map(edits, function(edit)
      local first, last = sheet.cells:span(edit.row, edit.column)
      local element = first and xml:sub(first, last)
      if not first then
        first, last, element = find_empty(xml, edit)
      end
      return { first = first, last = last, text = rewrite(element, edit) }
    end)
  )
end

---@param program formula.Program
---@param lost formula.Node[]
local function warn_about_lost(program, lost)
  local fault = lost[1].fault --[[@as formula.Fault]]
  log.warn(
    "%s: cannot compute this formula: %s. So %s no saved value; "
      .. "open the written file in a spreadsheet program and save it",
    program:place(fault.cell),
    fault.cause,
    #lost == 1 and "it has" or text.count(#lost, "formula") .. " have"
  )
end

---The formulas whose saved values the edits make wrong.
---@param workbook book.Workbook
---@param typed book.Edit[]
---@return book.Edit[]
local function recalculate(workbook, typed)
  local words = lists.filter(
    lists.pluck(typed, "value"),
    function(value) return not math.type(value) end
  )
  local outputs = Program.formula_cells(workbook)
  local program = Program.compile(
    workbook,
    { inputs = typed, outputs = outputs, words = words, keeps_chance = true }
  )
  for index, edit in ipairs(typed) do
    program:set(program.inputs[index], edit.value)
  end
  local edits, lost = {}, {}
  for _, node in ipairs(program.outputs) do
    local saved = node.sheet.cells:get(node.row, node.column)
    local edit = { sheet = node.sheet, row = node.row, column = node.column }
    if node.is_fed and node.fault then
      lost[#lost + 1] = node
    elseif node.is_fed then
      edit.value, edit.is_error = program:value(node)
    end
    if node.is_fed and edit.value ~= saved then edits[#edits + 1] = edit end
  end
  if #lost > 0 then warn_about_lost(program, lost) end
  return edits
end

---A kernel's knob may stand on a formula. That is kept, so it must come to the knob's value.
---@param workbook book.Workbook
---@param entries book.Entry[] those on formulas
---@param computed book.Edit[]
local function check_formulas(workbook, entries, computed)
  local results, has_warned = {}, false
  for _, edit in ipairs(computed) do
    results[address.cell(edit.row, edit.column, edit.sheet.name)] = edit.value
  end
  for _, entry in ipairs(entries) do
    local cell = address.cell(entry.row, entry.column, entry.origin.sheet)
    local place, result = workbook.name .. ": " .. cell, results[cell]
    local is_wanted = math.type(result)
      and math.type(entry.to)
      and math.abs(result - entry.to) <= 1e-12 * math.abs(result)
    if entry.to ~= nil and not is_wanted then
      local remedy = "paste its value over it, or change the cells that it reads"
      fail.input(
        place,
        "%s cannot be written here, since the cell holds a formula; %s",
        entry.name,
        remedy
      )
    elseif entry.to == nil and result ~= nil and not has_warned then
      has_warned = true
      log.warn(
        "%s: this formula now gives %s, but the model was run with %s at %s",
        place,
        result,
        entry.name,
        entry.from
      )
    end
  end
end

---@param source input.Source
---@param entries book.Entry[] all of the workbook's, changed or not
---@return string bytes
return function(source, entries)
  local workbook, typed, on_formulas = source.workbook, {}, {} ---@cast workbook -?
  for _, entry in ipairs(entries) do
    local sheet = workbook:sheet(entry.origin.sheet)
    if select(3, sheet.cells:get(entry.row, entry.column)) then
      on_formulas[#on_formulas + 1] = entry
    elseif entry.to ~= nil then
      typed[#typed + 1] =
        { sheet = sheet, row = entry.row, column = entry.column, value = entry.to }
    end
  end
  local computed = recalculate(workbook, typed)
  check_formulas(workbook, on_formulas, computed)
  local by_sheet = lists.group(
    lists.join(typed, computed),
    function(edit) return edit.sheet.part end
  )
  local parts = lists.map(
    by_sheet,
    function(edits) return { edits[1].sheet.part, edit_sheet(workbook, edits) } end
  )
  local bytes = native.pack(workbook.bytes, parts)
  if not bytes then
    fail.input(source.name, "cannot copy this workbook; open it and save it first")
  end
  return bytes --[[@as string]]
end

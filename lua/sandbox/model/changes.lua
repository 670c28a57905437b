-- The knobs that stand for cells: which have changed, and the files with those changes made.
local Catalogue = require "sandbox.model.catalogue"
local Frame = require "sandbox.frame"
local Run = require "sandbox.run"
local address = require "sandbox.input.book.address"
local fail = require "sandbox.base.fail"
local file = require "sandbox.native.file"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local output = require "sandbox.run.output"
local paths = require "sandbox.base.paths"
local text = require "sandbox.base.text"

local changes = {}

---Undoes what the options `scale` and `values` did to a cell.
---@param origin input.Origin
---@param value any
---@return any
local function as_in_file(origin, value)
  if origin.scale and math.type(value) then
    value = tonumber(("%.15g"):format(value / origin.scale))
  end
  for word, meaning in pairs(origin.values or {}) do
    if meaning == value then return word end
  end
  return math.type(value) and math.tointeger(value) or value
end

---@param model Model
---@param wants_all boolean whether to list the unchanged cells too
---@return book.Entry[] entries
---@return string[] others the changed knobs that have no cell
local function list_entries(model, wants_all)
  local entries, others = {}, {}
  for _, found in ipairs(Catalogue.members(model.definition.knobs.entries)) do
    local from, origin = found.value, found.origin
    if found.position then
      from = found.in_file and found.in_file:get(found.position) or found.values[found.position]
    end
    local now, record =
      knob.decode(found, model.point:get(found.slot + 1)), found.record or found.position
    local row, column
    if origin and (wants_all or now ~= from) then
      row, column = origin.cell(record, found.field)
    end
    if row then
      local entry = { name = found.name, origin = origin, record = record, field = found.field }
      entry.row, entry.column, entry.from = row, column, as_in_file(origin, from)
      if now ~= from then entry.to = as_in_file(origin, now) end
      entries[#entries + 1] = entry
    elseif now ~= from then
      others[#others + 1] = found.name
    end
  end
  return entries, others
end

---@param others string[]
---@return string
local function describe_others(others)
  return ("changed too, but in no cell: %s"):format(text.list(others, 6))
end

---What goes into a cell must be shown with all its digits.
---@param frame Frame
---@return string
local function print_in_full(frame)
  if #frame == 0 then return table.concat({ "no cell has changed", frame:about().note }, "\n") end
  return require "sandbox.frame.print"(frame, nil, 15)
end

---@param model Model
---@return Frame
function changes.list(model)
  local entries, others = list_entries(model, false)
  local rows = lists.map(entries, function(entry)
    local cell = address.cell(entry.row, entry.column, entry.origin.sheet)
    return {
      knob = entry.name,
      file = paths.name(entry.origin.source.name),
      cell = cell,
      from = entry.from,
      to = entry.to,
    }
  end)
  local note = #others > 0 and describe_others(others) or nil
  local about = { note = note, print = print_in_full }
  return Frame.from_rows({ "knob", "file", "cell", "from", "to" }, rows, about)
end

---@param entries book.Entry[]
---@return book.Entry[][] files the entries of each file that has a change
local function by_file(entries)
  local keys = {}
  local files = lists.group(entries, function(entry)
    local source = entry.origin.source
    keys[source] = keys[source] or paths.name(source.name) .. "\0" .. source.bytes
    return keys[source]
  end)
  local function has_changed(entry) return entry.to ~= nil end
  return lists.filter(files, function(own) return lists.find(own, has_changed) end)
end

---@param source input.Source
---@param in_place boolean?
---@param taken table<string, string> the files that go to each path so far
---@return string path
local function choose_path(source, in_place, taken)
  local path = in_place and source.name
    or paths.join(Run.current().settings.out, paths.name(source.name))
  if in_place and file.read(path, #source.bytes) ~= source.bytes then
    fail.input(path, "the file has changed since it was read, so it is left as it is; run again")
  elseif not in_place and file.stamp(path) and file.stamp(path) == file.stamp(source.name) then
    fail.call(
      "write: %s is the file that was read; give another --out, or write { in_place = true }",
      path
    )
  elseif taken[path] then
    fail.call(
      "write: %s and %s would both be written to %s; rename one",
      taken[path],
      source.name,
      path
    )
  end
  taken[path] = source.name
  return path
end

---Every file is made before any is written, so that a refusal leaves them all alone.
---@param model Model
---@param options { in_place: boolean? }?
function changes.write(model, options)
  local in_place = fail.check_options(options, { in_place = "boolean" }).in_place
  Run.current():will_work()
  local entries, others = list_entries(model, true)
  if #entries == 0 then
    fail.call("write: no knob of %s comes from a cell of a CSV file or a workbook", model.name)
  end
  local taken = {}
  local saves = lists.map(by_file(entries), function(own)
    local source = own[1].origin.source
    local path = choose_path(source, in_place, taken)
    local edit = source.workbook and require "sandbox.input.book.edit_workbook"
      or require "sandbox.input.book.edit_text"
    return { path = path, content = edit(source, own) }
  end)
  if #others > 0 then log.note("write: %s", describe_others(others)) end
  if #saves == 0 then log.note "write: no cell has changed, so nothing is written" end
  for _, save in ipairs(saves) do
    output.write_at(save.path, save.content)
  end
end

return changes

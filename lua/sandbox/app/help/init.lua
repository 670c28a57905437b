-- The text of `help`.
local docs = require "sandbox.app.help.docs"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local members = require "sandbox.app.help.members"
local sandbox = require "sandbox"
local terminal = require "sandbox.run.terminal"
local text = require "sandbox.base.text"

local help = {}

help.TOUR = [[
A model turns knobs into metrics. An experiment on it gives a table, which you
can print, draw or save. Try these lines, one by one:

  curve = flow.load { 11, 13, 16, 39, 32, 37 }   -- or flow.load "levels.csv"
  curve                                          -- its knobs and metrics
  curve:trace():where { zone = "anxious" }       -- which levels are too hard?
  easier = curve:with { ["difficulty[4]"] = 24 } -- try a change
  curve:compare(easier)                          -- did it help?
  easier:trace():show()                          -- see the flow band
  easier:trace():plot():save "band.png"          -- save it under out/
  curve:sweep { lag = range(1, 6) }              -- try many values
  transcript "mine.lua"                          -- keep all this as a script

help(sandbox) lists everything; help(curve) or help "solve" explains one thing.
Tab completes names, Ctrl-R searches earlier lines, and _ is the last value.]]

local COMMON_OPTIONS = "`metrics`, `method`, `trials`, `seed`, `seeds`"

---@param words string
---@param lead string what the first line starts with; the others are indented as far
---@return string
local function wrap(words, lead)
  local width, lines = math.min(terminal.size(), 100), { lead }
  for word in words:gmatch "%S+" do
    local line = lines[#lines]
    if #line > #lead and text.width(line .. word) >= width then
      lines[#lines + 1] = (" "):rep(#lead)
    end
    lines[#lines] = lines[#lines] .. word .. " "
  end
  return (table.concat(lines, "\n"):gsub(" +\n", "\n"):gsub(" +$", ""))
end

---@param rows { name: string, text: string }[]
---@return string?
local function definitions(rows)
  local longest = lists.best(rows, function(row) return #row.name end)
  local width = longest and #longest.name + 2 or 0
  local lines = lists.map(
    rows,
    function(row) return wrap(row.text, "  " .. text.pad(row.name, width)) end
  )
  return longest and table.concat(lines, "\n")
end

---@param usage string?
---@return string?
local function example(usage) return usage and "Example:\n  " .. usage:gsub("\n", "\n  ") end

---@param ... string? paragraphs
---@return string
local function page(...)
  local paragraphs = {}
  for _, paragraph in pairs { ... } do
    if paragraph ~= "" then paragraphs[#paragraphs + 1] = paragraph end
  end
  return table.concat(paragraphs, "\n\n")
end

---@param doc Doc
---@return string
local function explain_function(doc)
  local rows = {}
  for _, parameter in ipairs(doc.parameters) do
    local words = parameter.text:gsub("^also ", "Options; also "):gsub("^Options", COMMON_OPTIONS)
    local fields = docs.fields(words:match "^[%w.]+Options$")
    rows[#rows + 1] = { name = parameter.name, text = #fields > 0 and "any of:" or words }
    for _, field in ipairs(fields) do
      rows[#rows + 1] = { name = "  " .. field.name:gsub("%?$", ""), text = field.text }
    end
  end
  return page(doc.call, wrap(doc.summary, ""), definitions(rows), example(doc.usage))
end

---@param doc Doc?
---@return string
local function first_sentence(doc)
  return doc and (doc.summary:match "^(.-%.) " or doc.summary) or ""
end

---@param functions table<string, function>
---@return Doc[]
local function docs_of(functions)
  local found = {}
  for _, member in pairs(functions) do
    found[#found + 1] = type(member) == "function" and docs.of_function(member) or nil
  end
  return found
end

---@param class Doc?
---@param functions Doc[]
---@return string
local function explain_class(class, functions)
  local rows = lists.map(
    functions,
    function(doc)
      return { name = doc.call:match "[.:][%w_]+" or doc.name, text = first_sentence(doc) }
    end
  )
  local shown = lists.best(
    functions,
    function(doc) return doc.name == "load" and 2 or doc.class == (class or {}).name and 1 or 0 end
  )
  return page(class and wrap(class.summary, ""), definitions(rows), shown and example(shown.usage))
end

---The most specific class that some of these functions belong to.
---@param functions Doc[]
---@return Doc?
local function class_of(functions)
  local classes = {}
  for _, doc in ipairs(functions) do
    classes[#classes + 1] = docs.of_class(doc.class)
  end
  return lists.best(classes, function(class) return class.class and 1 or 0 end)
end

---@param name string
---@return string? words for a value in `sandbox`, such as `overrides`
local function explain_field(name)
  for _, field in ipairs(docs.fields "Sandbox") do
    if field.name == name and field.text:find " " then return field.text end
  end
end

---@return string
local function explain_library()
  local rows = lists.map(members.fields(sandbox), function(name)
    local value, doc = sandbox[name], nil
    if type(value) == "function" then doc = docs.of_function(value) end
    if type(value) == "table" then doc = class_of(docs_of(value)) end
    return { name = name, text = doc and first_sentence(doc) or explain_field(name) or "" }
  end)
  local documented = lists.filter(rows, function(row) return row.text ~= "" end)
  local also = 'See also help "model", help "frame", help "picture" and help "rng".'
  return page(docs.of_class("Sandbox").summary, definitions(documented), also)
end

---@param name string
---@return string
local function explain_name(name)
  local function is_named(doc)
    return doc.name == name or doc.call:match "^[^(]*" == name:gsub("^sandbox%.(.+%.)", "%1")
  end
  -- In "curve:trace", what stands before the colon is the designer's own name.
  if not lists.find(docs.all(), is_named) then name = name:match "[^:]*$" end
  local pages = lists.map(lists.filter(docs.all(), is_named), explain_function)
  if #docs.members(name) > 0 then
    pages[#pages + 1] = explain_class(docs.of_class(name), docs.members(name))
  end
  pages[1] = pages[1] or explain_field(name)
  if #pages == 0 then
    local function names_it(class) return class.summary:find("`" .. name .. "`", 1, true) end
    local classes = lists.filter(docs.classes(), names_it)
    pages = lists.map(classes, function(class) return wrap(class.summary, "") end)
  end
  if #pages == 0 then
    fail.call(
      'there is no help on "%s"%s',
      name,
      text.suggest(name, lists.pluck(docs.all(), "name"))
    )
  end
  return page(table.unpack(pages))
end

---@param subject any a function, a module, a model, a frame, a picture, or a name
---@return string
function help.explain(subject)
  if rawequal(subject, sandbox) or subject == "sandbox" then return explain_library() end
  if type(subject) == "string" then return explain_name(subject) end
  if type(subject) == "function" then
    local doc = docs.of_function(subject)
    return doc and explain_function(doc)
      or "This function is not part of sandbox, so it has no help here."
  end
  local functions = docs_of(members.methods(subject))
  if #functions == 0 then
    return ('There is no help on %s. Try help(sandbox), or a name in quotes: help "sweep".'):format(
      text.describe(subject)
    )
  end
  local is_model = getmetatable(subject) and getmetatable(subject).__name == "model"
  return page(is_model and tostring(subject) or nil, explain_class(class_of(functions), functions))
end

return help

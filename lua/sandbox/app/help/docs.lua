-- Reads the library's annotations: the one source of help, of completion and of an editor's hints.
local lists = require "sandbox.base.lists"
local process = require "sandbox.native.process"

local docs = {}

---@class Doc
---@field name string
---@field class string? the class that a function belongs to, or that a class extends
---@field call string? as in "Model:run(options)"
---@field summary string
---@field parameters { name: string, text: string }[] or a class's fields
---@field returns string? the class of the first result
---@field usage string?
---@field is_internal boolean?

---@class DocFile
---@field functions table<integer, Doc> by line
---@field classes Doc[]

---Splits "string|{ a: b } words" into the type and the words after it.
---@param rest string
---@return string type
---@return string words
local function split_type(rest)
  local masked = rest
  for _, group in ipairs { "%b{}", "%b()", "%b<>", "%b[]" } do
    masked = masked:gsub(group, function(inside) return ("x"):rep(#inside) end)
  end
  local length = #masked:gsub(": ", "::"):match "^%S*"
  return rest:sub(1, length), rest:sub(length + 2)
end

---@param lines string[] a comment, without its dashes
---@return Doc
local function read_comment(lines)
  local doc, summary, tag = { name = "", parameters = {} }, {}, nil
  for _, line in ipairs(lines) do
    local new_tag, rest = line:match "^@(%a+) ?(.*)"
    local parameter = doc.parameters[#doc.parameters]
    tag = new_tag or tag
    if new_tag == "param" or new_tag == "field" then
      local name, declared = rest:match "^(%S+) (.*)"
      local kind, words = split_type(declared)
      if name ~= "self" then
        table.insert(doc.parameters, { name = name, text = words ~= "" and words or kind })
      end
    elseif new_tag == "return" then
      doc.returns = doc.returns or split_type(rest)
    elseif new_tag == "class" then
      doc.name, doc.class = rest:match "^[%w_.]+", rest:match ": *([%w_.]+)"
    elseif tag == "usage" then
      doc.usage = new_tag and rest or doc.usage .. "\n" .. line
    elseif tag == "internal" then
      doc.is_internal = true
    elseif (tag == "param" or tag == "field") and parameter then
      parameter.text = parameter.text .. " " .. line
    elseif not tag then
      summary[#summary + 1] = line
    end
  end
  doc.summary = table.concat(summary, " ")
  return doc
end

---@param source string
---@return DocFile
local function read_file(source)
  local read, comment, class_of, number = { functions = {}, classes = {} }, {}, {}, 0
  for line in source:gmatch "[^\n]*" do
    number = number + 1
    if line:find "^%-%-%-" then
      comment[#comment + 1] = line:sub(4)
    elseif #comment > 0 then
      local doc, variable = read_comment(comment), line:match "^local ([%w_]+) ="
      local owner, joint, name, arguments = line:match "function ?([%w_]*)([.:]?)([%w_]*)(%b())"
      if doc.name ~= "" then
        local only_adds_methods = #comment == 1 and not doc.class
        if not only_adds_methods then read.classes[#read.classes + 1] = doc end
        class_of[variable or ""] = doc.name
      elseif owner then
        if arguments:find "^%(self" then
          joint, arguments = ":", arguments:gsub("self,? ?", "")
        end
        doc.name, doc.class = name ~= "" and name or owner, joint ~= "" and class_of[owner] or nil
        doc.call = (joint == ":" and owner:lower():gsub("^(.+)model$", "%1_model") or owner)
          .. joint
          .. name
          .. arguments
        doc.call = doc.call:gsub("^prompt%.", "")
        read.functions[number] = doc
      end
      comment = {}
    end
  end
  return read
end

local sources = process.embedded()

---@type table<string, DocFile>
local files = setmetatable({}, {
  __index = function(known, path)
    known[path] = read_file(sources[path] or "")
    return known[path]
  end,
})

---The files that declare something public.
---@return DocFile[]
local function public_files()
  local paths = lists.filter(
    lists.keys(sources),
    function(path) return sources[path]:find "\n%-%-%-@usage" end
  )
  return lists.map(paths, function(path) return files[path] end)
end

---@param body function
---@return Doc?
function docs.of_function(body)
  local where = debug.getinfo(body, "S")
  local path = where.source:match "^=%[(.*)%]$"
  return path and files[path].functions[where.linedefined]
end

---Every function that has an example.
---@return Doc[]
function docs.all()
  local all = {}
  for _, read in ipairs(public_files()) do
    for _, doc in pairs(read.functions) do
      if doc.usage then all[#all + 1] = doc end
    end
  end
  return all
end

---@return Doc[]
function docs.classes() return lists.join(table.unpack(lists.pluck(public_files(), "classes"))) end

---@param name string? in any letter case
---@return Doc?
function docs.of_class(name)
  if not name then return nil end
  for _, doc in ipairs(docs.classes()) do
    if doc.name:lower() == name:lower() then return doc end
  end
end

---The fields of a class in any file, then those that it inherits.
---@param name string?
---@return { name: string, text: string }[]
function docs.fields(name)
  for path, source in pairs(name and sources or {}) do
    for _, class in ipairs(source:find("@class " .. name, 1, true) and files[path].classes or {}) do
      if class.name == name then return lists.join(class.parameters, docs.fields(class.class)) end
    end
  end
  return {}
end

---A class's public functions, then those that it inherits.
---@param name string?
---@return Doc[]
function docs.members(name)
  local class = docs.of_class(name)
  if not class then return {} end
  local own = lists.filter(docs.all(), function(doc) return doc.class == class.name end)
  return lists.join(own, docs.members(class.class))
end

return docs

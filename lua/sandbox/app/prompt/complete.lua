-- Tab completion. It looks values up, and never runs the code that was typed.
local docs = require "sandbox.app.help.docs"
local fail = require "sandbox.base.fail"
local file = require "sandbox.native.file"
local lists = require "sandbox.base.lists"
local members = require "sandbox.app.help.members"
local paths = require "sandbox.base.paths"
local terminal = require "sandbox.run.terminal"
local text = require "sandbox.base.text"

local MOST_LISTED = 120
local KEYWORDS =
  { "else", "false", "function", "local", "repeat", "return", "then", "true", "while" }

---@param scope Scope
---@param path string such as "result.model"
---@return any
local function look_up(scope, path)
  local value = scope:get(path:match "^[%w_]*")
  for name in path:gmatch "%.([%w_]+)" do
    local is_found, field = pcall(function() return value[name] end)
    value = is_found and field or nil
  end
  return value
end

---The names known to the model or frame whose method is being called. After a chain of calls there
---is none to look at.
---@param scope Scope
---@param typed string
---@return string[] knobs
---@return string[] others metrics, or columns
local function own_names(scope, typed)
  local path, method = typed:match "([%w_.]*):([%w_]+)[^:]*$"
  local value = path and path ~= "" and method ~= "save" and look_up(scope, path)
  local kind = type(getmetatable(value)) == "table" and getmetatable(value).__name
  if kind == "frame" then return value:names(), value:names() end
  if kind ~= "model" then return {}, {} end
  local _, learnt = fail.refusal(require("sandbox.engine").learn_metrics, value)
  return value.definition.knobs:names(), (learnt or value.definition.metrics):names()
end

---The methods of what the last call returns, by its annotation.
---@param before string
---@return string[]
local function methods_after_call(before)
  local call = before:match "^(.-)%s*%b()$"
    or before:match "^(.-)%s*%b{}$"
    or before:match '^(.-)%s*%b""$'
  local name, methods = (call or ""):match "[%w_]*$", {}
  for _, doc in ipairs(docs.all()) do
    local class = doc.name == name and (doc.returns == "M" and "Model" or doc.returns)
    methods = lists.join(methods, class and lists.pluck(docs.members(class), "name") or {})
  end
  return methods
end

---@param scope Scope
---@param typed string
---@return string stem
---@return string[] candidates
local function candidates_for(scope, typed)
  local bare = typed:gsub('"[^"]*"', '""'):gsub("'[^']*'", '""')
  local quoted = bare:gsub('""', ""):match "[\"'](.*)$"
  if quoted then
    local knobs, others = own_names(scope, typed)
    if #others > 0 then return quoted, lists.join(knobs, others) end
    if bare:find "^%s*help" then return quoted, lists.pluck(docs.all(), "name") end
    local folder, stem = paths.folder(quoted), paths.name(quoted)
    return stem,
      lists.filter(
        file.list(folder == "" and "." or folder),
        function(name) return not name:find "^%." end
      )
  end

  local before, joint, stem = bare:match "^(.-)([.:]?)([%w_]*)$"
  local path = before:match "[%a_][%w_.]*$"
  if joint == ":" then
    return stem,
      path and lists.keys(members.methods(look_up(scope, path))) or methods_after_call(before)
  elseif joint == "." and not before:find "%.$" then
    return stem, path and members.fields(look_up(scope, path)) or {}
  end
  local is_key = before:find "[{,]%s*$" and before:gsub("%b{}", ""):find "{"
  local knobs, metrics = own_names(scope, is_key and typed or "")
  local keys = before:find "solve%s*%(?%s*{[^{}]*$" and metrics
    or before:find "=%s*{[^{}]*$" and { "min", "max", "step" }
    or knobs
  local matching = lists.filter(keys, function(name) return name:sub(1, #stem) == stem end)
  return stem, #matching > 0 and matching or lists.join(members.fields(_G), KEYWORDS)
end

---@param names string[] sorted
---@return string
local function common_start(names)
  local first, last, length = names[1], names[#names], 0
  for character in first:gmatch(utf8.charpattern) do
    if last:sub(length + 1, length + #character) ~= character then break end
    length = length + #character
  end
  return first:sub(1, length)
end

---@param names string[]
---@return string
local function in_columns(names)
  local shown = lists.first(names, MOST_LISTED)
  local width = text.width(lists.best(shown, text.width) or "") + 2
  local across = math.max(1, terminal.size() // width)
  local cells = lists.map(
    shown,
    function(name, index)
      return (index % across == 0 and index < #shown) and name .. "\n" or text.pad(name, width)
    end
  )
  return table.concat(cells) .. (#names > #shown and "…" or "")
end

---@param scope Scope
---@param typed string the line up to the cursor
---@return string? addition
---@return string? listing
return function(scope, typed)
  local stem, candidates = candidates_for(scope, typed)
  local matches = {}
  for _, name in ipairs(candidates) do
    matches[name] = name:sub(1, #stem) == stem or nil
  end
  local names = lists.keys(matches)
  if #names == 0 then return nil, nil end
  local addition = common_start(names):sub(#stem + 1)
  if addition ~= "" or #names == 1 then return addition, nil end
  return nil, in_columns(names)
end

-- The entries that worked, as a script.
local Scope = require "sandbox.app.prompt.scope"
local lists = require "sandbox.base.lists"

---@class TranscriptEntry
---@field code string
---@field shown? "print"|"inspect"|"show" how its value was displayed, if it had one

local HEADER = 'local sandbox = require "sandbox"'

---@param code string
---@param name string
---@return boolean whether it is used as a variable: not as a field, in text or in a comment
local function mentions(code, name)
  local bare =
    code:gsub("\\.", ""):gsub('"[^"\n]*"', '""'):gsub("'[^'\n]*'", "''"):gsub("%-%-[^\n]*", "")
  return (" " .. bare:gsub("%.%.", " ")):find("[^%w_.:]" .. name .. "%f[^%w_]") ~= nil
end

---@param entry TranscriptEntry
---@param keeps_value boolean whether a later entry reads `_`
---@return string
local function statement(entry, keeps_value)
  if not entry.shown then return (entry.code:gsub("^%s*%(", ";(")) end
  -- A comment at the end would swallow the closing bracket.
  local value = load("return (" .. entry.code .. ")") and entry.code or entry.code .. "\n"
  local kept = keeps_value and "_ = " .. entry.code .. "\n" or ""
  if keeps_value then value = "_" end
  local forms =
    { print = "print(%s)", inspect = "print(sandbox.inspect(%s))", show = ";(%s):show()" }
  return kept .. forms[entry.shown]:format(value)
end

---@param entries TranscriptEntry[]
---@param globals table<string, any> the library's names that were globals at the prompt
---@param given string the options of the command line
---@return string
return function(entries, globals, given)
  local body, is_wanted = {}, false
  for index = #entries, 1, -1 do
    local entry = entries[index]
    body[index] = statement(entry, is_wanted)
    is_wanted = mentions(entry.code, "_") or (is_wanted and not entry.shown)
  end
  local code = table.concat(body, "\n")
  local used = lists.filter(
    Scope.names_in(code),
    function(name) return globals[name] and mentions(code, name) end
  )
  local lines = lists.map(
    used,
    function(name) return ("local %s = sandbox.%s"):format(name, name) end
  )
  if code:find "_ = " then lines[#lines + 1] = "local _" end
  for _, name in ipairs { "help", "transcript" } do
    if mentions(code, name) then lines[#lines + 1] = ("local function %s() end"):format(name) end
  end
  local comment = { given ~= "" and "-- Run with " .. given or nil }
  return table.concat(lists.join(comment, { HEADER }, lines, { "", code, "" }), "\n")
end

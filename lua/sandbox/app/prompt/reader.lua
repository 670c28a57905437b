-- Gathers lines into one entry: a whole statement or expression.
local editor = require "sandbox.native.editor"

local reader = {}

---@class ReplEntry
---@field code string
---@field is_expression? boolean
---@field problem? string a syntax error
---@field is_unfinished? boolean

local PROMPT, MORE = "sandbox> ", "     ... "

---@param code string
---@param chunk_name string
---@return ReplEntry
local function parse(code, chunk_name)
  local subject = code:match "^%s*%?%s*([%w_.:]+)%s*$" or code:match "^%s*help +([%w_.:]+)%s*$"
  if subject then
    code = ("help(%s or %q)"):format(subject:find ":" and "nil" or subject, subject)
  end
  local expression = code:gsub("^%s*return%f[%W] *", ""):gsub(";%s*$", "")
  local is_blank = not code:gsub("%-%-[^\n]*", ""):find "%S"
  local as_expression, expression_problem = load("return " .. expression, chunk_name, "t")
  if as_expression and not is_blank then return { code = expression, is_expression = true } end
  local as_statement, problem = load(code, chunk_name, "t")
  if as_statement then return { code = code } end
  local is_unfinished = (problem .. "\n" .. (expression_problem or "") .. "\n"):find "<eof>\n"
    ~= nil
  return { code = code, problem = problem, is_unfinished = is_unfinished }
end

---Whether the next line of a paste carries this one on, as a chain of calls or a long sum does.
---@return boolean
local function is_continued()
  local waiting = editor.peek():gsub("\27%[20[01]~", ""):gsub("%-%-[^\r\n]*", "")
  local start = waiting:match "^%s*(%S*%s?)"
  return start:find "^[.+*/%%^=~<>&|]" ~= nil
    or start:find "^:%a" ~= nil
    or start == "and "
    or start == "or "
    or waiting:find "^[\r\n]*[ \t]+%- " ~= nil
end

---@param read_line fun(prompt: string): string?
---@param chunk_name string
---@return ReplEntry? entry nil at the end of input
function reader.read(read_line, chunk_name)
  local entry
  repeat
    local line = read_line(entry and MORE or PROMPT)
    if not line then return entry end
    line = line:gsub("\r$", ""):gsub("^\u{FEFF}", ""):gsub("^#!.*", "")
    entry = parse(entry and entry.code .. "\n" .. line or line, chunk_name)
  until not entry.is_unfinished and (entry.problem or not is_continued())
  return entry
end

return reader

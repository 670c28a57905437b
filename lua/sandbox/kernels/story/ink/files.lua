-- The files that the writer wrote: the main one and those that it includes.
local kit = require "sandbox.kit"

local fail, input, lists, native_file, paths = kit.fail, kit.input, kit.lists, kit.file, kit.paths

local files = {}

local MOST_BYTES = 16 << 20

---@class ink.File
---@field path string
---@field name string as its INCLUDE spells it, or else the last part of its path
---@field content string? with plain line ends; none if there is no such file

---Writers on Windows need not match a name's case, and may write backslashes.
---@param main string
---@param name string
---@return string path
local function find_included(main, name)
  local exact = input.beside(main, (name:gsub("\\", "/")))
  if native_file.stamp(exact) then return exact end
  local path = input.beside(main, "")
  for part in name:gmatch "[^/\\]+" do
    local function is_alike(entry) return entry:lower():gsub("/$", "") == part:lower() end
    path = path .. (lists.find(native_file.list(path .. "."), is_alike) or part .. "/")
  end
  return native_file.stamp(path) and path or exact
end

---Gives a file's content with the name in each INCLUDE changed. ink needs no space before the name.
---@param content string
---@param change fun(name: string): string
---@return string
function files.change_includes(content, change)
  local function include(keyword, rest)
    local name, comment = rest:match "^(.-)(%s*/[/*].*)"
    return keyword .. change(name or rest) .. (comment or "")
  end
  return (("\n" .. content):gsub("(\n[ \t]*INCLUDE[ \t]*)([^\n]*%S)", include):sub(2))
end

---Whether a missing INCLUDE matters is for the compiler to say, since the line may be in a comment.
---@param main string
---@param options InputOptions
---@return ink.File[] all the main one first
---@return table<string, ink.File> by_name
function files.read(main, options)
  local all, by_name = { { path = main, name = paths.name(main) } }, {}
  local by_path = { [main] = all[1] }
  local function include(name)
    local path = find_included(main, name)
    if not by_path[path] then
      by_path[path] = { path = path, name = name }
      table.insert(all, by_path[path])
    end
    by_name[name] = by_path[path]
    return name
  end
  for _, file in ipairs(all) do
    kit.Run.current():will_read(file.path)
    if file.path == main or native_file.stamp(file.path) then
      file.content = input.text(file.path, options):gsub("\r\n?", "\n")
      files.change_includes(file.content, include)
    end
  end
  return all, by_name
end

---A file of ink that includes this one, in the same folder or the one above.
---@param part string
---@return string? path
function files.including(part)
  local own_name = paths.name(part):lower()
  for _, folder in ipairs { input.beside(part, ""), input.beside(part, "../") } do
    for _, entry in ipairs(native_file.list(folder .. ".") or {}) do
      local content = entry:lower():find "%.ink$" and native_file.read(folder .. entry, MOST_BYTES)
      local is_included = false
      files.change_includes((content or ""):gsub("^\u{FEFF}", ""), function(name)
        is_included = is_included or name:lower():match "[^/\\]*$" == own_name
        return name
      end)
      if is_included and entry:lower() ~= own_name then return folder .. entry end
    end
  end
end

---The source of an export, if it lies beside it: tale.ink for tale.json, tale.ink.json or tale.js.
---@param path string
---@param options InputOptions
---@return ink.File[]
function files.beside(path, options)
  local main = path:gsub("%.json$", ""):gsub("%.js$", ""):gsub("%.ink$", "") .. ".ink"
  if not native_file.stamp(main) then return {} end
  local refusal, all = fail.refusal(files.read, main, options)
  return refusal and {} or all
end

---A line of ink, and its comment.
---@class ink.SourceLine
---@field file string
---@field number integer
---@field code string
---@field comment string

---@param line string
---@param is_in_comment boolean
---@return string code
---@return string comment
---@return boolean is_in_comment
local function split_comment(line, is_in_comment)
  if is_in_comment then
    local comment, rest = line:match "^(.-)%*/(.*)"
    if not comment then return "", line, true end
    local code, more, is_open = split_comment(rest, false)
    return code, comment .. more, is_open
  end
  local first = line:find "/[/*]"
  if not first then return line, "", false end
  local code, rest = line:sub(1, first - 1), line:sub(first + 2)
  if line:sub(first + 1, first + 1) == "/" then return code, rest, false end
  local more, comment, is_open = split_comment(rest, true)
  return code .. more, comment, is_open
end

---@param file ink.File
---@return ink.SourceLine[]
function files.lines(file)
  local lines, is_in_comment = {}, false
  for line in (file.content or ""):gmatch "[^\n]*" do
    local code, comment
    code, comment, is_in_comment = split_comment(line, is_in_comment)
    lines[#lines + 1] = { file = file.name, number = #lines + 1, code = code, comment = comment }
  end
  return lines
end

return files

-- From a writer's ink to its JSON, by whichever compiler is on the PATH.
--
-- The compiler is given clean copies of the files. Left to itself it may take a byte-order mark for
-- text, and so miss the declaration on the first line, or stop silently at a bare carriage return.
local files = require "sandbox.kernels.story.ink.files"
local kit = require "sandbox.kit"

local command, fail, native_file = kit.command, kit.fail, kit.file
local lists, paths, text = kit.lists, kit.paths, kit.text

local MOST_BYTES = 256 << 20
local NO_COMPILER = "this needs an ink compiler on the PATH: get one with `npm install -g inkjs`, "
  .. "or export the story as JSON from Inky and give that file"

---The temporary files of one compilation, which go when it is closed.
---@class ink.Copies
---@field copy_of table<string, string> by the writer's path
---@field original table<string, string> the writer's path, by the last part of a copy's
---@field output string
local Copies = {}

function Copies:__close()
  os.remove(self.output)
  for _, copy in pairs(self.copy_of) do
    os.remove(copy)
  end
end

---@param copies ink.Copies
---@param all ink.File[]
---@param by_name table<string, ink.File>
local function write_copies(copies, all, by_name)
  for _, file in ipairs(all) do
    local made = os.tmpname()
    copies.copy_of[file.path], copies.original[paths.name(made)] = made, file.path
    if not file.content then os.remove(made) end
  end
  local function name_of_copy(name) return paths.name(copies.copy_of[by_name[name].path]) end
  for _, file in ipairs(lists.filter(all, function(it) return it.content end)) do
    local made, pieces =
      copies.copy_of[file.path], { files.change_includes(file.content, name_of_copy) }
    local is_done, cause = native_file.replace(made, function() return table.remove(pieces) end)
    if not is_done then fail.input(made, "%s", cause) end
  end
end

---A warning or a TODO may quote anything, so only the start of a line says what it is.
---@param printed string
---@return string[] errors or else the lines that are neither
local function error_lines(printed)
  local errors, others = {}, {}
  for line in printed:gsub("\27%[[%d;]*m", ""):gmatch "[^\r\n]+" do
    errors[#errors + 1] = line:match "^%s*ERROR: (.*)"
    local is_remark = line:find "^%s*WARNING:" or line:find "^%s*TODO:"
    others[#others + 1] = not is_remark and line or nil
  end
  if errors[1] then return errors end
  return { lists.find(others, function(it) return it:find "^%a*Error: " end) or others[1] or "" }
end

---@param main string
---@param copies ink.Copies
---@param printed string by the compiler
local function report_errors(main, copies, printed)
  local folder = paths.folder(copies.output):gsub("%p", "%%%0")
  printed = printed:gsub(folder, ""):gsub("[%w_]+%.?%w*", copies.original)
  local errors = error_lines(printed)
  local path, line, message = errors[1]:match "^'(.-)' line (%d+): (.*)"
  if not path then fail.input(main, "the ink compiler failed: %s", text.clip(errors[1], 200)) end
  local more = #errors > 1 and (" (and %s)"):format(text.count(#errors - 1, "more error")) or ""
  local whole = path == main and files.including(main)
  local hint = whole and ("; %s includes this file, so give that as the story"):format(whole) or ""
  fail.input(path .. ":" .. line, "%s%s%s", text.clip(message, 200), more, hint)
end

---@param all ink.File[]
---@param by_name table<string, ink.File>
---@return string json
---@return boolean keeps_floats whether 1.0 is still a float in it
return function(all, by_name)
  local copies <close> =
    setmetatable({ copy_of = {}, original = {}, output = os.tmpname() }, Copies)
  local main, inklecate = all[1].path, command.find "inklecate"
  local compiler = inklecate or command.find "inkjs-compiler"
  if not compiler then fail.input(main, NO_COMPILER) end
  write_copies(copies, all, by_name)
  local succeeded, printed =
    command.run(compiler --[[@as string]], "-o", copies.output, copies.copy_of[main])
  local content = native_file.read(copies.output, MOST_BYTES) or ""
  if not succeeded or content == "" then report_errors(main, copies, printed) end
  return content:gsub("^\u{FEFF}", ""), inklecate ~= nil
end

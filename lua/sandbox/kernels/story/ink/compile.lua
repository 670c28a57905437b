-- From a writer's ink to its JSON, by whichever compiler is on the PATH.
--
-- The compiler is given clean copies of the files. Left to itself it may take a byte-order mark for
-- text, and so miss the declaration on the first line, or stop silently at a bare carriage return.
local kit = require "sandbox.kit"

local command, fail, input, native_file = kit.command, kit.fail, kit.input, kit.file
local paths, text = kit.paths, kit.text

local MOST_BYTES = 256 << 20
local NO_COMPILER = "this needs an ink compiler on the PATH: get one with `npm install -g inkjs`, "
  .. "or export the story as JSON from Inky and give that file"

---The temporary files of one compilation, which go when it is closed.
---@class ink.Copies
---@field main string the path of the writer's main file
---@field options InputOptions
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

---Whether a missing INCLUDE matters is for the compiler to say, since the line may be in a comment.
---@param copies ink.Copies
---@param path string
---@return string?
local function read(copies, path)
  kit.Run.current():will_read(path)
  if path ~= copies.main and not native_file.stamp(path) then return nil end
  return (input.text(path, copies.options):gsub("\r\n?", "\n"))
end

---Copies a file, and those that it includes, which ink finds beside the main one.
---@param copies ink.Copies
---@param path string
---@return string copy
local function copy(copies, path)
  if copies.copy_of[path] then return copies.copy_of[path] end
  local made = os.tmpname()
  copies.copy_of[path], copies.original[paths.name(made)] = made, path
  local content = read(copies, path)
  if not content then
    os.remove(made)
    return made
  end
  local function include(keyword, rest)
    local name, comment = rest:match "^(.-)(%s*/[/*].*)"
    local included = copy(copies, input.beside(copies.main, name or rest))
    return keyword .. paths.name(included) .. (comment or "")
  end
  local pieces = { (("\n" .. content):gsub("(\n[ \t]*INCLUDE[ \t]+)([^\n]*%S)", include):sub(2)) }
  local is_done, cause = native_file.replace(made, function() return table.remove(pieces) end)
  if not is_done then fail.input(made, "%s", cause) end
  return made
end

---@param copies ink.Copies
---@param printed string by the compiler
local function report_errors(copies, printed)
  printed = printed:gsub("[%w_/]+", function(word) return copies.original[paths.name(word)] end)
  local _, count = printed:gsub("ERROR: ", "")
  local first = printed:match "ERROR: ([^\r\n]*)"
    or printed:match "Error: ([^\r\n]*)"
    or printed:match "[^\r\n]+"
    or ""
  local path, line, message = first:match "^'(.-)' line (%d+): (.*)"
  if not path then fail.input(copies.main, "the ink compiler failed: %s", text.clip(first, 200)) end
  local more = count > 1 and (" (and %s)"):format(text.count(count - 1, "more error")) or ""
  fail.input(path .. ":" .. line, "%s%s", text.clip(message, 200), more)
end

---@param path string
---@param options InputOptions
---@return string json
return function(path, options)
  local copies <close> = setmetatable(
    { main = path, options = options, copy_of = {}, original = {}, output = os.tmpname() },
    Copies
  )
  local main = copy(copies, path)
  local compiler = command.find "inklecate" or command.find "inkjs-compiler"
  if not compiler then fail.input(path, NO_COMPILER) end
  local succeeded, printed = command.run(compiler --[[@as string]], "-o", copies.output, main)
  local content = native_file.read(copies.output, MOST_BYTES) or ""
  if not succeeded or content == "" then report_errors(copies, printed) end
  return (content:gsub("^\u{FEFF}", ""))
end

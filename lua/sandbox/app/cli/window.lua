-- A file dropped on the program. Its window closes when it ends, so it must end at the prompt.
local file = require "sandbox.native.file"
local lists = require "sandbox.base.lists"
local paths = require "sandbox.base.paths"

local window = {}

local LEVELS, STORY = { "flow_curve.lua", "--levels" }, { "story_gates.lua", "--story" }
local USES = { csv = LEVELS, tsv = LEVELS, xlsx = LEVELS, xlsm = LEVELS, ink = STORY }

local OTHER_FILE = [[
No script suits %s by its name alone. To look inside it, type
  sandbox.load %q
The README beside the program says which script answers which question.
]]

---@param folders string[]
---@return string
local function find_config(folders)
  local candidates = lists.map(folders, function(folder) return folder .. "config" end)
  return lists.find(candidates, file.stamp) or candidates[1]
end

---The command line that a dropped file stands for. Results go to "out" beside it.
---@param path string
---@param home string the program's folder
---@return string[] words
---@return string advice to print first
function window.words_for(path, home)
  local name, folder = paths.name(path):lower(), paths.folder(path)
  local words = { "-i", "--out", folder .. "out", "--config" }
  if name:find "%.lua$" then
    return lists.join(words, { find_config { folder, folder .. "../", home }, path }), ""
  end
  words[#words + 1] = home .. "config"
  local use = USES[name:match "%.(ink)%.json$" or name:match "%.(%w+)$"]
  if not use then return words, OTHER_FILE:format(paths.name(path), path) end
  local advice = ("Running: sandbox scripts/%s %s %s\n"):format(use[1], use[2], paths.name(path))
  return lists.join(words, { home .. "scripts/" .. use[1], use[2], path }), advice
end

---The words as they were, unless they are what Windows gives for dropped files.
---@param words string[]
---@param program string the path of sandbox.exe
---@return string[]
function window.words(words, program)
  if #words == 0 or #lists.filter(words, paths.is_absolute) < #words then return words end
  local meant, advice = window.words_for(words[1], paths.folder(program))
  if #words > 1 then print "Several files were dropped. Only the first is used." end
  io.write(advice)
  return meant
end

return window

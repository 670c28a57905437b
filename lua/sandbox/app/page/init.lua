-- `--page`: runs a script, and writes it into one HTML file with the engine and all that it read.
local controls = require "sandbox.app.page.controls"
local fail = require "sandbox.base.fail"
local file = require "sandbox.native.file"
local json = require "sandbox.base.json"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local output = require "sandbox.run.output"
local paths = require "sandbox.base.paths"
local process = require "sandbox.native.process"
local script = require "sandbox.app.cli.script"
local text = require "sandbox.base.text"

local MOST_BYTES = 64 << 20 -- of one file
local DIGITS = { ("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"):byte(1, -1) }

---@param bytes string
---@return string
local function base64(bytes)
  local padding = -#bytes % 3
  local encoded = (bytes .. ("\0"):rep(padding)):gsub("...", function(three)
    local bits = (">I3"):unpack(three)
    local function digit(shift) return DIGITS[(bits >> shift & 63) + 1] end
    return string.char(digit(18), digit(12), digit(6), digit(0))
  end)
  return encoded:sub(1, #encoded - padding) .. ("="):rep(padding)
end

---@return string page with "@BUNDLE@" where the script goes
local function find_engine()
  local embedded = process.embedded()
  local path = lists.find(
    lists.keys(embedded),
    function(one) return paths.name(one) == "page.html" end
  )
  if not path then
    fail.usage "--page needs the web engine, which this build lacks; run: make web"
  end
  return embedded[path]
end

---A page's own file system knows only the forward slash.
---@param word string
---@return string
local function portable(word) return paths.IS_WINDOWS and word:gsub("\\", "/") or word end

---Keeps each file as it is when the run first reads it, unless the run itself has written it.
---@param run Run
---@return table<string, string> files by path, in base64
---@return string[] lost those that a page cannot hold
local function record_reads(run)
  local files, lost = {}, {}
  require "sandbox.app.cli.reads"
  function run.hooks.before_read(path)
    if files[portable(path)] or run.files_saved[path] then return end
    local is_stream = select(2, file.hash_file(path))
    if is_stream then return table.insert(lost, path) end
    local bytes, _, kind = file.read(path, MOST_BYTES)
    files[portable(path)], lost[#lost + 1] =
      bytes and base64(bytes), kind == "large" and path or nil
  end
  return files, lost
end

---@param listed string?
---@return string[]?
local function split_names(listed)
  if not listed then return nil end
  local names = {}
  for name in listed:gmatch "[^,]+" do
    names[#names + 1] = name:match "^%s*(.-)%s*$"
  end
  return names
end

---@param command Command
return function(command)
  local run, given = command.run, command.given
  local files, lost = record_reads(run)
  local source = script.from_file(given.script)
  command:run_script(source, script.execute)
  -- Only now is it known that the flags are not the script's own.
  local name, sliders = run.settings.page, split_names(run.settings.sliders)
  if not name then return sliders and fail.usage "--sliders needs --page NAME.html" end
  if not name:lower():find "%.html?$" then
    fail.usage("--page: expected a name that ends in .html, got %s", text.describe(name))
  end
  if lost[1] then fail.input(lost[1], "a page can hold only ordinary files, of up to 64 MB") end
  if #run.overrides.offers == 0 then
    log.notice "the page has no knobs; a script offers them by model:with(sandbox.overrides)"
  end
  controls.check_sliders(run.overrides.offers, sliders or {})
  local bundle = {
    script = portable(given.script),
    purpose = source.purpose and (source.purpose:gsub("\n", " ")),
    words = command:shaping_words(portable),
    sliders = sliders,
    knobs = controls.knobs(run.overrides.offers, sliders, run.settings.set or {}),
    options = controls.options(command.declared, command.given),
    files = files,
  }
  local before, after = find_engine():match "^(.-)@BUNDLE@(.*)$"
  output.write(name, before .. json.encode(bundle):gsub("<", "\\u003c") .. after)
  local names = text.list(lists.keys(files), math.maxinteger)
  log.line(text.one_line("whoever gets the page can read the files in it: " .. names))
end

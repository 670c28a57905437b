-- What a script can rely on, as words under subjects: the public functions and their options, the
-- flags, the examples' knobs and metrics, and every bundled script's CSV columns and report keys,
-- the keys with a hash of their values.
local docs = require "sandbox.app.help.docs"
local fail = require "sandbox.base.fail"
local file = require "sandbox.native.file"
local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"

local function words_of(printed, pattern)
  local words = {}
  for word in printed:gmatch(pattern) do
    words[#words + 1] = word
  end
  return words
end

local function run(format, ...)
  local printed, code = support.shell(format:format(...))
  return assert(code == 0 and printed, printed)
end

local function add_functions(surface)
  for _, doc in ipairs(docs.all()) do
    local subject = "functions of " .. (doc.class or doc.call:match "^[%w_]*")
    surface[subject] = lists.join(surface[subject] or {}, { doc.name })
  end
end

local function add_models(surface)
  local curve = sandbox.flow.load("config/levels.json", "config/flow.json")
  for name, model in pairs {
    cards = sandbox.cards.load "config/cards.json",
    dodge = sandbox.dodge.load "config/dodge.json",
    economy = sandbox.economy.load "config/economy.json",
    flow = curve,
    ink = sandbox.story.load "config/ferry.ink.json",
    population = curve:population(),
    rewards = sandbox.rewards.load("config/rewards.json").chest,
    story = sandbox.story.load "tests/data/story/hit_but_never_open.json",
  } do
    surface["knobs of " .. name] = model.definition.knobs:names()
    surface["metrics of " .. name] = model.definition.metrics:names()
  end
end

-- A call that takes options shows their names to the one function that checks them.
local function add_options(surface)
  local check, probe = fail.check_options, { ["(probe)"] = true }
  local _ <close> = setmetatable({}, { __close = function() fail.check_options = check end })
  for name, call in pairs(require "tests.support.option_calls") do
    function fail.check_options(given, known, ...)
      if type(given) == "table" and given["(probe)"] then
        surface["options of " .. name] = known[1] and lists.join(known) or lists.keys(known)
      end
      return check(given, known, ...)
    end
    pcall(call, probe)
  end
end

-- Sentences may be reworded; a single word, such as a status or a code, may not.
local function spell(value)
  if type(value) == "number" then return ("%.9g"):format(value) end
  if value == sandbox.null then return "null" end
  return tostring(value):match "^%S*$" or "text"
end

local function gather(value, path, numbers)
  if type(value) ~= "table" then
    numbers[path] = numbers[path] or {}
    table.insert(numbers[path], spell(value))
    return numbers
  end
  for key, item in pairs(value) do
    gather(item, type(key) == "string" and path .. "." .. key or path, numbers)
  end
  return numbers
end

local function keys_of(report)
  local keys = {}
  for path, numbers in pairs(gather(sandbox.load(report), "", {})) do
    keys[#keys + 1] = path:sub(2) .. "=" .. file.hash(table.concat(numbers, " ")):sub(1, 4)
  end
  return keys
end

local function add_script(surface, script)
  local out, flags = support.folder(), "\n  (%-%S+)"
  run("./sandbox scripts/%s --quiet --out %s", script, out)
  local help = run("./sandbox scripts/%s --help", script)
  surface["flags of " .. script] = words_of(help:match "script options:(.-)\n\n" or "", flags)
  surface["flags"] = surface["flags"] or words_of(run "./sandbox --help", flags)
  surface["files of " .. script] = words_of(run("ls %s", out), "%S+")
  for _, name in ipairs(surface["files of " .. script]) do
    if name:find "%.json$" then surface[script .. " " .. name] = keys_of(out .. "/" .. name) end
    if name:find "%.csv$" then
      surface[script .. " " .. name] =
        words_of(support.read(out .. "/" .. name):match "[^\n]*", "[^,]+")
    end
  end
end

local surface = {}

function surface.find()
  local found = {}
  add_functions(found)
  add_options(found)
  add_models(found)
  for _, script in ipairs(words_of(run "ls scripts", "%S+")) do
    add_script(found, script)
  end
  return found
end

--- The words of `released` that `current` lacks, each with its subject.
function surface.lost(released, current)
  local lost = {}
  for subject, words in pairs(released) do
    for _, word in ipairs(words) do
      local is_kept = lists.index_of(current[subject] or {}, word)
      lost[#lost + 1] = not is_kept and subject .. ": " .. word or nil
    end
  end
  return lost
end

return surface

-- The host's options and the script's. A script declares its own only once it is running, so the
-- command line is read twice: leniently to find the script, then strictly.
local arguments = require "sandbox.cli.arguments"
local fail = require "sandbox.fail"
local lists = require "sandbox.lists"
local memory = require "sandbox.native.memory"
local null = require "sandbox.null"
local overrides = require "sandbox.overrides"
local settings = require "sandbox.settings"
local text = require "sandbox.text"

local options = {}

local USAGE = [[
usage: sandbox SCRIPT [options]   run a script
       sandbox                    explore at a prompt
       sandbox -e CODE            run a line of Lua
       sandbox -i SCRIPT          run a script, then stay at the prompt
       sandbox --init DIR         copy the example scripts and data into DIR]]

local EXIT_CODES = [[
exit codes: 0 done, 1 bad input or an error in the script, 2 wrong usage,
            3 a warning under --strict, 130 interrupted]]

---@param usage string the flag, and the name of its value if it takes one
---@param help string
---@param details? table
---@return Option
local function host_option(usage, help, details)
  local flag, value_name = usage:match "^(%S+) ?(.*)$"
  return lists.merge({
    flag = flag,
    key = flag:match "%a+",
    help = help,
    type = value_name == "" and "boolean" or "string",
    value_name = value_name ~= "" and value_name or nil,
  }, details)
end

---@param lowest integer
---@param highest integer
local function whole(lowest, highest)
  return { type = "integer", lowest = lowest, highest = highest }
end

local HOST = {
  host_option("--config DIR", "where the script finds its data", { default = settings.config }),
  host_option("--out DIR", "where results are saved", { default = settings.out }),
  host_option(
    "--set KNOB=VALUE",
    "change a knob, or unset it with null; may be repeated",
    { type = "assignment" }
  ),
  host_option("--seed N", "the seed of every random draw (1)", whole(0, 1 << 53)),
  host_option("--jobs N", "how many processes share the work (all cores)", whole(1, 256)),
  host_option("--strict", "exit with 3 if there was a warning"),
  host_option("--watch", "run again whenever the script, or a file that it read, is saved"),
  host_option("--quiet", "show no progress, and do not list saved files"),
  host_option("--cache DIR", "keep finished parts of sweeps, and resume from them"),
  host_option("--shard I/N", "only add share I of N of a sweep to the cache", { type = "share" }),
  host_option(
    "--memory MB",
    "stop a script that needs more (half the machine's)",
    whole(16, 1 << 30)
  ),
  host_option("--column NAME", "the heading of the column to read from a table"),
  host_option("--skip N", "pass over N rows under a table's header", whole(0, 1000000)),
  host_option("--scale N", "multiply that column by N, to make it whole", { type = "positive" }),
  host_option("--encoding NAME", "the encoding of text that is not UTF-8, such as GB18030"),
  host_option("-e CODE", "run this Lua in place of a script"),
  host_option("-i", "stay at the prompt afterwards"),
  host_option("--init DIR", "start a project in DIR; nothing is overwritten"),
  host_option("--help", "show this; after a script, its own options too"),
  host_option("--version", "show the version"),
}

-- The others say only where, or how fast.
local SHAPE_RESULTS = { "config", "set", "seed", "column", "skip", "scale", "encoding", "e" }

local DEFAULTS = lists.merge(settings, { memory = memory.limit() })

---@type string[]
local words = {}
---@type Option[]
local declared = {}
local is_settled = false
local purpose = ""

---@return Arguments
local function parse()
  local parsed = arguments.parse(words, lists.join(HOST, declared))
  local seed = settings.seed
  for _, option in ipairs(HOST) do
    settings[option.key] = parsed.host[option.key] or DEFAULTS[option.key]
  end
  overrides.values = parsed.host.set or {}
  if settings.seed ~= seed then math.randomseed(settings.seed or 1) end
  memory.limit(settings.memory)
  return parsed
end

---@param script string?
---@return string
local function help(script)
  local parts = { script and ("usage: sandbox %s [options]"):format(script) or USAGE }
  if purpose ~= "" then parts[#parts + 1] = purpose end
  if #declared > 0 then parts[#parts + 1] = "script options:\n" .. arguments.describe(declared) end
  local flags = lists.pluck(declared, "flag")
  local host = lists.filter(
    HOST,
    function(option) return not lists.index_of(flags, option.flag) end
  )
  parts[#parts + 1] = "options:\n" .. arguments.describe(host)
  parts[#parts + 1] = EXIT_CODES
  return table.concat(parts, "\n\n")
end

---The first reading.
---@param command_line string[]
---@return Arguments
function options.read(command_line)
  words = command_line
  return parse()
end

---The strict reading, once no more options can be declared. It ends the run for `--help`.
---@return Arguments
function options.settle()
  local parsed = parse()
  is_settled = true
  if parsed.host.help then
    print(help(parsed.script))
    fail.exit(0)
  end
  if parsed.problem then fail.usage("%s", parsed.problem) end
  if settings.shard and not settings.cache then fail.usage "--shard needs --cache DIR" end
  if settings.cache then
    local chosen = lists.map(SHAPE_RESULTS, function(key) return parsed.host[key] or false end)
    require("sandbox.engine.cache").depend_on(require("sandbox.json").encode { chosen, parsed.own })
  end
  return parsed
end

---The options given that shape results, as they could be typed again.
---@return string
function options.given()
  local parsed, parts = parse(), {}
  local function add(flag, value)
    parts[#parts + 1] = flag .. "=" .. text.shell_word(tostring(value))
  end
  for _, key in ipairs(SHAPE_RESULTS) do
    if key ~= "e" and key ~= "set" and parsed.host[key] then add("--" .. key, parsed.host[key]) end
  end
  for name, value in pairs(parsed.host.set or {}) do
    add("--set", ("%s=%s"):format(name, value == null and "null" or value))
  end
  for name, value in pairs(parsed.own) do
    add("--" .. name, value)
  end
  return table.concat(parts, " ")
end

---@return boolean
function options.are_settled() return is_settled end

---Takes a script's opening comment for `--help`. One that cannot declare options is settled now.
---@param source string
function options.expect(source)
  local comment = {}
  for line in source:gmatch "[^\n]*" do
    if not line:find "^%-%-" and (line ~= "" or #comment > 0) then break end
    comment[#comment + 1] = line:match "^%-%-+ ?(.*)"
  end
  purpose = table.concat(comment, "\n")
  local code = source:gsub("%-%-[^\n]*", ""):gsub("[{,]%s*options%s*=%s*[\"'{]", "")
  if not code:find "options" then options.settle() end
end

-- What a script's option may be declared as, how it is read, and how `--help` shows its value.
local TYPES = {
  file = { type = "string", value_name = "FILE" },
  text = { type = "string", value_name = "TEXT" },
  integer = { type = "integer", value_name = "N" },
  real = { type = "number", value_name = "X" },
  boolean = { type = "boolean" },
}

---@param default any
---@return string? type
local function type_of(default)
  if type(default) == "string" then return default:find "%.%a+$" and "file" or "text" end
  local types = { integer = "integer", float = "real", boolean = "boolean", ["nil"] = "text" }
  return types[math.type(default) or type(default)]
end

---@param name any
---@param declaration any
---@return Option
local function script_option(name, declaration)
  if type(name) ~= "string" or not name:find "^%a[%w_-]*$" then
    fail.expected("options", "a name of letters, digits and underscores", name)
  end
  if type(declaration) ~= "table" then declaration = { declaration } end
  for key in pairs(declaration) do
    if type(key) == "string" and key ~= "type" then
      fail.call('options: %s: expected { default, "help" }, got the key "%s"', name, key)
    end
  end
  local default = declaration[1]
  if not type_of(default) then
    fail.expected("options: " .. name, "a default that is a number, text or a boolean", default)
  end
  local kind = fail.check_choice("type", declaration.type or type_of(default), lists.keys(TYPES))
  local is_real = kind == "real" and type(default) == "number"
  if default ~= nil and not is_real and TYPES[kind].type ~= TYPES[type_of(default)].type then
    fail.expected("options: " .. name, "a default of the type " .. kind, default)
  end
  return lists.merge(TYPES[kind], {
    flag = "--" .. name:gsub("_", "-"),
    key = name,
    default = default,
    help = tostring(declaration[2] or ""),
    is_scripts = true,
  })
end

---@param declarations table<string, any>
---@return table<string, any>
function options.declare(declarations)
  if type(declarations) ~= "table" then fail.expected("options", "a table", declarations) end
  local values = {}
  for name, declaration in pairs(declarations) do
    local option = script_option(name, declaration)
    declared[#declared + 1] = option
    if option.flag ~= "--" .. name then -- also as the script spells it
      words = lists.map(
        words,
        function(word)
          return word:match "^%-%-([^=]+)" == name and option.flag .. word:sub(#name + 3) or word
        end
      )
    end
    values[name] = option.default
  end
  return setmetatable(lists.merge(values, options.settle().own), {
    __index = function(_, name)
      if declarations[name] == nil then fail.unknown("option", name, lists.keys(declarations)) end
    end,
  })
end

return options

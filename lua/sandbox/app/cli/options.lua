-- The options that every script has, and the text of `--help`.
local Run = require "sandbox.run"
local arguments = require "sandbox.app.cli.arguments"
local lists = require "sandbox.base.lists"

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
    key = flag:match "%a[%a-]*",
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

options.HOST = {
  host_option("--config DIR", "where the script finds its data", { default = Run.DEFAULTS.config }),
  host_option("--out DIR", "where results are saved", { default = Run.DEFAULTS.out }),
  host_option(
    "--set KNOB=VALUE",
    "change a knob, or unset it with null; may be repeated",
    { type = "assignment" }
  ),
  host_option("--seed N", "the seed of every random draw (1)", whole(0, 1 << 53)),
  host_option("--jobs N", "how many processes share the work (all cores)", whole(1, 256)),
  host_option("--strict", "exit with 3 if there was a warning"),
  host_option("--watch", "run again whenever the script, or a file that it read, is saved"),
  host_option("--page NAME.html", "also save a web page that runs the script, with sliders"),
  host_option("--sliders A,B", "the knobs that the page shows, in order (all)"),
  host_option("--quiet", "show no progress, and do not list saved files"),
  host_option("--cache DIR", "keep finished parts of long experiments, and resume"),
  host_option(
    "--shard I/N",
    "only add share I of N of those parts to the cache",
    { type = "share" }
  ),
  host_option(
    "--memory MB",
    "stop a script that needs more (half the machine's)",
    whole(16, 1 << 30)
  ),
  host_option("--sheet NAME", "the sheet to read from a workbook (the first that fits)"),
  host_option("--range B3:F40", "the cells that hold the table", { type = "range" }),
  host_option("--no-header", "a table's first row is already a record"),
  host_option("--no-comments", "keep the rows that start with #"),
  host_option("--column NAME", "the heading of the column to read from a table"),
  host_option("--skip N", "pass over N rows under a table's header", whole(0, 1000000)),
  host_option("--scale N", "multiply that column by N, to make it whole", { type = "positive" }),
  host_option(
    "--values WORD=N,...",
    "numbers for the words in that column, such as Easy=10,Hard=30",
    { type = "words" }
  ),
  host_option("--encoding NAME", "the encoding of text that is not UTF-8, such as GB18030"),
  host_option("-e CODE", "run this Lua in place of a script"),
  host_option("-i", "stay at the prompt afterwards"),
  host_option("--init DIR", "start a project in DIR; nothing is overwritten"),
  host_option("--help", "show this; after a script, its own options too"),
  host_option("--version", "show the version"),
}

-- The others say only where, or how fast.
options.SHAPE_RESULTS = {
  "config",
  "set",
  "seed",
  "column",
  "skip",
  "scale",
  "encoding",
  "e",
  "sheet",
  "range",
  "no-header",
  "no-comments",
  "values",
}

---@param script? Script
---@param declared Option[] its own
---@return string
function options.help(script, declared)
  local path = script and script.path
  local parts = { path and ("usage: sandbox %s [options]"):format(path) or USAGE }
  parts[#parts + 1] = script and script.purpose
  if #declared > 0 then parts[#parts + 1] = "script options:\n" .. arguments.describe(declared) end
  local flags = lists.pluck(declared, "flag")
  local function is_free(option) return not lists.index_of(flags, option.flag) end
  parts[#parts + 1] = "options:\n" .. arguments.describe(lists.filter(options.HOST, is_free))
  parts[#parts + 1] = EXIT_CODES
  return table.concat(parts, "\n\n")
end

return options

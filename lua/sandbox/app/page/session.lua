-- The program as it runs inside a page: the command line's own run, with all that it would show
-- sent to the page as lines of JSON. src/platform/web/types.d.ts gives their shapes.
local Command = require "sandbox.app.cli.command"
local Frame = require "sandbox.frame"
local Run = require "sandbox.run"
local arguments = require "sandbox.app.cli.arguments"
local cjson = require "cjson"
local controls = require "sandbox.app.page.controls"
local fail = require "sandbox.base.fail"
local figures = require "sandbox.app.page.figures"
local json = require "sandbox.base.json"
local lists = require "sandbox.base.lists"
local options = require "sandbox.app.cli.options"
local outcome = require "sandbox.app.cli.outcome"
local picture = require "sandbox.picture"
local script = require "sandbox.app.cli.script"
local text = require "sandbox.base.text"
local wording = require "sandbox.picture.wording"

local session = {}

local REPORTS = "/dev/page"
local MEMORY = "--memory=1800" -- a browser gives WebAssembly 2 GiB
local MOST_ROWS, MOST_COLUMNS = 200, 40
local NARROW_WIDTH = 420
local NO_PROGRAMS = "this script starts another program, which a page cannot do; "
  .. "run it from the command line"

---@class page.Request
---@field words string[] the command line
---@field firstWords string[] as it was when the page was made
---@field sliders string[]?
---@field isNarrow boolean

---@alias page.Send fun(report: table)
---@alias page.Ending { saved: string[], failure: table?, headline: Figures }

---@param value any
---@return string
local function cell(value) return wording.line(text.cell(value)) end

---@param frame Frame
---@param digits integer?
---@return table
local function as_table(frame, digits)
  local names, about = lists.first(frame:names(), MOST_COLUMNS), frame:about()
  local function spell(row)
    return lists.map(names, function(name) return cell(text.cell(row[name], digits)) end)
  end
  local is_cut = #frame > MOST_ROWS or #frame:names() > MOST_COLUMNS
  local size = ("%s and %s"):format(text.count(#frame, "row"), text.count(#frame:names(), "column"))
  local notes = { is_cut and "only part of " .. size or nil }
  for line in (about.reading or ""):gmatch "[^\n]+" do
    notes[#notes + 1] = line
  end
  return {
    kind = "table",
    names = lists.map(names, cell),
    isText = lists.map(names, function(name) return frame:raw(name):labels() ~= nil end),
    rows = lists.map(frame:head(MOST_ROWS) --[[@as table[] ]], spell),
    notes = lists.map(lists.join(notes, { wording.note(about.note) }), cell),
  }
end

---A frame may print words around its table, or another table, or none. So the page takes whatever
---reaches the printer of tables, and puts it back in its place among the words.
---@param frame Frame
---@param send page.Send
local function show_frame(frame, send)
  local hooks, tables = Run.current().hooks, {}
  function hooks.table(shown, digits)
    table.insert(tables, as_table(shown, digits))
    return "\0"
  end
  local printed = tostring(frame)
  hooks.table = nil
  for line in printed:gmatch "[^\n]+" do
    send(line == "\0" and table.remove(tables, 1) or { kind = "text", text = cell(line) })
  end
end

---A page has no terminal and no other programs, and outlives its script.
---@param send page.Send
---@param headline Figures
local function replace_standard_functions(send, headline)
  local print = print
  rawset(_G, "print", function(...)
    if select("#", ...) ~= 1 or not Frame.is_frame(...) then return print(...) end
    figures.add(headline, ...)
    show_frame(..., send)
  end)
  local function refuse() fail.call(NO_PROGRAMS) end
  rawset(io, "popen", refuse)
  rawset(os, "execute", refuse)
  rawset(os, "exit", function(code)
    if code == nil or code == true or code == 0 then fail.exit() end
    fail.call("the script ended itself with os.exit(%s)", code)
  end)
end

---@param hooks Hooks
---@param send page.Send
---@param ending page.Ending
---@param is_narrow boolean
local function listen(hooks, send, ending, is_narrow)
  local is_shown = {}
  function hooks.line(line, warning)
    if ending.failure then
      ending.failure.text = cell(line)
    else
      send { kind = warning and "warning" or "note", text = cell(warning or line) }
    end
  end
  function hooks.progress(label, share) send { kind = "progress", text = label, share = share } end
  function hooks.after_save(path) table.insert(ending.saved, path) end
  function hooks.before_save(value)
    figures.add(ending.headline, value)
    if not picture.is_picture(value) or is_shown[value] then return end
    is_shown[value] = true
    local fitted = is_narrow and value:narrowed(NARROW_WIDTH) or value
    send { kind = "picture", title = value.title, svg = fitted:svg() }
  end
end

---@param request page.Request
---@param send page.Send
local function run_script(request, send)
  local command, ending =
    Command.new(lists.join({ MEMORY }, request.words)), { saved = {}, headline = figures.new() }
  local run, path = command.run, command.given.script --[[@as string]]
  listen(run.hooks, send, ending, request.isNarrow)
  replace_standard_functions(send, ending.headline)
  local function note_failure(failure)
    local file, line = (failure.place or ""):match "^(.*):(%d+)$"
    if failure.kind ~= "exit" then
      ending.failure = { line = file == path and tonumber(line) or nil }
    end
  end
  local function body() command:run_script(script.from_file(path), script.execute) end
  run:call(outcome.of, body, note_failure)
  local first = arguments.parse(request.firstWords, lists.join(options.HOST, command.declared))
  send {
    kind = "end",
    failure = ending.failure or cjson.null,
    knobs = controls.knobs(run.overrides.offers, request.sliders, first.host.set or {}),
    options = controls.options(command.declared, first),
    figures = lists.join(ending.headline),
    saved = lists.distinct(ending.saved),
  }
end

---@param words string[] one: the request, in JSON
---@return integer code
function session.main(words)
  local reports <close> = assert(io.open(REPORTS, "w"))
  run_script(cjson.decode(words[1]), function(report)
    io.stdout:flush()
    reports:write((json.encode(report):gsub("\n", " ")), "\n")
    reports:flush()
  end)
  return outcome.DONE
end

return session

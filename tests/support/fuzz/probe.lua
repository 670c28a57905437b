-- How a fuzz target calls the library. A call may succeed with sound figures, or be refused in one
-- clean line; anything else ends the case as a finding.
local Catalogue = require "sandbox.model.catalogue"
local Frame = require "sandbox.frame"
local json = require "sandbox.base.json"
local knob = require "sandbox.model.knob"
local lists = require "sandbox.base.lists"
local picture = require "sandbox.picture"

local probe = { announce = function() end }

-- stylua: ignore
local LUA_ERRORS = {
  "attempt to ", "bad argument", "has no integer representation", "stack overflow",
  "assertion failed", "not enough memory", "invalid %a+ .* '", "malformed pattern", "index is ",
  "'for' ", "too many results", "string too large", "too complex",
}
local STRAY_WORDS = { "%f[%w]nan%f[%W]", "%f[%w]inf%f[%W]", "%f[%w]nil%f[%W]", ": 0x%x" }
local LONGEST_ERROR = 5000

local step

local function stop(verdict) error({ verdict = verdict }, 0) end

local function report(fault, detail)
  stop(("%s: %s: %s"):format(step, fault, tostring(detail):sub(1, 300):gsub("%c", "?")))
end

local function check_words(words)
  for _, pattern in ipairs(STRAY_WORDS) do
    if words:find(pattern) then report("not a number or a name", words) end
  end
end

local function check_error(message)
  if message:find "unknown option" then report("the target is out of date", message) end
  for _, pattern in ipairs(LUA_ERRORS) do
    if message:find(pattern) then report("Lua's own error", message) end
  end
  if
    message:gsub("\n  [%w; ]*replay it with", ""):find "%c"
    or not utf8.len(message)
    or #message > LONGEST_ERROR
  then
    report("not one line of text", message)
  end
end

local check

local function check_frame(frame)
  local top = frame:head(2000)
  for _, name in ipairs(frame:names()) do
    check(top:column(name), name)
  end
  check(frame.summary, "summary")
  check_words(tostring(frame))
  json.encode(frame:head(50))
  if math.random(12) == 1 then probe.call(frame, "plot") end
end

function check(value, name)
  if Frame.is_frame(value) then
    check_frame(value)
  elseif picture.is_picture(value) then
    check_words(value.title .. value:text())
    value:svg()
  elseif type(value) == "table" and not getmetatable(value) then
    for key, item in pairs(value) do
      check(item, type(key) == "string" and key or name)
    end
  elseif type(value) == "number" and value - value ~= 0 then
    report("not finite", name)
  elseif type(value) == "string" then
    check_words(value)
  end
end

local function begin(name)
  step = name
  probe.announce(name)
end

--- Stands in for standard error.
function probe.hear(line)
  if not utf8.len(line) then report("not text", line) end
end

--- Calls a loader. A refusal must open with a file's name, and ends the case.
function probe.load(loader, ...)
  begin "load"
  local results = table.pack(pcall(loader, ...))
  if results[1] then
    check(results[2], "result")
    return table.unpack(results, 2)
  end
  local message = results[2]
  if type(message) ~= "string" then error(message, 0) end
  check_error(message)
  if message:find "^%S*%.lua%]?:%d+: " or not message:find "^.*/.-: " then
    report("names no file", message)
  end
  probe.announce(message)
  stop "refused"
end

--- Calls a method, if there is an object. Gives its result, or nil if it was refused.
function probe.call(object, method, ...)
  if not object then return nil end
  begin(method)
  local is_done, result = pcall(object[method], object, ...)
  if is_done then
    check(result, "result")
    return result
  end
  if type(result) ~= "string" then error(result, 0) end
  check_error(result)
  probe.announce("  " .. result)
end

local function any(catalogue)
  local entries = catalogue.entries
  local members = Catalogue.members { entries[math.random(math.max(1, #entries))] }
  return members[math.random(math.max(1, #members))]
end

--- Now and then, the model with a few knobs at their limits.
function probe.strain(model)
  for _ = 1, math.random(-2, 3) do
    local chosen = any(model.definition.knobs)
    if not chosen then break end
    local value = knob.decode(chosen, knob.clamp(chosen, math.random(2) == 1 and -1e308 or 1e308))
    probe.announce(("%s = %s"):format(chosen.name, value))
    model = probe.call(model, "with", { [chosen.name] = value }) or model
  end
  return model
end

local function check_intervals(result)
  for _, row in ipairs(result or {}) do
    local slack = 1e-9 * math.max(1, math.abs(row.mean or 0))
    if row.low and not (row.low - slack <= row.mean and row.mean <= row.high + slack) then
      report("a mean outside its interval", row.metric)
    end
  end
end

--- Strains a model and runs the experiments that all models share. Gives the strained model.
--- `for_findings` is for a model whose findings take other options.
function probe.model(model, options, for_findings)
  model, options = probe.strain(model), options or { trials = 5 }
  begin "print"
  check_words(tostring(model))
  check_intervals(probe.call(model, "run", options))
  probe.call(model, "findings", for_findings or options)
  local chosen, metric = any(model.definition.knobs), any(model.definition.metrics)
  if chosen then
    local experiment = math.random(4) == 1 and "alignment" or "perturb"
    probe.call(model, experiment, lists.merge(options, { knobs = { chosen.name } }))
  end
  probe.call(model, "sample", options)
  if metric and metric.position then
    probe.call(model, "series", metric.name:match "^(.*)%[", options)
  end
  return model
end

--- Runs a target on a file. Gives "used", "refused", or what is wrong.
function probe.attempt(run, path)
  local is_done, problem = pcall(run, path, probe)
  if is_done then return "used" end
  return type(problem) == "table" and problem.verdict or ("%s: %s"):format(step, problem)
end

return probe

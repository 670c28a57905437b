-- What is wrong with a reward schedule: a drought with no bound, or a very long one.
local kit = require "sandbox.kit"

local engine, text = kit.engine, kit.text

local UNITS = { { "days", 86400 }, { "hours", 3600 }, { "minutes", 60 } }

local finding = kit.findings.maker {
  ["unbounded-drought"] = { "frustrating" },
  ["long-drought"] = { "boring" },
}

local REMEDIES = {
  fixedRatio = "pay at least every %s",
  variableRatio = "set pity to %s or fewer, or raise the chance",
  fixedInterval = "set seconds to %s or fewer, or add smaller rewards between",
  milestone = "add milestones, so that no gap is over %s",
}

---@param seconds number
---@return string
local function duration(seconds)
  for _, unit in ipairs(UNITS) do
    if seconds >= 2 * unit[2] then return text.number(seconds / unit[2], 3) .. " " .. unit[1] end
  end
  return text.number(seconds, 3) .. " s"
end

---@param model ScheduleModel
---@return Finding[]
---@return About
return function(model)
  local result = model:run()
  local wait, pace = result.summary, model.knobs.actionSeconds
  local patience, findings = model.definition.data.droughtSeconds, {}
  local function spell(actions)
    return ("%s (%s)"):format(text.count(actions, "action"), duration(actions * pace))
  end

  local is_random = model.kind == "variableRatio"
  local drought = is_random and wait.p99 or wait.worst
  local unlucky = is_random and "1 wait in 100 lasts %s or more" or "the longest wait is %s"
  unlucky = unlucky:format(spell(drought))
  if not math.type(wait.worst) then
    local message = "nothing bounds the wait, and " .. unlucky
    local remedy = ("add a pity, such as %d, and show the odds: "):format(wait.p95)
      .. "a random reward with no bound can exploit players"
    findings[1] = finding("unbounded-drought", model.name, message, remedy)
  end
  if drought * pace > patience then
    local message = ("%s; droughtSeconds allows %s"):format(unlucky, duration(patience))
    local allowed = math.max(1, math.floor(patience / pace))
    local remedy = REMEDIES[model.kind]:format(
      model.kind == "fixedInterval" and text.number(allowed * pace, 12)
        or text.count(allowed, "action")
    )
    findings[#findings + 1] = finding("long-drought", model.name, message, remedy)
  end
  return findings, engine.about_of(result)
end

-- The timeline: safe space through the level, its findings, and where the first-time player fails.
local Study = require "sandbox.dodge.study"
local knobs = require "sandbox.dodge.knobs"
local lists = require "sandbox.lists"
local picture = require "sandbox.picture"
local text = require "sandbox.text"

local TRIALS = 100
local CHECKPOINTS_NAMED = 6
local NOTE = "Routes were sought on %s. The first-time player is simulated (%d runs each way): "
  .. "it shows where to watch a playtest, not where people will die."
local LOOKS = {
  unavoidable = { marker = "cross", colour = "bad" },
  ["grace-trap"] = { marker = "cross", colour = "bad" },
  ["tight-gap"] = { marker = "diamond", colour = "warning" },
  ["short-warning"] = { marker = "triangle", colour = "warning" },
  memorisation = { marker = "triangle down", colour = "warning" },
}

---@param summary table<string, any>
---@param count integer
---@return string
local function verdict(summary, count)
  local findings = count == 0 and "no findings" or text.count(count, "finding")
  if summary.walkHits == 0 then return "A clean route exists on foot; " .. findings end
  local dash = summary.dashHits == 0 and "none" or summary.dashHits
  local format = "The best route found takes %s on foot and %s with the dash; %s"
  return format:format(text.count(summary.walkHits, "hit"), dash, findings)
end

---@param model DodgeModel
---@param is_named boolean
---@return table[]
local function checkpoint_rules(model, is_named)
  local times = knobs.checkpoints(model)
  local label = is_named and #times <= CHECKPOINTS_NAMED and "checkpoint" or nil
  return lists.map(
    times,
    function(time) return { kind = "rule", x = time, label = label, colour = "muted" } end
  )
end

---@param model DodgeModel
---@return table
local function space_panel(model)
  local space = model:space()
  local function band(column, colour, name)
    local time, high = space:column "time", space:column(column)
    return { kind = "band", x = time, low = 0, high = high, colour = colour, name = name }
  end
  return {
    title = "Safe space",
    height = 170,
    y = { label = "share of the arena", format = "percent", min = 0, max = 1 },
    layers = lists.join({
      band("safe", "muted", "safe"),
      band("reachable", "main", "safe and in reach on foot"),
      { kind = "line", x = space:column "time", y = space:column "reachable", colour = "main" },
    }, checkpoint_rules(model, true)),
  }
end

---@param model DodgeModel
---@param findings Frame
---@return table
local function findings_panel(model, findings)
  local codes = findings:group("code"):column "code"
  local marks = lists.map(codes, function(code)
    local points = { kind = "points", x = findings:where({ code = code }):column "time", y = code }
    return lists.merge(points, LOOKS[code] or { marker = "square", colour = "ink" })
  end)
  return {
    title = "Findings",
    height = 24 + 22 * #codes,
    y = { names = codes, reverse = true },
    layers = lists.join(checkpoint_rules(model, false), marks),
  }
end

---@param model DodgeModel
---@param seed integer
---@param uses_dash boolean
---@return table panel
---@return number highest
local function player_panel(model, seed, uses_dash)
  local player, highest = model:with { usesDash = uses_dash }, 0
  local metrics = { "clears", "hitsAt", "deathsAt" }
  local means = player:run { metrics = metrics, trials = TRIALS, seed = seed }
  -- The title says so when runs are given up, or the empty seconds after would look easy.
  local given_up = math.floor(TRIALS * (1 - means.summary.clears) + 0.5)
  local ending = given_up > 0 and (": gave up in %d of %d runs"):format(given_up, TRIALS) or ""
  local function bars(metric, colour, name)
    local layer = { kind = "rectangles", left = {}, right = {}, bottom = 0, top = {}, solid = true }
    for position = 1, #means // 2 do
      local mean = means.summary[("%s[%d]"):format(metric, position)]
      if mean > 0 then
        table.insert(layer.left, position - 1)
        table.insert(layer.right, position)
        table.insert(layer.top, mean)
      end
      highest = math.max(highest, mean)
    end
    return lists.merge(layer, { colour = colour, name = name })
  end
  local layers = { bars("hitsAt", "cool", "hits"), bars("deathsAt", "ink", "of which deaths") }
  return {
    title = "First-time player " .. (uses_dash and "with the dash" or "on foot") .. ending,
    height = 100,
    y = { label = "per run", min = 0 },
    layers = lists.join(checkpoint_rules(model, false), layers),
  },
    highest
end

---@param model DodgeModel
---@param findings Frame
---@param seed integer
---@param options { title: string? }
---@return Picture
return function(model, findings, seed, options)
  local study = Study.of(model)
  local on_foot, foot_highest = player_panel(model, seed, false)
  local dashing, dash_highest = player_panel(model, seed, true)
  on_foot.y.max = math.max(foot_highest, dash_highest, 0.1) * 1.05
  dashing.y.max = on_foot.y.max
  return picture.new {
    title = options.title or verdict(findings.summary, #findings),
    subtitle = study.rules.dashes_chain
        and "These rules let dashes chain into unbroken invulnerability."
      or nil,
    note = NOTE:format(study:grid_words(), TRIALS),
    width = 900,
    x = { label = "time in the level", unit = " s", min = 0, max = model.knobs.duration },
    panels = lists.join(
      { space_panel(model) },
      #findings > 0 and { findings_panel(model, findings) } or {},
      { on_foot, study.rules.has_dash and dashing or nil }
    ),
  }
end

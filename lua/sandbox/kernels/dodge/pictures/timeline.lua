-- The timeline: safe space through the level, its findings, and where the first-time player fails.
local Study = require "sandbox.kernels.dodge.study"
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.dodge.knobs"
local words = require "sandbox.kernels.dodge.words"

local lists, plots, text = kit.lists, kit.plots, kit.text

local timeline = {}

local CHECKPOINTS_NAMED = 6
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
local function time_axis(model)
  return { label = "time in the level", unit = " s", min = 0, max = model.knobs.duration }
end

---@param model DodgeModel
---@param space Frame
---@return table
local function space_panel(model, space)
  local time = space:column "time"
  local function band(column, colour, name)
    local high = space:column(column)
    return { kind = "band", x = time, low = 0, high = high, colour = colour, name = name }
  end
  return {
    y = { label = "share of the arena", format = "percent", min = 0, max = 1 },
    layers = lists.join({
      band("safe", "muted", "safe"),
      band("reachable", "main", "safe and in reach on foot"),
      { kind = "line", x = time, y = space:column "reachable", colour = "main" },
    }, checkpoint_rules(model, true)),
  }
end

---@param model DodgeModel
---@param findings Frame
---@return table
local function findings_panel(model, findings)
  local codes = plots.distinct(findings, "code")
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

---Each second's mean, where it is above 0.
---@param means Frame of a run
---@param metric string
---@param look table
---@return table layer
local function bars(means, metric, look)
  local layer = { kind = "rectangles", left = {}, right = {}, bottom = 0, top = {}, solid = true }
  local seconds = means:where(function(row) return row.metric:match "^%a+" == metric end)
  for second, mean in ipairs(seconds:column "mean") do
    if mean > 0 then
      table.insert(layer.left, second - 1)
      table.insert(layer.right, second)
      table.insert(layer.top, mean)
    end
  end
  return lists.merge(layer, look)
end

---@param model DodgeModel
---@param way string
---@param means Frame of a run
---@param highest number
---@return table
local function player_panel(model, way, means, highest)
  -- The title says so when runs are given up, or the empty seconds after would look easy.
  local trials = means.summary.trials
  local given_up = math.floor(trials * (1 - means.summary.clears) + 0.5)
  local ending = given_up > 0 and (": gave up in %d of %d runs"):format(given_up, trials) or ""
  return {
    title = "First-time player " .. way .. ending,
    height = 100,
    y = { label = "per run", min = 0, max = highest * 1.05 },
    layers = lists.join(checkpoint_rules(model, false), {
      bars(means, "hitsAt", { colour = "cool", name = "hits" }),
      bars(means, "deathsAt", { colour = "ink", name = "of which deaths" }),
    }),
  }
end

---The player on foot, and with the dash if there is one, on one scale.
---@param model DodgeModel
---@param sampling Options
---@return table[] panels
local function player_panels(model, sampling)
  local ways = { "on foot", Study.of(model).rules.has_dash and "with the dash" or nil }
  local options, highest =
    lists.merge(sampling, { metrics = { "clears", "hitsAt", "deathsAt" } }), 0.1
  local runs = lists.map(ways, function(way)
    local means = model:with({ usesDash = way ~= "on foot" }):run(options)
    highest = math.max(highest, table.unpack(bars(means, "hitsAt", {}).top))
    return means
  end)
  local function panel(way, index) return player_panel(model, way, runs[index], highest) end
  return lists.map(ways, panel)
end

---@param model DodgeModel
---@param findings Frame
---@param options { title: string? }
---@param sampling Options
---@return Picture
function timeline.findings(model, findings, options, sampling)
  local chain = "These rules let dashes chain into unbroken invulnerability."
  return plots.draw(findings, options, {
    title = verdict(findings.summary, #findings),
    subtitle = findings.summary.dashChain and chain or nil,
    width = 900,
    x = time_axis(model),
    panels = lists.join(
      { lists.merge(space_panel(model, model:space()), { title = "Safe space", height = 170 }) },
      #findings > 0 and { findings_panel(model, findings) } or {},
      player_panels(model, sampling)
    ),
  })
end

---The safe space by itself.
---@param model DodgeModel
---@param space Frame
---@param options { title: string? }
---@return Picture
function timeline.space(model, space, options)
  local least = space:sort("safe")[1]
  local title = ("Safe space is least at %s: %s of the arena"):format(
    words.time(least.time),
    text.percent(least.safe)
  )
  local description =
    lists.merge(space_panel(model, space:sort "time"), { title = title, x = time_axis(model) })
  return plots.draw(space, options, description)
end

return timeline

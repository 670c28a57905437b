-- Gathers what is wrong with a level, in the order in which a player would meet it.
local Study = require "sandbox.kernels.dodge.study"
local forms = require "sandbox.kernels.dodge.findings.forms"
local kit = require "sandbox.kit"
local knobs = require "sandbox.kernels.dodge.knobs"
local memorisation = require "sandbox.kernels.dodge.findings.memorisation"
local routes = require "sandbox.kernels.dodge.findings.routes"
local teaching = require "sandbox.kernels.dodge.findings.teaching"
local words = require "sandbox.kernels.dodge.words"

local engine, lists = kit.engine, kit.lists

local LONGEST_LEVEL, LONGEST_STRETCH = 120, 45
local SAMPLED = "sampled: the first-time runs behind memorisation, and the timeline's %s each way"

---@param model DodgeModel
---@return dodge.Finding[]
local function length(model)
  local duration, found, from = model.knobs.duration, {}, 0
  for _, to in ipairs(lists.join(knobs.checkpoints(model), { duration })) do
    if words.ticks(to) - words.ticks(from) > words.ticks(LONGEST_STRETCH) then
      found[#found + 1] = {
        code = "length",
        complaint = "frustrating",
        time = from + LONGEST_STRETCH,
        where = ("%s to %s"):format(words.time(from), words.time(to)),
        message = ("%s pass without a checkpoint"):format(words.time(to - from)),
        remedy = ("add a checkpoint by %s"):format(words.time(from + LONGEST_STRETCH)),
      }
    end
    from = to
  end
  if words.ticks(duration) <= words.ticks(LONGEST_LEVEL) then return found end
  found[#found + 1] = {
    code = "length",
    complaint = "boring",
    time = LONGEST_LEVEL,
    where = ("%s to %s"):format(words.time(LONGEST_LEVEL), words.time(duration)),
    message = ("the level runs for %s, which is over 2 minutes"):format(words.time(duration)),
    remedy = ("cut %s, or split it in two"):format(words.time(duration - LONGEST_LEVEL)),
  }
  return found
end

---@param model DodgeModel
---@return dodge.Finding
local function dash_chain(model)
  local shield = model.knobs.dashInvulnerable
  return {
    code = "dash-chain",
    complaint = "boring",
    time = 0,
    where = "the player's rules",
    message = ("a dash is invulnerable for %s and ready again in %s, %s"):format(
      words.time(shield),
      words.time(math.max(model.knobs.dashRecharge, model.knobs.dashTime)),
      "so dashing without a pause passes everything"
    ),
    remedy = ("raise dashRecharge above %s, or lower dashInvulnerable"):format(words.time(shield)),
  }
end

---@param model DodgeModel
---@param plan Plan
---@return dodge.Finding[]
local function find(model, plan)
  local study = Study.of(model)
  local all_forms = forms.of(study.hazards, model.knobs.duration)
  local dangers = lists.join(routes(model, all_forms), memorisation(model, plan))
  local found = lists.join(
    study.rules.dashes_chain and { dash_chain(model) } or {},
    dangers,
    teaching(all_forms, dangers),
    length(model)
  )
  table.sort(found, function(a, b) return a.time < b.time end)
  return found
end

---@param model DodgeModel
---@param options Options the trials are the timeline's; the findings always play the same number
---@return dodge.Finding[]
---@return About
return function(model, options)
  local sampling, study = engine.sampling(options, {}, Study.TRIALS), Study.of(model)
  local plan = engine.experiment(model, sampling, { name = "findings" }, function(it) return it end)
  local found = find(model, plan) -- first: its survey serves the summary too
  local about = {
    summary = {
      walkHits = study:walk().hits,
      dashHits = study:dash().hits,
      dashChain = study.rules.dashes_chain,
      grid = study.rules.spacing,
    },
    note = "routes were sought on " .. study:grid_words(),
    plot = function(findings, given)
      return require("sandbox.kernels.dodge.pictures.timeline").findings(
        model,
        findings,
        given,
        sampling
      )
    end,
    plots_empty = true,
  }
  return found, engine.about(plan, about, SAMPLED)
end

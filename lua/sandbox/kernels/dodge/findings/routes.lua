-- What the search finds: hits that no route avoids, tight gaps, and warnings too short to act on.
local Study = require "sandbox.kernels.dodge.study"
local forms = require "sandbox.kernels.dodge.findings.forms"
local kit = require "sandbox.kit"
local native = require "sandbox.native.dodge"
local words = require "sandbox.kernels.dodge.words"

local lists, text = kit.lists, kit.text

---@param study dodge.Study
---@param hit dodge.Event
---@return string
local function what_the_dash_finds(study, hit)
  if not study.rules.has_dash then return "there is no dash" end
  if study:dash().hits == 0 then return "the dash finds one" end
  for _, other in ipairs(study:dash().forced) do
    if other.tick >= hit.first_tick and other.tick < hit.end_tick + study.rules.grace_ticks then
      return "the dash finds none either"
    end
  end
  return "the dash finds one here, though not through the whole level"
end

---Hits in a row from one item of the file are one finding.
---@param study dodge.Study
---@return dodge.Finding[]
local function unavoidable(study)
  local hits, found, first = study:walk().forced, {}, 1
  for last, hit in ipairs(hits) do
    if not hits[last + 1] or hits[last + 1].entry ~= hit.entry then
      local cost = last > first and (" (it costs %d)"):format(last - first + 1) or ""
      found[#found + 1] = words.locate({
        code = "unavoidable",
        message = ("no route without a hit on foot%s, on %s; %s"):format(
          cost,
          study:grid_words(),
          what_the_dash_finds(study, hits[first])
        ),
        remedy = "leave a gap of 1 unit that can be reached in time",
      }, hits[first], study.hazards[hit.entry])
      first = last + 1
    end
  end
  return found
end

---@param study dodge.Study
---@return dodge.Finding[]
local function grace_traps(study)
  local hits, rules, found = study:walk().forced, study.rules, {}
  for index = 2, #hits do
    local spare = math.max(hits[index].tick - hits[index - 1].tick - rules.grace_ticks, 0)
    if spare <= rules.reaction_ticks then
      found[#found + 1] = words.locate({
        code = "grace-trap",
        message = ("on foot, a second unavoidable hit lands %s the grace from %s ends"):format(
          spare == 0 and "as" or words.duration(spare) .. " after",
          words.duration(hits[index - 1].tick)
        ),
        remedy = ("end the volley inside the grace, or put this off by %s or more"):format(
          words.duration(rules.reaction_ticks - spare + 1)
        ),
      }, hits[index], study.hazards[hits[index].entry])
    end
  end
  return found
end

---@param study dodge.Study
---@param hitbox number
---@return dodge.Finding[]
local function tight_gaps(study, hitbox)
  return lists.map(study:survey().gaps, function(gap)
    local clearance = math.floor((gap.width - 2 * hitbox) * 1000 + 0.5) / 1000
    return words.locate({
      code = "tight-gap",
      message = ("the widest route on foot narrows to %s units, a clearance of %s"):format(
        words.number(gap.width),
        words.number(clearance)
      ),
      remedy = ("widen it by %s to make it 1 unit"):format(words.number(1 - gap.width)),
      width = gap.width,
      clearance = clearance,
    }, gap, study.hazards[gap.entry])
  end)
end

---@param study dodge.Study
---@param warnings dodge.Event[] of one form
---@return dodge.Finding
local function short_warning(study, warnings)
  local worst = lists.best(warnings, function(warning) return warning.missing_ticks end)
  ---@cast worst dodge.Event
  local reaction, travel = study.rules.reaction_ticks, worst.travel_ticks --[[@as integer]]
  local needs = travel > 0 and (" and %s to reach safety"):format(words.duration(travel)) or ""
  local others = #warnings > 1
    and (", and see the form's %s"):format(text.count(#warnings - 1, "other hazard"))
  return words.locate({
    code = "short-warning",
    message = ("it shows for %s before it can hit; a player here needs %s to react%s"):format(
      words.duration(reaction + travel - worst.missing_ticks),
      words.duration(reaction),
      needs
    ),
    remedy = ("raise its warn to %s%s"):format(
      words.duration(worst.first_tick - worst.seen_tick + worst.missing_ticks),
      others or ""
    ),
  }, worst, study.hazards[worst.entry])
end

---The worst of each form.
---@param study dodge.Study
---@param all_forms dodge.Form[]
---@return dodge.Finding[]
local function short_warnings(study, all_forms)
  local form_of = forms.by_hazard(all_forms)
  local function form(warning) return form_of[warning.entry] end
  local groups = lists.group(native.short_warnings(study.kernel, study.point), form)
  return lists.map(groups, function(warnings) return short_warning(study, warnings) end)
end

---@param model DodgeModel
---@param all_forms dodge.Form[]
---@return dodge.Finding[]
return function(model, all_forms)
  local study = Study.of(model)
  local gaps = tight_gaps(study, model.knobs.hitboxRadius) -- first: its survey serves the rest
  return lists.join(unavoidable(study), grace_traps(study), gaps, short_warnings(study, all_forms))
end

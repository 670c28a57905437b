-- review.html: one file with its pictures inside, no scripts and no network.
local curve = require "sandbox.review.curve"
local html = require "sandbox.review.html"
local lists = require "sandbox.base.lists"
local loop = require "sandbox.review.loop"
local text = require "sandbox.base.text"
local words = require "sandbox.review.words"

local element = html.element

local PHONE_PIXELS = 400
local FINDINGS_OPEN, FINDINGS_LISTED = 5, 200 -- of each model, under each complaint

local HEAD = [[
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
]]

local BADGES = {
  met = "✓ met",
  missed = "✗ missed",
  undecided = "? undecided",
  passed = "✓ passed",
  failed = "✗ failed",
  person = "☐ for a person",
}

local COMPLAINTS = require("sandbox.model.findings").COMPLAINTS
local CURES = {
  boring = "Raise the curve, add milestones, speed up the loop.",
  frustrating = "Smooth the curve, teach first, lengthen warnings.",
  ["no variety"] = "Add a counter, strengthen the rest, vary the situations.",
}

---@param phrase string one of ours; a designer's text keeps its case
---@return string
local function capital(phrase) return (phrase:gsub("^%l", string.upper)) end

---@param status string
local function badge(status)
  return element(('span class="badge %s"'):format(status), BADGES[status])
end

---@param ... html.Content
local function card(...) return element('div class="card"', ...) end

---@param items html.Content[]
local function rows(items) return element('ul class="rows"', items) end

---@param status string
---@param heading html.Content
---@param detail html.Content
local function status_row(status, heading, detail)
  return element('li class="row"', badge(status), element("div", heading, element("small", detail)))
end

---Shrunk to a phone, a picture's labels could not be read; so it is laid out for each width.
---@param picture Picture
---@param opening string
local function figure(picture, opening)
  return element(
    opening,
    element('div class="wide"', html.raw(picture:svg())),
    element('div class="narrow"', html.raw(picture:narrowed(PHONE_PIXELS):svg()))
  )
end

---@param report review.Report
local function verdict(report)
  local summary = report.summary
  local counts = {}
  for _, status in ipairs { "met", "missed", "undecided" } do
    counts[#counts + 1] = summary[status] > 0 and ("%d %s · "):format(summary[status], status)
      or nil
  end
  return element(
    ('header class="%s"'):format(summary.status),
    element("h1", words.verdict(summary)),
    element("p", element('b class="typed"', report.title)),
    element('p class="soft"', counts, text.count(summary.findings, "finding"))
  )
end

---@param report review.Report
local function overview(report)
  local items = {}
  for _, status in ipairs { "missed", "undecided", "met" } do
    for index, goal in ipairs(report.goals) do
      if goal.verdict.status == status then
        local opening = status == "missed" and ('a href="#goal-%d"'):format(index) or "span"
        local name = element(opening .. ' class="typed"', element("b", goal.name))
        local detail = ("%s: %s · %s"):format(
          report.names[goal.model],
          words.standing(goal),
          words.method(goal.verdict)
        )
        items[#items + 1] = status_row(status, name, detail)
      end
    end
  end
  return #items > 0 and card(rows(items))
end

---@param goal review.Goal
---@param offer review.Offer
local function offer_row(goal, offer)
  local changes = lists.map(offer.changes, function(change, index)
    local setting = element("code", change.knob, "=", words.value(change.to))
    local joint = index == 1 and "" or index == #offer.changes and " and " or ", "
    return { joint, setting, " (now ", words.value(change.from), ")" }
  end)
  local cost = words.cost(offer)
  local result =
    { #changes > 1 and " together give " or " gives ", words.result(goal, offer.verdict) }
  return element("li", changes, result, cost and element("small", capital(cost), ".") or false)
end

---@param goal review.Goal
---@param lever review.Lever
local function lever_row(goal, lever)
  local move = (" from %s to %s gives "):format(words.value(lever.from), words.value(lever.to))
  return element("li", element("code", lever.knob), move, words.figure(goal, lever.result))
end

---@param goal review.Goal
---@param advice review.Advice
local function offers(goal, advice)
  if #advice.offers > 0 then
    local items = lists.map(advice.offers, function(offer) return offer_row(goal, offer) end)
    return {
      element("h4", #items > 1 and "Any one of these meets it" or "This meets it"),
      rows(items),
    }
  elseif advice.closest then
    local heading = element("h4", "No value found meets it; this comes closest")
    return { heading, rows { offer_row(goal, advice.closest) } }
  end
  return element("p", "No knob that was tried brings it closer.")
end

---@param report review.Report
local function changes(report)
  local cards = {}
  for index, goal in ipairs(report.goals) do
    local advice, picture = goal.advice, curve(goal)
    local levers = advice
      and lists.map(advice.levers, function(one) return lever_row(goal, one) end)
    cards[#cards + 1] = advice
      and element(
        ('div class="card" id="goal-%d"'):format(index),
        element('div class="row"', badge "missed", element('h3 class="typed"', goal.name)),
        element('p class="soft"', report.names[goal.model], ": ", words.standing(goal), "."),
        offers(goal, advice),
        lists.map(
          advice.notes,
          function(note) return element('p class="soft"', capital(note), ".") end
        ),
        picture and figure(picture, "figure") or false,
        #levers > 0 and { element("h4", "Knobs that move it most"), element("ul", levers) }
      )
  end
  return #cards > 0 and { element("h2", "What to change"), cards }
end

---@param finding table
local function finding_row(finding)
  local where = finding.where ~= finding.model and { " · ", finding.where }
  return element(
    "li",
    element('b class="typed"', finding.model, where or false),
    { ": ", finding.message },
    finding.remedy and element("small", "Remedy: ", finding.remedy) or false
  )
end

---The first few of each model are in view, so that one model cannot bury another.
---@param found table[]
local function finding_rows(found)
  local open, folded, counts = {}, {}, {}
  for _, finding in ipairs(found) do
    local count = (counts[finding.model] or 0) + 1
    counts[finding.model] = count
    if count <= FINDINGS_LISTED then
      table.insert(count <= FINDINGS_OPEN and open or folded, finding_row(finding))
    end
  end
  local unlisted = #found - #open - #folded
  local more = element("summary", text.count(#found - #open), " more")
  local rest = unlisted > 0
    and element("p", "The JSON report has another ", text.count(unlisted), ".")
  return { rows(open), #folded > 0 and element("details", more, rows(folded), rest) }
end

---@param report review.Report
local function findings(report)
  local cards = lists.map(COMPLAINTS, function(complaint)
    local remedy = CURES[complaint]
    local found = lists.filter(report.findings, function(one) return one.complaint == complaint end)
    return card(
      element("h3", capital(complaint), " (", text.count(#found), ")"),
      element('p class="soft"', #found > 0 and remedy or "The models found nothing of this kind."),
      #found > 0 and finding_rows(found)
    )
  end)
  return { element("h2", "Likely complaints"), cards }
end

---@param declared review.Loop
local function core_loop(declared)
  local steps = lists.map(declared.steps, function(step)
    local time = ("+%s ms, at %s ms"):format(text.number(step.ms, 6), text.number(step.afterMs, 6))
    local what = step.what and element('small class="typed"', step.what) or false
    return element("li", element("b", capital(step.step)), what, element("small", time))
  end)
  local status = badge(declared.is_prompt and "passed" or "failed")
  local latency =
    element('div class="row"', status, element("div", capital(loop.describe(declared)), "."))
  return { element("h2", "The core loop"), card(element('ul class="steps"', steps), latency) }
end

---@param items review.Item[]
local function checklist(items)
  local cards, own = {}, {}
  for index, item in ipairs(items) do
    own[#own + 1] = status_row(item.status, capital(item.item), capital(item.evidence))
    if item.stage ~= (items[index + 1] or {}).stage then
      cards[#cards + 1], own = card(element("h3", capital(item.stage)), rows(own)), {}
    end
  end
  return { element("h2", "Checklist"), cards }
end

---@param report review.Report
---@return string
return function(report)
  local pictures = lists.map(
    report.pictures,
    function(one) return figure(one, 'figure class="card"') end
  )
  local caveats = lists.map(
    report.caveats,
    function(one) return element("p", capital(one), ".") end
  )
  local head = element(
    "head",
    html.raw(HEAD),
    element("title", report.title, ": ", words.verdict(report.summary)),
    element("style", html.raw(require "sandbox.review.style"))
  )
  local main = element(
    "main",
    verdict(report),
    overview(report),
    changes(report),
    findings(report),
    report.loop and core_loop(report.loop) or false,
    #pictures > 0 and { element("h2", "Pictures"), pictures },
    checklist(report.checklist),
    element("footer", caveats)
  )
  return "<!doctype html>\n" .. html.render(element('html lang="en"', head, element("body", main)))
end

-- `sandbox.review`: a designer's goals against the models of a game. It names no kernel.
local Frame = require "sandbox.frame"
local as_data = require "sandbox.review.data"
local make_report = require "sandbox.review.report"
local fail = require "sandbox.base.fail"
local findings = require "sandbox.model.findings"
local json = require "sandbox.base.json"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local output = require "sandbox.run.output"
local text = require "sandbox.base.text"
local words = require "sandbox.review.words"

---@class review.Options
---@field title? string heads the page
---@field goals? table[] each `{ name, model = , metric = , min = , max = }`; see docs/review.md
---@field models? table more models to gather findings from: a list, or a table from name to model
---@field loop? table<string, any> milliseconds for `input`, `process`, `feedback` and `reward`
---@field pictures? Picture[] to put in the page
---@field trials? integer 1000 by default
---@field seed? integer `--seed` by default, or else 1
---@field confidence? number of the intervals, 0.95 by default

---A finished review, to print, or to save as a web page or as JSON.
---@class Review
---@field summary table<string, any> `status`, and counts: `met`, `missed`, `undecided`, `findings`
---@field package _report review.Report
local Review = {}

local meta = { __name = "review", __methods = Review, __index = Review }

---@type table<string, fun(report: review.Report): string>
local FORMATS = {
  html = function(report) return require "sandbox.review.page"(report) end,
  json = function(report) return json.encode(as_data(report)) .. "\n" end,
}

---Saves the review under `--out`, as a web page (`.html`) or as JSON according to each name.
---@param ... string
---@usage review:save("review.html", "review.json")
function Review:save(...)
  fail.check_self(self, "save")
  output.save(self._report, { ... }, FORMATS)
end

---@param self Review
---@param part "goals"|"findings"|"checklist"
---@param columns string[]
---@return Frame
local function frame_of(self, part, columns)
  fail.check_self(self, part)
  return Frame.from_rows(columns, as_data(self._report)[part])
end

---Each goal's verdict: `name model metric min max status mean low high`.
---@return Frame
---@usage review:goals()
function Review:goals()
  local columns = { "name", "model", "metric", "min", "max", "status", "mean", "low", "high" }
  return frame_of(self, "goals", columns)
end

---The findings of every model and of the core loop: `code complaint where message remedy model`.
---@return Frame
---@usage review:findings():where { complaint = "frustrating" }
function Review:findings()
  return frame_of(self, "findings", lists.join(findings.COLUMNS, { "model" }))
end

---The closing checklist: `stage item status evidence`.
---@return Frame
---@usage review:checklist():where { status = "person" }
function Review:checklist()
  return frame_of(self, "checklist", { "stage", "item", "status", "evidence" })
end

---For each missed goal, by its name, the changes that would each meet it: the best first, and
---ready for `model:with`.
---@return table<string, table<string, any>[]>
---@usage review:offers()
function Review:offers()
  fail.check_self(self, "offers")
  local offers = {}
  for _, goal in ipairs(as_data(self._report).goals) do
    if goal.status == "missed" then offers[goal.name] = lists.pluck(goal.offers, "set") end
  end
  return offers
end

---@param self Review
---@param depth integer
function meta.__json(self, depth) return json.encode(as_data(self._report), depth) end

---@param self Review
function meta.__tostring(self)
  local report = self._report
  local lines = { ("%s: %s"):format(report.title, words.verdict(report.summary):lower()) }
  for _, goal in ipairs(report.goals) do
    local status = text.pad(goal.verdict.status, #"undecided")
    lines[#lines + 1] = ("  %s  %s: %s"):format(status, goal.name, words.standing(goal))
  end
  local complaints = lists.map(
    self:findings():group "complaint" --[[@as table[] ]],
    function(row) return ("%s %s"):format(text.count(row.count), row.complaint) end
  )
  lines[#lines + 1] = "findings: " .. text.list(complaints)
  return table.concat(lists.map(lines, text.one_line), "\n")
end

---Judges goals against models, says what to change for the missed ones, and gathers findings.
---Each missed goal warns, so that `--strict` fails.
---@param options review.Options
---@return Review
---@usage local review = sandbox.review { title = "Merge Island", models = { curve } }
local function review(options)
  local report = make_report(options)
  for _, goal in ipairs(report.goals) do
    if goal.advice then
      log.warn('goal "%s" is missed: %s; %s', goal.name, words.standing(goal), words.advice(goal))
    end
  end
  return setmetatable({ summary = report.summary, _report = report }, meta)
end

return review

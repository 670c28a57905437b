-- Words for what no play gets to: one finding for each cause.
local Doubts = require "sandbox.kernels.story.ink.findings.doubts"
local conditions = require "sandbox.kernels.story.ink.conditions"
local coverage = require "sandbox.kernels.story.ink.coverage"
local kit = require "sandbox.kit"
local links = require "sandbox.kernels.story.ink.links"

local lists, text = kit.lists, kit.text

local unseen = {}

local LONGEST_QUOTE, FEWEST_ENTRIES = 60, 4

---What a writer would miss among some blocks. Functions are tools, so their unused parts are not.
---@class ink.Loss
---@field passages ink.Passage[]
---@field places string[] knots and stitches
---@field is_missed boolean

---A knot that is told where to go, such as `thread_in_tunnel`, is a tool, as a function is.
---@param knot ink.Knot
---@return boolean
local function is_tool(knot)
  local parameters = links.parameters(knot.node)
  local function diverts_to_parameter(node)
    for _, item in ipairs(node.items) do
      local target = type(item) == "table" and item.var and (item["->"] or item["->t->"])
      if target and lists.index_of(parameters, target) then return true end
    end
    for _, child in pairs(node.children) do
      if diverts_to_parameter(child) then return true end
    end
    return false
  end
  return diverts_to_parameter(knot.node)
end

---A fallback choice, which has no text, is a safety net and need never be offered.
---@param gap ink.Gap
---@return boolean
local function shuts_plot(gap)
  local test, knot = gap.reason == "shut" and gap.tests[1], gap.block.node.knot
  if not test or knot.is_function or test.kind == "divert" and is_tool(knot) then return false end
  return test.kind ~= "text" and test.text ~= nil
end

---@param evidence ink.Evidence
---@param gap ink.Gap
---@return ink.Loss
local function loss_of(evidence, gap)
  local loss, seen = { passages = {}, places = {} }, evidence.reading.sightings
  for _, block in ipairs(gap.blocks) do
    local section = block.node.section
    local is_start = block.node == section.node and block.position == 1
    if not section.knot.is_function then
      lists.append(loss.passages, block.passages)
      local name = not seen[section.knot.mark] and section.knot.name
        or section ~= section.knot and section.name
      loss.places[#loss.places + 1] = is_start and name or nil
    end
  end
  loss.places = lists.distinct(loss.places)
  local is_plot = lists.find(lists.join({ gap }, gap.children), shuts_plot) ~= nil
  loss.is_missed = is_plot or loss.passages[1] ~= nil or loss.places[1] ~= nil
  return loss
end

---@param evidence ink.Evidence
---@param test ink.Condition
---@return string
local function quote_test(evidence, test)
  return "`" .. text.clip(conditions.spell(evidence.index, test), 80) .. "`"
end

---@param evidence ink.Evidence
---@param test ink.Condition
---@return string cause
---@return string? remedy
local function why_shut(evidence, test)
  for _, gate in ipairs(test.gates) do
    if not evidence.reading.sightings[gate.is_negated and gate.failed or gate.held] then
      local cause, remedy = evidence.explain_gate(gate)
      if cause then return cause, remedy end
    end
  end
  return quote_test(evidence, test) .. " never holds there"
end

---@param evidence ink.Evidence
---@param gap ink.Gap
---@return string cause
---@return string? remedy
local function why(evidence, gap)
  local last = gap.tests[#gap.tests]
  if gap.reason == "shut" then return why_shut(evidence, last) end
  if gap.reason == "rare" then
    return "no play comes here often enough", "shorten the sequence, or let plays come back"
  end
  if gap.reason == "unchosen" then
    return "its choice is never taken", "see whether a player would take it"
  end
  if gap.reason == "passed" and last then
    local others = #gap.tests > 1 and ", or a test before it," or ""
    return quote_test(evidence, last) .. others .. " always holds there"
  end
  return "every play has gone elsewhere by then", "look at the diverts before it"
end

---A passage may be as little as a full stop.
---@param passages ink.Passage[]
---@return ink.Passage
local function worth_quoting(passages)
  return lists.find(lists.first(passages, 4), function(it) return #it.text > 3 end) or passages[1]
end

---@param gap ink.Gap
---@param loss ink.Loss
---@return string code
---@return string complaint
local function what(gap, loss)
  local test = gap.reason == "shut" and gap.tests[1]
  local quote = loss.passages[1] and coverage.quote(worth_quoting(loss.passages))
  if test and test.kind == "divert" then
    return "never-open", ("no play takes `%s`"):format(test.text)
  end
  if test and (test.kind == "choice" or test.gates[1]) then
    local words = test.text ~= "" and test.text or quote
    local guarded = words and (' to "%s"'):format(text.clip(text.one_line(words), LONGEST_QUOTE))
    return "never-open", "no play gets through" .. (guarded or "")
  end
  if quote then return "unreachable-text", ('no play reads "%s"'):format(quote) end
  if not loss.places[1] then return "never-open", "no play runs these lines" end
  return "unreachable-knot", "no play gets to " .. table.remove(loss.places, 1)
end

---@param loss ink.Loss
---@param others integer
---@return string
local function what_else(loss, others)
  local more = {}
  more[#more + 1] = loss.places[1] and text.list(loss.places, 4, "and")
  more[#more + 1] = not loss.places[1]
      and #loss.passages > 1
      and others == 0
      and text.count(#loss.passages - 1, "more passage")
    or nil
  more[#more + 1] = others > 0 and text.count(others, "more spot") or nil
  return more[1] and "; this also shuts off " .. table.concat(more, ", and ") or ""
end

---@param evidence ink.Evidence
---@param gap ink.Gap
---@param loss ink.Loss
local function report_cut_off(evidence, gap, loss)
  local block, section = gap.block, gap.block.node.section
  local is_whole = block.node == section.node and block.position == 1
  if is_whole and loss.places[1] then
    table.remove(loss.places, 1)
    loss.passages = {}
    local message = "nothing leads here from the start" .. what_else(loss, 0)
    local remedy = "divert to it; or, if the game starts it, name it in --entries"
    return evidence.add {
      code = "unreachable-knot",
      node = block.node,
      message = message,
      remedy = remedy,
    }
  end
  local passage, code, complaint = loss.passages[1], what(gap, loss)
  evidence.add {
    code = code,
    node = passage and passage.node or block.node,
    position = passage and passage.position or block.position,
    message = complaint .. ": every way to it diverts elsewhere first" .. what_else(loss, 0),
    remedy = "look at the diverts and gathers before it",
  }
end

---@param evidence ink.Evidence
---@param gap ink.Gap
---@param loss ink.Loss
---@param others integer how many more gaps have the same cause
local function report(evidence, gap, loss, others)
  local test, passage = gap.reason == "shut" and gap.tests[1], loss.passages[1]
  local spot = test or passage and passage.node == gap.block.node and passage or gap.block
  local code, complaint = what(gap, loss)
  local never, sureness = evidence.never(gap.block)
  local cause, remedy = why(evidence, gap)
  if test and test.kind == "divert" and test.text == "-> " .. (loss.places[1] or "") then
    table.remove(loss.places, 1)
  end
  if test and test.kind ~= "text" then loss.passages = {} end
  local certainty = gap.doubt and sureness == "proved" and "" or (" (%s)"):format(never)
  evidence.add {
    code = code,
    node = spot.node,
    position = spot.position,
    message = ("%s%s: %s%s"):format(
      complaint,
      certainty,
      cause,
      what_else(loss, others + (loss.places[1] and 0 or #(gap.children or {})))
    ),
    remedy = remedy
      or sureness == "proved" and not gap.doubt and "loosen the condition, or cut what it guards"
      or "check that a player can meet the condition",
    doubt = gap.doubt,
  }
end

---Gaps have one cause if they rest on the same doubt, or on the same test.
---@param evidence ink.Evidence
---@param gap ink.Gap
---@return any
local function cause_of(evidence, gap)
  local test = gap.tests[#gap.tests]
  if gap.doubt and gap.doubt.is_near then return gap.doubt[1] end
  if gap.reason == "rare" then return gap.block.node.parent end
  return test and gap.reason .. conditions.spell(evidence.index, test) or gap
end

---While a search is still finding more, what it has missed is more likely rare than shut.
---@param evidence ink.Evidence
---@param gaps ink.Gap[]
---@return ink.Gap[] those that are worth a finding each
local function sum_up_unsettled(evidence, gaps)
  local function is_open(gap)
    local is_explained = gap.reason == "cut off" or gap.doubt and gap.doubt.is_direct
    return evidence.reading.is_unsettled
      and not is_explained
      and select(2, evidence.never(gap.block)) == "sampled"
  end
  local count = #lists.filter(gaps, is_open)
  if count > 0 then
    local message = "%s %s, which was still finding more when its work ran out"
    evidence.add {
      code = "not-explored",
      where = "(whole story)",
      message = message:format(text.count(count, "spot"), evidence.reading.never),
      remedy = "coverage lists their text; raise --work, or --start from a later knot",
    }
  end
  return lists.filter(gaps, function(gap) return not is_open(gap) end)
end

---One knot that nothing leads to is a mistake. Several are a game that starts them itself.
---@param evidence ink.Evidence
---@param gaps ink.Gap[]
---@return ink.Gap[] others
local function sum_up_entries(evidence, gaps)
  local built, is_unlinked = evidence.index.built, {}
  for _, knot in ipairs(links.unlinked(built.tree)) do
    is_unlinked[knot.node] = true
  end
  local function is_entry(gap)
    local block, section = gap.block, gap.block.node.section
    local is_stitch = section ~= section.knot and block.node == section.node and not block.from[1]
    return block.position == 1 and (is_unlinked[block.node] or is_stitch)
  end
  local entries = lists.filter(gaps, is_entry)
  if #entries < FEWEST_ENTRIES then return gaps end
  local names = lists.map(entries, function(gap) return gap.block.node.path end)
  evidence.add {
    code = "unreachable-knot",
    node = entries[1].block.node,
    message = "nothing leads from the start to " .. text.list(names, 12, "or"),
    remedy = "if the game starts these, name them in --entries"
      .. (built.entries[1] and "" or ", or give --entries auto"),
  }
  return lists.filter(gaps, function(gap) return not is_entry(gap) end)
end

---@param evidence ink.Evidence
function unseen.find(evidence)
  local losses = {}
  local missed = lists.filter(evidence.gaps, function(gap)
    losses[gap] = loss_of(evidence, gap)
    return losses[gap].is_missed
      and not Doubts.is_debugging(gap.doubt)
      and not evidence.is_silenced(what(gap, loss_of(evidence, gap)), gap.block)
  end)
  missed = sum_up_entries(evidence, sum_up_unsettled(evidence, missed))
  for _, gaps in ipairs(lists.group(missed, function(gap) return cause_of(evidence, gap) end)) do
    local first = lists.best(gaps, function(gap) return #losses[gap].places end) --[[@as ink.Gap]]
    if first.reason == "cut off" then
      report_cut_off(evidence, first, losses[first])
    else
      report(evidence, first, losses[first], #gaps - 1)
    end
  end
end

---The gates that the findings above speak of.
---@param evidence ink.Evidence
---@return table<ink.Gate, true>
function unseen.gates(evidence)
  local is_covered = {}
  for _, gap in ipairs(evidence.gaps) do
    if loss_of(evidence, gap).is_missed then
      for _, gate in ipairs(lists.join(table.unpack(lists.pluck(gap.tests, "gates")))) do
        is_covered[gate] = true
      end
    end
  end
  return is_covered
end

return unseen

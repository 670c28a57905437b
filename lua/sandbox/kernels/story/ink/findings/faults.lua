-- Plays that go wrong: errors, hangs, dead ends, and arithmetic that depends on the runtime.
local Doubts = require "sandbox.kernels.story.ink.findings.doubts"
local checks = require "sandbox.kernels.story.checks"
local endings = require "sandbox.kernels.story.ink.endings"
local kit = require "sandbox.kit"
local path = require "sandbox.kernels.story.path"
local play = require "sandbox.kernels.story.ink.play"

local lists, text = kit.lists, kit.text

local faults = {}

local CAPPED_SHARE = 0.02 -- in any hub, a few plays that choose at random wander until the cap

---@param sighting story.Sighting
---@return { path: string, route: string }
local function way_to(sighting)
  local spelt, route = path.spell(sighting.story.definition.data, sighting.moves)
  return { path = spelt, route = route }
end

---@param evidence ink.Evidence
---@param mark integer
---@return story.Sighting? sighting if it has a way there
local function witness(evidence, mark)
  local sighting = evidence.reading.sightings[mark]
  return sighting and sighting.moves and sighting or nil
end

---@param evidence ink.Evidence
---@param metrics string[]
---@return table<string, number>
local function shares_of(evidence, metrics)
  if not metrics[1] then return {} end
  return evidence.story:run(lists.merge(evidence.options, { metrics = metrics })).summary
end

---@param evidence ink.Evidence
---@param test fun(condition: ink.Condition): boolean?
---@return ink.Doubt?
local function doubt_among(evidence, test)
  return Doubts.near(evidence.doubts:about(lists.filter(evidence.index.built.conditions, test)))
end

---Replays the way to a fault, to learn what it is and where.
---@param evidence ink.Evidence
---@param code string
---@param mark integer
---@param share number
---@return ink.Draft
local function replay(evidence, code, mark, share)
  local sighting = evidence.reading.sightings[mark]
  local twin, way = assert(sighting.story), way_to(sighting)
  local stop = play.last_stop(twin, way.path)
  local instruction = twin.definition.data.built.program.code[stop.address]
  local problem = stop.problem or "the story goes wrong"
  return {
    code = code,
    node = evidence.index.built.tree.nodes[stop.container + 1],
    position = instruction and instruction.container == stop.container and instruction.position
      or nil,
    message = ("in %s, %s, soonest %s"):format(checks.plays(share), problem, path.way_there(way)),
  }
end

---@param evidence ink.Evidence
---@param kind "error"|"hang"
---@return ink.Section[]
local function sections_with(evidence, kind)
  return lists.filter(
    evidence.index.built.tree.sections,
    function(it) return witness(evidence, it[kind]) end
  )
end

---@param evidence ink.Evidence
function faults.find_errors(evidence)
  local sections = sections_with(evidence, "error")
  local shares =
    shares_of(evidence, lists.map(sections, function(it) return "error." .. it.name end))
  for _, section in ipairs(sections) do
    local fault = replay(evidence, "story-error", section.error, shares["error." .. section.name])
    fault.doubt = Doubts.near(evidence.doubts:at(fault.node, fault.position))
    evidence.add(fault)
  end
end

---An exact count sees a loop of draws only as plays that never end. Single plays can place it.
---@param evidence ink.Evidence
---@return ink.Evidence
local function with_loops_of_draws(evidence)
  local is_unexplained = (evidence.outcomes["(step cap)"] or 0) >= CAPPED_SHARE
    and not sections_with(evidence, "hang")[1]
  if not (evidence.reading.is_exact and is_unexplained) then return evidence end
  local options = lists.merge(evidence.options, { method = "sampled" })
  if not options.seeds then options.trials = math.min(options.trials or math.huge, 200) end
  local reading = require "sandbox.kernels.story.ink.reading"(evidence.story, options)
  return lists.merge(evidence, { options = options, reading = reading })
end

---@param evidence ink.Evidence
---@return number share of the plays that hang
function faults.find_hangs(evidence)
  evidence = with_loops_of_draws(evidence)
  local sections, total = sections_with(evidence, "hang"), 0
  local shares =
    shares_of(evidence, lists.map(sections, function(it) return "hang." .. it.name end))
  for _, section in ipairs(sections) do
    local share = shares["hang." .. section.name]
    local fault = replay(evidence, "endless-loop", section.hang, share)
    total = total + share
    fault.doubt = doubt_among(evidence, function(it) return it.node.section == section end)
    evidence.add(fault)
  end
  return total
end

---@param evidence ink.Evidence
---@param hung number the share that is capped because it hangs
function faults.find_capped_plays(evidence, hung)
  local share, built = (evidence.outcomes["(step cap)"] or 0) - hung, evidence.index.built
  if share < CAPPED_SHARE or hung > 0 and share < hung / 4 then return end
  local naming = "name the knots that count as endings, with " .. endings.how_to_name(built)
  local can_end = lists.find(
    lists.keys(evidence.outcomes),
    function(name)
      return built.outcome_named[name] and evidence.reading.sightings[built.outcome_named[name]]
    end
  )
  local remedy = can_end
      and "random players wander: try --set player=explorer, raise stepCap, or " .. naming
    or "no play was seen to end, so " .. naming
  local message = ("%s are cut off while still going (stepCap is %s)"):format(
    checks.plays(share),
    text.count(evidence.story.knobs.stepCap)
  )
  evidence.add { code = "step-cap", where = "(step cap)", message = message, remedy = remedy }
end

---Where a container's last choice or thread stands, if it has any.
---@param node ink.Node
---@return ink.Node? node
---@return integer? position
local function last_offer(node)
  for position = #node.items, 1, -1 do
    local item, child = node.items[position], node.children[position]
    if item == "thread" or type(item) == "table" and item["*"] then return node, position end
    if child and last_offer(child) then return last_offer(child) end
  end
end

---@param node ink.Node
---@param around ink.Node
---@return boolean
local function runs_within(node, around)
  return node == around or node.position ~= nil and runs_within(node.parent, around)
end

---A game may start a cutscene only once, though the entries here come round again.
---@param sighting story.Sighting
---@return string
local function caveat_of_visits(sighting)
  local choice_at, is_taken = sighting.story.definition.data.choice_at, {}
  for _, move in ipairs(sighting.moves) do
    local choice = choice_at[move.mark]
    if choice and choice.is_entry and is_taken[choice] then
      return ("; this holds only if the game starts %s more than once"):format(choice.text)
    end
    is_taken[choice or move] = true
  end
  return ""
end

---@param evidence ink.Evidence
---@param ends ink.DeadEnd[] those of one kind in one stitch
---@param shares table<string, number>
local function report_dead_ends(evidence, ends, shares)
  local share, first =
    0, assert(lists.best(ends, function(it) return -evidence.reading.sightings[it.mark].steps end))
  for _, dead_end in ipairs(ends) do
    share = share + shares[dead_end.metric]
  end
  local node, position = last_offer(first.node)
  local way = path.way_there(way_to(evidence.reading.sightings[first.mark]))
  way = way .. caveat_of_visits(evidence.reading.sightings[first.mark])
  local more = #ends > 1 and " or at " .. text.count(#ends - 1, "more spot") or ""
  local trouble = node and "are left with no choice" or "run out of content"
  evidence.add {
    code = "dead-end",
    node = node or first.node,
    position = position or #first.node.items,
    message = ("%s %s here%s, soonest %s"):format(checks.plays(share), trouble, more, way),
    remedy = not node and "add a divert after this line, such as -> END, or a gather" or nil,
    doubt = node and doubt_among(
      evidence,
      function(it) return it.taken and runs_within(it.node, first.node) end
    ) or Doubts.near(evidence.doubts:at(first.node)),
  }
end

---@param evidence ink.Evidence
function faults.find_dead_ends(evidence)
  local met = lists.filter(
    evidence.index.built.dead_ends,
    function(it) return witness(evidence, it.mark) end
  )
  local shares = shares_of(evidence, lists.pluck(met, "metric"))
  local function cause_of(it) return last_offer(it.node) and it or it.node.section end
  for _, ends in ipairs(lists.group(met, cause_of)) do
    report_dead_ends(evidence, ends, shares)
  end
end

local NAME_THE_RUNTIME =
  "say which the game has: --runtime csharp for Unity, or --runtime inkjs for the web"

---@param evidence ink.Evidence
---@return boolean whether the runtimes differ
function faults.find_differences(evidence)
  local built = evidence.index.built
  local met = lists.filter(
    built.arithmetic,
    function(it) return evidence.reading.sightings[it.b] end
  )
  local lost = evidence.story.definition.data.source.lost_float
  local divides = lists.find(built.arithmetic, function(it) return it.op == "/" end)
  if met[1] then
    local node, position = built.tree.nodes[met[1].container + 1], met[1].position
    local is_gate = lists.find(
      built.gates,
      function(it) return it.node == node and it.position == position end
    )
    local term = evidence.index.expressions.terms[node][is_gate and position + 2 or position]
    local more = #met > 1 and (", and for %s"):format(text.count(#met - 1, "more expression")) or ""
    local message = ("inkjs and inkle's C# runtime give different results for `%s`%s"):format(
      term and term.text or met[1].op,
      more
    )
    evidence.add {
      code = "runtime-differs",
      node = node,
      position = position,
      message = message,
      remedy = NAME_THE_RUNTIME,
    }
  elseif lost and divides then
    local message =
      "inkjs-compiler makes this number whole, but in inkle's C# runtime it divides as a fraction"
    evidence.add {
      code = "runtime-differs",
      where = "(top level)",
      line = lost,
      message = message,
      remedy = NAME_THE_RUNTIME,
    }
  end
  return met[1] ~= nil or lost ~= nil and divides ~= nil
end

return faults

-- Traces all that no play gets to back to its causes. A cause is a block at which every play turns
-- away, or to which nothing leads; it accounts for the blocks that lie beyond it.
local conditions = require "sandbox.kernels.story.ink.conditions"
local kit = require "sandbox.kit"

local lists = kit.lists

---@class ink.Gap
---@field block ink.Block the first that no play gets to
---@field reason "shut"|"passed"|"unchosen"|"rare"|"cut off" its test never holds; the tests before
---it always do; it is a choice that is not taken; a sequence never gets so far; nothing leads to it
---@field tests ink.Condition[]
---@field blocks ink.Block[] all that it accounts for
---@field doubt ink.Doubt?
---@field parent ink.Gap? the one that is its cause in turn
---@field children ink.Gap[]? all that it is the cause of

---@class ink.Tracer
---@field built ink.Builder
---@field sightings table<integer, story.Sighting>
---@field doubts ink.Doubts
---@field owner table<ink.Block, ink.Gap|true> true where it is no fault that no play gets there
---@field first_block table<ink.Node, ink.Block>
local Tracer = {}
Tracer.__index = Tracer

---The blocks from one on that no play gets to, and that nothing else accounts for.
---@param first ink.Block
---@param owner table<ink.Block, any> gains them
---@param value any
---@return ink.Block[]
function Tracer:flood(first, owner, value)
  local blocks = { first }
  owner[first] = value
  for _, block in ipairs(blocks) do
    for _, after in ipairs(block.next) do
      if not owner[after] and not self.sightings[after.mark] then
        blocks[#blocks + 1], owner[after] = after, value
      end
    end
  end
  return blocks
end

---The options may end plays at a knot, or start them beyond the top level.
function Tracer:excuse()
  local built = self.built
  for _, block in ipairs(built.blocks) do
    local knot, section = block.node.knot, block.node.section
    if knot == built.tree.root.knot and built.opening ~= knot then self.owner[block] = true end
    local has_ended = self.sightings[section.ending] or self.sightings[knot.ending]
    if has_ended and not self.owner[block] and not self.sightings[block.mark] then
      self:flood(block, self.owner, true)
    end
  end
end

---@param block ink.Block
---@param from ink.Block one that plays get to
---@return ink.Gap
function Tracer:gap_at(block, from)
  local node, is_start = block.node, block.position == 1
  local condition = is_start and self.built.condition_of[node]
  if condition and not condition.is_else and self.sightings[condition.visited] then
    local reason = self.sightings[condition.open] and "unchosen" or "shut"
    return { block = block, reason = reason, tests = { condition } }
  end
  if condition then
    local tests = lists.filter(
      conditions.before(self.built, condition),
      function(it) return self.sightings[it.visited] end
    )
    return { block = block, reason = "passed", tests = tests }
  end
  if is_start and not node.position and node ~= node.section.node then
    return { block = block, reason = node.name:find "^s%d+$" and "rare" or "unchosen", tests = {} }
  end
  return { block = block, reason = "passed", tests = { from.last_test } }
end

---Whether plays stop short of a block through an error or a hang, which has its own finding.
---@param block ink.Block
---@param from ink.Block
---@return boolean
function Tracer:is_beyond_fault(block, from)
  local section, gap = from.node.section, self:gap_at(block, from)
  local has_fault = self.sightings[section.error] or self.sightings[section.hang]
  return has_fault ~= nil and gap.reason == "passed" and not gap.tests[1]
end

---@return ink.Gap[]
function Tracer:find_turnings()
  local gaps = {}
  for _, block in ipairs(self.built.blocks) do
    local is_open = not self.sightings[block.mark] and not self.owner[block]
    local from = is_open and lists.find(block.from, function(it) return self.sightings[it.mark] end)
    if from and self:is_beyond_fault(block, from) then
      self:flood(block, self.owner, true)
    elseif from then
      gaps[#gaps + 1] = self:gap_at(block, from)
      self.owner[block] = gaps[#gaps]
    end
  end
  return gaps
end

---If the game may open a way, then all that happens beyond it is in doubt too.
---@param gaps ink.Gap[]
function Tracer:spread_doubts(gaps)
  local is_spread, has_grown = {}, true
  while has_grown do
    has_grown = false
    for _, gap in ipairs(gaps) do
      local doubt = not gap.doubt and self.doubts:about(gap.tests, gap.block.node) or nil
      for _, block in ipairs(doubt and self:flood(gap.block, is_spread, true) or {}) do
        gap.doubt, has_grown =
          doubt, --[[@as ink.Doubt]]
          true
        for _, cause in
          ipairs(lists.join(block.writes, { block.position == 1 and block.node or nil }))
        do
          self.doubts:spread(cause, gap.doubt, self.doubts.FAR)
        end
      end
    end
  end
end

---Whether a block starts a knot or stitch that nothing else leads to, or only the unused top level.
---@param block ink.Block
---@return boolean
function Tracer:starts_unlinked(block)
  local section = block.node.section
  if block ~= self.first_block[section.node] then return false end
  return not lists.find(block.from, function(it) return it.node.section ~= section end)
    or lists.find(block.from, function(it) return self.owner[it] == true end) ~= nil
end

---Whole knots and stitches come first, then lines that nothing leads to, and last what only leads
---to itself, where a fork is the likeliest way in.
---@param gaps ink.Gap[] gains them
function Tracer:add_cut_off(gaps)
  local rounds = {
    function(block) return self:starts_unlinked(block) end,
    function(block) return not block.from[1] and self.sightings[block.node.knot.mark] end,
    function(block) return block == self.first_block[block.node.section.node] and block.next[2] end,
    function(block) return block == self.first_block[block.node.section.node] end,
    function(block) return block end,
  }
  for _, is_wanted in ipairs(rounds) do
    for _, block in ipairs(self.built.blocks) do
      if not self.sightings[block.mark] and not self.owner[block] and is_wanted(block) then
        local gap = { block = block, reason = "cut off", tests = {} }
        gaps[#gaps + 1], gap.blocks = gap, self:flood(block, self.owner, gap)
      end
    end
  end
end

---@param gap ink.Gap
---@return ink.Gap
local function root_of(gap) return gap.parent and root_of(gap.parent) or gap end

---A test may wait for a visit, or for a change to a variable, that lies beyond another gap. And
---whatever is wrong inside a knot that no play enters can wait.
---@param gaps ink.Gap[]
function Tracer:find_parents(gaps)
  local needed, is_live = lists.merge(self.first_block), {}
  for _, block in ipairs(self.built.blocks) do
    for _, global in ipairs(block.writes) do
      needed[global], is_live[global] =
        needed[global] or block, is_live[global] or self.sightings[block.mark]
    end
  end
  for _, gap in ipairs(gaps) do
    local knot, test =
      gap.block.node.knot, not self.doubts.near(gap.doubt) and gap.tests[#gap.tests]
    local awaited = not self.sightings[knot.mark] and { knot.node }
      or test and self.doubts:reads_at(test.node, test.position)
    for _, cause in ipairs(awaited or {}) do
      local other = not is_live[cause] and self.owner[needed[cause]]
      local root = type(other) == "table" and root_of(other)
      if root and root ~= gap and not root.block.node.knot.is_function then
        gap.parent = gap.parent or root
      end
    end
  end
end

---@param reading ink.Reading
---@param doubts ink.Doubts
---@return ink.Gap[] gaps those with no parent, each with the blocks of its children too
return function(reading, doubts)
  local built = reading.twin.definition.data.built
  local tracer =
    { built = built, sightings = reading.sightings, doubts = doubts, owner = {}, first_block = {} }
  setmetatable(tracer, Tracer)
  for _, block in ipairs(built.blocks) do
    if block.position == 1 then tracer.first_block[block.node] = block end
  end
  tracer:excuse()
  local gaps = tracer:find_turnings()
  tracer:spread_doubts(gaps)
  for _, is_doubted in ipairs { true, false } do
    for _, gap in ipairs(gaps) do
      if (gap.doubt ~= nil) == is_doubted then
        gap.blocks = tracer:flood(gap.block, tracer.owner, gap)
      end
    end
  end
  tracer:add_cut_off(gaps)
  tracer:find_parents(gaps)
  for _, gap in ipairs(gaps) do
    if gap.parent then
      local root = root_of(gap)
      root.children = lists.join(root.children or {}, { gap })
      lists.append(root.blocks, gap.blocks)
    end
  end
  return lists.filter(gaps, function(gap) return not gap.parent end)
end

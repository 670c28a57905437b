-- How much of each counter the story can tell apart. A visit count that is only ever tested for
-- being over 2 is as good as 3 from then on, and so a loop through it has finitely many states.
local find_consumer = require "sandbox.kernels.story.ink.consumer"

local LARGEST = 1000000
local HAS_CONDITION = 1
local TESTS_TRUTH = { ["!"] = true, ["&&"] = true, ["||"] = true, ["jump if"] = true }
local COMPARES = { ["=="] = true, ["!="] = true, [">"] = true, ["<"] = true }
COMPARES[">="], COMPARES["<="] = true, true

---@param program ink.Program
---@param index integer
---@return number?
local function constant_at(program, index)
  local instruction = program.code[index]
  local constant = instruction and instruction.op == "push" and program.constants[instruction.a + 1]
  if not constant or constant.type ~= "int" and constant.type ~= "float" then return nil end
  return math.abs(constant.value) < LARGEST and constant.value or nil
end

---What the story needs of the value that the instruction at `index` leaves.
---@param program ink.Program
---@param index integer
---@return integer? cap from here up, values differ only by their remainder; nil if all matter
---@return integer? period
local function need_of(program, index)
  local at = find_consumer(program, index)
  local consumer = program.code[at]
  if not consumer then return nil end
  local op = consumer.op
  local is_condition = op == "choice" and program.choices[consumer.a + 1].flags & HAS_CONDITION ~= 0
  if TESTS_TRUTH[op] or is_condition then return 1 end
  if op == "seq" and not program.is_seeded then return 0 end
  local right = at == index + 2 and constant_at(program, index + 1)
  local bound = right or at == index + 1 and constant_at(program, index - 1)
  if bound and COMPARES[op] then return math.max(0, math.floor(bound) + 1) end
  if bound and op == "MIN" then return math.max(0, math.ceil(bound)) end
  if right and op == "%" and right >= 1 and right % 1 == 0 then return 0, math.floor(right) end
end

---@param a integer
---@param b integer
---@return integer
local function common_multiple(a, b)
  local product = a * b
  while b > 0 do
    a, b = b, a % b
  end
  return product // a
end

---@param counter { cap: integer?, period: integer }
---@param offset integer how far the counter runs ahead of the value that is read
---@param cap integer?
---@param period integer?
local function widen(counter, offset, cap, period)
  period = common_multiple(counter.period, period or 1)
  local is_bounded = cap and counter.cap and period <= LARGEST
  counter.cap = is_bounded and math.max(counter.cap, cap + offset) or nil
  counter.period = is_bounded and period or 1
end

---The counters that READ_COUNT or TURNS_SINCE may reach through a variable.
---@param builder ink.Builder
---@param kind "visits"|"age"
---@param need { cap: integer?, period: integer }
local function widen_held_targets(builder, kind, need)
  local program = builder.program
  for _, constant in ipairs(program.constants) do
    local subject = constant.type == "target" and program.places[constant.value + 1].subject
    if subject then
      local counter = builder:count(builder.tree.nodes[subject + 1], kind)
      widen(program.counters[counter + 1], 0, need.cap, need.period)
    end
  end
end

---Sets each counter's `cap` and `period`, once the places have their addresses.
---@param builder ink.Builder
return function(builder)
  local program, is_age, held = builder.program, {}, {}
  for _, age in ipairs(program.ages) do
    is_age[age.counter] = true
  end
  for _, choice in ipairs(program.choices) do
    if choice.once then widen(program.counters[choice.once + 1], 0, 1) end
  end
  for index, instruction in ipairs(program.code) do
    local op, counter = instruction.op, instruction.a
    if op == "counter" and not instruction.is_aside then
      widen(program.counters[counter + 1], is_age[counter] and 1 or 0, need_of(program, index))
    elseif op == "readc" or op == "turns" then
      local kind = op == "turns" and "age" or "visits"
      held[kind] = held[kind] or { cap = 0, period = 1 }
      widen(held[kind], op == "turns" and 1 or 0, need_of(program, index))
    end
  end
  for kind, need in pairs(held) do
    widen_held_targets(builder, kind, need)
  end
end

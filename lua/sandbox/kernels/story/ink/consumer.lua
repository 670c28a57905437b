-- Follows a value on the stack of a flattened story, to see what the story does with it.
local opcodes = require("sandbox.native.ink").opcodes

local ONLY_PUSHES = { push = true, counter = true, knob = true, choiceCnt = true }
for _, scope in ipairs { "global", "temp" } do
  ONLY_PUSHES["get " .. scope], ONLY_PUSHES["refer " .. scope] = true, true
end

---How many values an instruction takes to leave one, if that is all that it does to them.
---@param program ink.Program
---@param instruction ink.Instruction
---@return integer?
local function operand_count(program, instruction)
  if ONLY_PUSHES[instruction.op] then return 0 end
  if instruction.opcode >= opcodes["+"] then return 2 end
  if instruction.opcode >= opcodes["_"] or instruction.op == "gate" then return 1 end
  if instruction.op ~= "call" or not instruction.a then return nil end
  local first, count = program.places[instruction.a + 1].address + 1, 0
  if program.code[first].op == "mark" then first = first + 1 end
  while program.code[first + count].op == "new temp" do
    count = count + 1
  end
  return count
end

---The instruction that takes the value which the one at `index` leaves.
---@param program ink.Program
---@param index integer
---@return integer? index
return function(program, index)
  local above = 0
  for later = index + 1, math.min(#program.code, index + 100) do
    local count = operand_count(program, program.code[later])
    if program.code[later].op ~= "mark" then
      if not count then return above == 0 and later or nil end
      if count > above then return later end
      above = above - count + 1
    end
  end
end

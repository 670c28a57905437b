-- The example fight with its pattern, as one would write it for LuaJIT: flat arrays, a lazy
-- shuffle, and no garbage. Prints the seconds taken, then the win rate and the mean turns.
local fights, enemy_hp = tonumber(arg[1]), tonumber(arg[2])
local PLAYER_HP, ATTACK, ENERGY, HAND_SIZE, TURN_LIMIT, REPEATS = 80, 3, 3, 5, 20, 10
local COUNT, COST = { 6, 3, 2, 3, 1 }, { 1, 1, 2, 4, 0 }
local DAMAGE, BLOCK, DRAW = { 4, 3, 4, 14, 1 }, { 0, 3, 0, 0, 0 }, { 0, 0, 0, 0, 1 }
local GAIN, PATTERN = { 0, 0, 0, 0, 0 }, { 1, 2, 3, 4, 0 }
local random, floor, max = math.random, math.floor, math.max

local deck, hand, pile, discards = {}, {}, {}, {}
local held, piled, discarded
for kind, count in ipairs(COUNT) do
  for _ = 1, count do
    deck[#deck + 1] = kind
  end
end

local function draw(count)
  for _ = 1, count do
    if piled == 0 then
      if discarded == 0 then return end
      pile, discards, piled, discarded = discards, pile, discarded, 0
    end
    local index = floor(random() * piled) + 1
    held = held + 1
    hand[held], pile[index] = pile[index], pile[piled]
    piled = piled - 1
  end
end

local function play(slot)
  local kind = hand[slot]
  held = held - 1
  for later = slot, held do
    hand[later] = hand[later + 1]
  end
  if DRAW[kind] > 0 then draw(DRAW[kind]) end
  discarded = discarded + 1
  discards[discarded] = kind
end

local function discard_hand()
  for slot = 1, held do
    discards[discarded + slot] = hand[slot]
  end
  discarded, held = discarded + held, 0
end

local function fight()
  for index = 1, #deck do
    pile[index] = deck[index]
  end
  held, piled, discarded = 0, #deck, 0
  local hp, enemy, turn, energy, block = PLAYER_HP, enemy_hp, 1, ENERGY, 0
  draw(HAND_SIZE)
  for round = 1, REPEATS do
    for step = 1, #PATTERN do
      local slot = PATTERN[step]
      if slot == 0 then
        discard_hand()
        hp = hp - max(0, ATTACK - block)
        if hp <= 0 or turn == TURN_LIMIT or round == REPEATS then return 0, turn end
        turn, energy, block = turn + 1, ENERGY, 0
        draw(HAND_SIZE)
      elseif slot <= held and COST[hand[slot]] <= energy then
        local kind = hand[slot]
        enemy, block = enemy - DAMAGE[kind], block + BLOCK[kind]
        energy = energy - COST[kind] + GAIN[kind]
        if enemy <= 0 then return 1, turn end
        play(slot)
      end
    end
  end
  return 0, turn
end

local start, wins, turns = os.clock(), 0, 0
for _ = 1, fights do
  local won, length = fight()
  wins, turns = wins + won, turns + length
end
print(os.clock() - start, wins / fights, turns / fights)

-- Shapley values: what each change adds to a result, averaged over the orders in which the changes
-- could be made. A set of changes is a string with "1" for each that is made, and "0" for the rest.
local shapley = { MOST_FOR_EVERY_SET = 10 }

---One step of some order: `change` takes the set `before` to the set `after`.
---@alias shapley.Step { change: integer, before: string, after: string, weight: number }

---@param set string
---@param change integer
---@return string
local function with(set, change) return set:sub(1, change - 1) .. "1" .. set:sub(change + 1) end

---Every step of every order, each weighted by the share of the orders that take it.
---@param count integer of changes
---@return shapley.Step[]
function shapley.every_step(count)
  local steps, sets, weight = {}, { ("0"):rep(count) }, 1 / count
  for size = 0, count - 1 do
    local larger, is_listed = {}, {}
    for _, set in ipairs(sets) do
      for change in set:gmatch "()0" do
        local after = with(set, change --[[@as integer]])
        table.insert(steps, { change = change, before = set, after = after, weight = weight })
        larger[#larger + 1], is_listed[after] = not is_listed[after] and after or nil, true
      end
    end
    sets, weight = larger, weight * (size + 1) / (count - size - 1)
  end
  return steps
end

---@param list any[]
local function shuffle(list)
  for last = #list, 2, -1 do
    local other = math.random(last)
    list[last], list[other] = list[other], list[last]
  end
end

---The steps of some random orders and of their reverses. A pair is exact wherever changes interact
---only two at a time.
---@param count integer of changes
---@param pair_count integer
---@return shapley.Step[]
function shapley.sampled_steps(count, pair_count)
  local steps, order = {}, {}
  for change = 1, count do
    order[change] = change
  end
  for turn = 1, 2 * pair_count do
    local is_reverse, set = turn % 2 == 0, ("0"):rep(count)
    if not is_reverse then shuffle(order) end
    for place = 1, count do
      local change = order[is_reverse and count + 1 - place or place]
      local after = with(set, change)
      table.insert(
        steps,
        { change = change, before = set, after = after, weight = 0.5 / pair_count }
      )
      set = after
    end
  end
  return steps
end

---@param steps shapley.Step[]
---@param value_of fun(set: string): number?
---@return number[]? by change; nothing if some set has no value
function shapley.values(steps, value_of)
  local values = {}
  for _, step in ipairs(steps) do
    local before, after = value_of(step.before), value_of(step.after)
    if not (before and after) then return nil end
    values[step.change] = (values[step.change] or 0) + step.weight * (after - before)
  end
  return values
end

return shapley

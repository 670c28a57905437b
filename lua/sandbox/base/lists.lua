-- The few list operations that Lua leaves out.
local lists = {}

---@generic T, U
---@param list T[]
---@param change fun(item: T, index: integer): U
---@return U[]
function lists.map(list, change)
  local changed = {}
  for index, item in ipairs(list) do
    changed[index] = change(item, index)
  end
  return changed
end

---@generic T
---@param list T[]
---@param keep fun(item: T, index: integer): any
---@return T[]
function lists.filter(list, keep)
  local kept = {}
  for index, item in ipairs(list) do
    if keep(item, index) then kept[#kept + 1] = item end
  end
  return kept
end

---One field of every item.
---@param list table[]
---@param field string
---@return any[]
function lists.pluck(list, field)
  return lists.map(list, function(item) return item[field] end)
end

---@param list any[]
---@param wanted any
---@return integer?
function lists.index_of(list, wanted)
  for index, item in ipairs(list) do
    if item == wanted then return index end
  end
end

---The first item that passes a test.
---@generic T
---@param list T[]
---@param test fun(item: T, index: integer): any
---@return T?
function lists.find(list, test)
  for index, item in ipairs(list) do
    if test(item, index) then return item end
  end
end

---The items that share a key, each such group in order of first appearance.
---@generic T
---@param list T[]
---@param key_of fun(item: T): any
---@return T[][]
function lists.group(list, key_of)
  local groups, by_key = {}, {}
  for _, item in ipairs(list) do
    local key = key_of(item)
    if not by_key[key] then
      by_key[key] = {}
      groups[#groups + 1] = by_key[key]
    end
    table.insert(by_key[key], item)
  end
  return groups
end

---The items without their repeats.
---@generic T
---@param list T[]
---@return T[]
function lists.distinct(list)
  local seen = {}
  return lists.filter(list, function(item)
    local is_new = not seen[item]
    seen[item] = true
    return is_new
  end)
end

---The item with the highest score: the first, on a tie. Items that score nil are passed over.
---@generic T
---@param list T[]
---@param score fun(item: T): number?
---@return T?
function lists.best(list, score)
  local best, highest
  for _, item in ipairs(list) do
    local value = score(item)
    if value and (not highest or value > highest) then
      best, highest = item, value
    end
  end
  return best
end

---@generic T
---@param list T[]
---@param most integer
---@return T[]
function lists.first(list, most) return table.move(list, 1, math.min(#list, most), 1, {}) end

---The items with the highest scores, in their own order.
---@generic T
---@param list T[]
---@param most integer
---@param score fun(item: T): number
---@return T[]
function lists.foremost(list, most, score)
  local scores, ranked = lists.map(list, score), lists.keys(list)
  table.sort(ranked, function(a, b) return scores[a] > scores[b] end)
  local kept = lists.first(ranked, most)
  table.sort(kept)
  return lists.map(kept, function(index) return list[index] end)
end

---Adds items to the end of a list, in place.
---@param list any[]
---@param more any[]
function lists.append(list, more) table.move(more, 1, #more, #list + 1, list) end

---@param ... any[]
---@return any[]
function lists.join(...)
  local joined = {}
  for _, list in ipairs { ... } do
    lists.append(joined, list)
  end
  return joined
end

---The keys of a table, in the order of `pairs`.
---@generic K
---@param map table<K, any>
---@return K[]
function lists.keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  return keys
end

---A new table with the fields of both; those of `changes` win.
---@param base table?
---@param changes table?
---@return table
function lists.merge(base, changes)
  local merged = {}
  for _, source in ipairs { base or {}, changes or {} } do
    for key, value in pairs(source) do
      merged[key] = value
    end
  end
  return merged
end

return lists

-- Finds what the rules change outside the state: in upvalues, globals and their tables.
local kit = require "sandbox.kit"
local words = require "sandbox.kernels.game.words"

local lists = kit.lists

local MOST_VALUES = 20000

---@class game.Held
---@field name string
---@field read fun(): any
---@field value any as it was

---@param holder table|function
---@param name string
---@param add fun(name: string, read: fun(): any)
local function each_held(holder, name, add)
  if type(holder) == "table" then
    for key in next, holder do
      local place = words.place(holder == _G and "" or name, { key })
      add(place, function() return rawget(holder, key) end)
    end
  elseif debug.getinfo(holder, "S").source:sub(1, 2) ~= "=[" then -- neither C nor the library
    for index = 1, debug.getinfo(holder, "u").nups do
      local function read() return (select(2, debug.getupvalue(holder, index))) end
      add(debug.getupvalue(holder, index), read)
    end
  end
end

---Notes what some functions can reach, the nearest first.
---@param functions function[]
---@return fun(): string[] changed gives the names of what has changed since
return function(functions)
  local seen, held, globals = { [package] = true }, {}, lists.merge(_G)
  local function add(name, read)
    if #held < MOST_VALUES then held[#held + 1] = { name = name, read = read, value = read() } end
  end
  local function open(value, name)
    local is_plain = type(value) == "table" and (value == _G or not getmetatable(value))
    if seen[value] or not (is_plain or type(value) == "function") then return end
    seen[value] = true
    each_held(value, name, add)
  end
  for _, body in ipairs(functions) do
    open(body, "")
  end
  for _, one in ipairs(held) do
    open(one.value, one.name)
  end

  return function()
    local function has_changed(one) return one.read() ~= one.value and one.value == one.value end
    local names = lists.pluck(lists.filter(held, has_changed), "name")
    for name in next, _G do
      if globals[name] == nil then names[#names + 1] = tostring(name) end
    end
    table.sort(names)
    return lists.distinct(names)
  end
end

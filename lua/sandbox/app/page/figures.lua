-- A run's headline figures: the single numbers in the summaries and reports that it shows.
local Frame = require "sandbox.frame"
local lists = require "sandbox.base.lists"

local figures = {}

local MOST_DEPTH, MOST_FIGURES = 3, 500
local BOOKKEEPING = { "version", "seed", "trials", "samples", "target", "low", "high" }

---@class Figures
---@field [integer] { name: string, value: number }
---@field has table<string, true>

---@param all Figures
---@param prefix string
---@param fields table
---@param depth integer
local function gather(all, prefix, fields, depth)
  for key, value in pairs(fields) do
    local is_wanted = type(key) == "string" and not lists.index_of(BOOKKEEPING, key)
    if is_wanted and type(value) == "table" and not getmetatable(value) and depth < MOST_DEPTH then
      gather(all, key == "metrics" and prefix or prefix .. key .. ".", value, depth + 1)
    elseif is_wanted and type(value) == "number" and math.abs(value) < math.huge then
      if #all < MOST_FIGURES and not all.has[prefix .. key] then
        all[#all + 1], all.has[prefix .. key] = { name = prefix .. key, value = value }, true
      end
    end
  end
end

---@return Figures
function figures.new() return { has = {} } end

---Of two figures with one name, the first stays: a script leads with its answer.
---@param all Figures
---@param value any what was printed or saved
function figures.add(all, value)
  if Frame.is_frame(value) then value = value.summary end
  if type(value) == "table" and not getmetatable(value) then gather(all, "", value, 1) end
end

return figures

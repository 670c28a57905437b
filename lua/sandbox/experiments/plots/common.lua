-- What the experiments' pictures share.
local fail = require "sandbox.fail"
local lists = require "sandbox.lists"
local null = require "sandbox.null"
local text = require "sandbox.text"
local wording = require "sandbox.picture.wording"

local common = { MOST_PANELS = 6 }

---The frame's note on one line: how far to trust the picture.
---@param frame Frame
---@return string?
function common.note(frame)
  local note = frame:about().note
  return note and (note:gsub("\n", "  ·  "))
end

---@param value number
---@return string
function common.signed(value) return wording.number(value, { format = "signed" }) end

---The metrics to draw: the one asked for, or those that have something to show, or else all.
---@param names string[]
---@param asked string?
---@param is_telling fun(name: string): any
---@return string[]
function common.choose(names, asked, is_telling)
  if asked then return { fail.check_choice("metric", asked, names) } end
  local telling = lists.filter(names, is_telling)
  return #telling > 0 and telling or names
end

---The distinct values of a column, in order of first appearance.
---@param frame Frame
---@param name string
---@return any[]
function common.distinct(frame, name)
  local seen = {}
  return lists.filter(frame:column(name), function(value)
    local is_new = value ~= null and not seen[value]
    seen[value] = true
    return is_new
  end)
end

---A panel for each of the first few items, and a note on any that had no room.
---@generic T
---@param items T[]
---@param panel fun(item: T): table
---@param description table the rest of the picture
---@return Picture
function common.panels(items, panel, description)
  local shown = lists.first(items, common.MOST_PANELS)
  description.panels = lists.map(shown, panel)
  if #shown < #items then
    local left_out = "  ·  not drawn: %s"
    description.note = (description.note or "")
      .. left_out:format(text.count(#items - #shown, "more metric"))
  end
  return require("sandbox.picture").new(description)
end

return common

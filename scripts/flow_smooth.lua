-- What small edit of the level table puts every player in the intended zones?
local sandbox = require "sandbox"

local options = sandbox.options {
  levels = { sandbox.config "boss_levels.csv", "level table; may have columns intent and locked" },
  flow = { sandbox.config "boss_flow.json", "ability model, with its players" },
  locked = { nil, "more levels to keep as they are, such as 1,2,L30" },
}

local locked = {}
for level in (options.locked or ""):gmatch "[^,]+" do
  locked[#locked + 1] = level:match "^%s*(.-)%s*$"
end

local curve = sandbox.flow.load(options.levels, options.flow):with(sandbox.overrides)
local edit = curve:smooth { locked = locked }
local changes, picture = edit:where(function(level) return level.change ~= 0 end), edit:plot()
local function name(level) return curve:level_name(level.index) end

print(picture.title)
if #changes > 12 then print(("The first 12 of %d changes:"):format(#changes)) end
if #changes > 0 then print(changes:head(12):derive("level", name)) end
curve:print_settings()
if edit.summary.status ~= "met" then
  local left = edit.summary.unintendedAfter
  sandbox.warn("%s", edit.summary.reason)
  print(
    ("The table saved is the closest found: %d of %d levels are not as intended"):format(
      left,
      #edit
    )
  )
end

edit.model:save("smoothed_levels.csv", "smoothed_levels.json")
edit:save("flow_smooth.json", "flow_smooth.csv")
picture:save("flow_smooth.svg", "flow_smooth.png")

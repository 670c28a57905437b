-- How large a result may be. One that is larger is refused before any work is done.
local fail = require "sandbox.base.fail"
local text = require "sandbox.base.text"

local MAX_ROWS = 10000000
local MAX_CELLS = 400000000

local limits = { MAX_CELLS = MAX_CELLS }

---@param name string the experiment
---@param rows number
---@param columns integer
function limits.check(name, rows, columns)
  if rows > MAX_ROWS then
    fail.call("%s: %s rows is past the limit of %s", name, text.count(rows), text.count(MAX_ROWS))
  elseif rows * columns > MAX_CELLS then
    local size = ("%s rows of %s columns"):format(text.count(rows), text.count(columns))
    fail.call(
      "%s: %s is past the limit of %s cells; name fewer metrics",
      name,
      size,
      text.count(MAX_CELLS)
    )
  end
end

return limits

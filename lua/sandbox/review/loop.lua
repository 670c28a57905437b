-- The core loop: its steps, and how long after the input each has happened.
local fail = require "sandbox.base.fail"
local text = require "sandbox.base.text"

local loop = { STEPS = { "input", "process", "feedback", "reward" }, LONGEST_FEEDBACK_MS = 100 }

local finding = require("sandbox.model.findings").maker { ["slow-feedback"] = { "boring" } }

---@class review.Step
---@field step string
---@field what string? in the designer's words
---@field ms number how long it takes
---@field afterMs number since the player's input

---@class review.Loop
---@field steps review.Step[]
---@field feedback_ms number
---@field is_prompt boolean

---@param given any for each step, milliseconds or `{ milliseconds, description }`
---@return review.Loop?
function loop.read(given)
  if given == nil then return nil end
  if type(given) ~= "table" or given[1] or not given.feedback then
    local example = '{ input = 16, process = 30, feedback = { 40, "a pop" }, reward = 300 }'
    fail.call("loop: expected milliseconds for its steps, feedback among them, as in %s", example)
  end
  fail.check_options(given, loop.STEPS)
  local read, elapsed = { steps = {} }, 0
  for _, step in ipairs(loop.STEPS) do
    if given[step] ~= nil then
      local entry = type(given[step]) == "table" and given[step] or { given[step] }
      local ms, what = entry[1], entry[2] and tostring(entry[2])
      if type(ms) ~= "number" or not (ms >= 0 and ms < math.huge) then
        fail.expected("loop: " .. step, "0 or more milliseconds", ms)
      end
      elapsed = math.floor((elapsed + ms) * 1000 + 0.5) / 1000
      table.insert(read.steps, { step = step, what = what, ms = ms, afterMs = elapsed })
    end
    if step == "feedback" then read.feedback_ms = elapsed end
  end
  read.is_prompt = read.feedback_ms <= loop.LONGEST_FEEDBACK_MS
  return read
end

---@param read review.Loop
---@return string
function loop.describe(read)
  return ("feedback comes %s ms after input, %s the %d ms that feel immediate"):format(
    text.number(read.feedback_ms, 6),
    read.is_prompt and "within" or "later than",
    loop.LONGEST_FEEDBACK_MS
  )
end

---@param read review.Loop?
---@return Finding[]
function loop.findings(read)
  if not read or read.is_prompt then return {} end
  local excess = text.number(read.feedback_ms - loop.LONGEST_FEEDBACK_MS, 6)
  local remedy = "take %s ms out, or answer the input at once with a sound or a flash"
  return { finding("slow-feedback", "feedback", loop.describe(read), remedy:format(excess)) }
end

return loop

-- Findings: what a model sees wrong with a design, in the one shape that all of them have.
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"

---@class Finding
---@field code string such as "never-open"
---@field complaint "boring"|"frustrating"|"no variety"
---@field where string
---@field message string
---@field remedy string?

local findings = {}

findings.COLUMNS = { "code", "complaint", "where", "message", "remedy" }
findings.COMPLAINTS = { "boring", "frustrating", "no variety" }

---Makes findings of the codes given.
---@param kinds table<string, string[]> each code's complaint, and then its usual remedy
---@return fun(code: string, where: string, message: string, remedy?: string): Finding
function findings.maker(kinds)
  return function(code, where, message, remedy)
    local complaint, usual = table.unpack(kinds[code])
    remedy = remedy or usual
    return { code = code, complaint = complaint, where = where, message = message, remedy = remedy }
  end
end

---What a designer's own function returned. A finding with no `where` is about the whole model.
---@param given any
---@param model Model
---@return Finding[]
function findings.checked(given, model)
  if type(given) ~= "table" or #lists.keys(given) ~= #given then
    fail.expected("findings", "a list, each in its own braces", given)
  end
  return lists.map(given, function(finding, index)
    local place = ("findings[%d]"):format(index)
    if type(finding) ~= "table" then fail.expected(place, "a table in braces", finding) end
    fail.check_options(finding, findings.COLUMNS)
    fail.check_choice("complaint", finding.complaint or "", findings.COMPLAINTS)
    for _, field in ipairs { "code", "message" } do
      if type(finding[field]) ~= "string" then
        fail.expected(place .. "." .. field, "text", finding[field])
      end
    end
    return lists.merge({ where = model.name }, finding)
  end)
end

return findings

-- Reads economy.json, and checks that its parts refer to each other rightly.
local kit = require "sandbox.kit"
local parts = require "sandbox.kernels.economy.parts"

local fail, input, knob, lists, log = kit.fail, kit.input, kit.knob, kit.lists, kit.log
local schema, text = kit.schema, kit.text

local file = {}

---A currency, source, converter, sink or purchase: its `id`, its links and its knobs' values.
---@alias economy.Part table<string, any>

---@class economy.Document
---@field sessions integer
---@field policy string
---@field droughtSessions integer
---@field currencies economy.Part[]
---@field sources economy.Part[]
---@field converters economy.Part[]
---@field sinks economy.Part[]
---@field purchases economy.Part[]
---@field parts table<string, { list: string, position: integer, place: string }> by id

local MOST_PARTS = 1000
local MOST_ROWS = 200000 -- of balances, and of copies

---The fields that name a currency.
local LINKS = {
  currencies = {},
  sources = { "currency" },
  converters = { "from", "to" },
  sinks = { "currency" },
  purchases = { "currency" },
}

---@param list string
---@return input.Rule
local function list_rule(list)
  local fields = knob.rules(parts.KNOBS[list])
  fields.id, fields.note = schema.label(), schema.text { optional = true }
  for _, link in ipairs(LINKS[list]) do
    fields[link] = schema.label()
  end
  if list == "purchases" then fields.raises = schema.label { optional = true } end
  local options = list == "currencies" and { min = 1 } or { default = {} }
  return schema.list(schema.record(fields), lists.merge(options, { max = MOST_PARTS }))
end

---@param policies string[]
---@return input.Rule
local function document_rule(policies)
  local fields = {
    version = schema.version(1),
    note = schema.text { optional = true },
    sessions = knob.rule(parts.SESSIONS),
    policy = schema.one_of(policies, { default = policies[1] }),
    droughtSessions = schema.integer { min = 0, default = 10 },
  }
  for _, list in ipairs(parts.LISTS) do
    fields[list] = list_rule(list)
  end
  return schema.record(fields)
end

---@param kind string
---@param id string?
---@param document economy.Document
---@param list string in which it should be
---@return string?
local function unknown(kind, id, document, list)
  if not id or document.parts[id] and document.parts[id].list == list then return nil end
  return fail.describe_unknown(kind, id, lists.pluck(document[list], "id"))
end

---@param document economy.Document
---@param list string
---@param part economy.Part
---@return string?
local function problem_of(document, list, part)
  for _, link in ipairs(LINKS[list]) do
    local problem = unknown("currency", part[link], document, "currencies")
    if problem then return problem end
  end
  if (part.raises == nil) ~= (part.by == nil) then
    return "raises and by go together: the source that each copy raises, and by how much"
  end
  return unknown("source", part.raises, document, "sources")
end

---A likely mistake. The knobs allow each of these, so the file must too.
---@param part economy.Part
---@return string?
local function doubt_of(part)
  if part.spread and part.spread > part.amount then
    local format = "a spread of %d would take an amount of %d below 0, so it is narrowed to fit"
    return format:format(part.spread, part.amount)
  elseif part.cap and part.start > part.cap then
    local format = "start is %d, above the cap of %d, which first applies when session 1 ends"
    return format:format(part.start, part.cap)
  elseif part.growth and part.growth > 1 and part.limit == 1 then
    return "growth does nothing without a limit above 1: how many copies can be bought"
  end
end

---@param document economy.Document
---@param name string
local function check_size(document, name)
  local copies = 0
  for _, purchase in ipairs(document.purchases) do
    copies = copies + purchase.limit
  end
  local function check(key, count, what)
    if count <= MOST_ROWS then return end
    local problem = "%s come to %s, over the limit of %s"
    fail.input(input.place(name, key), problem, what, text.count(count), text.count(MOST_ROWS))
  end
  check("sessions", #document.currencies * document.sessions, "sessions times currencies")
  check("purchases", copies, "the copies on sale")
end

---@param document economy.Document gains `parts`
---@param name string
local function index_parts(document, name)
  document.parts = {}
  for _, list in ipairs(parts.LISTS) do
    for index, part in ipairs(document[list]) do
      local place = ("%s (in %s)"):format(input.place(name, list, index), text.describe(part.id))
      if document.parts[part.id] then
        fail.input(place, "%s is listed twice; every part needs its own id", text.describe(part.id))
      end
      document.parts[part.id] = { list = list, position = index, place = place }
    end
  end
end

---@param source string|table
---@param policies string[]
---@param options InputOptions
---@return economy.Document
function file.read(source, policies, options)
  local document, name = input.document(input.open(source, options), document_rule(policies))
  check_size(document, name)
  index_parts(document, name)
  for _, list in ipairs(parts.LISTS) do
    for _, part in ipairs(document[list]) do
      local place = document.parts[part.id].place
      local problem, doubt = problem_of(document, list, part), doubt_of(part)
      if problem then fail.input(place, "%s", problem) end
      if doubt then log.warn("%s: %s", place, doubt) end
    end
  end
  return document
end

return file

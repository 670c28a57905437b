-- The parts of an economy, with their knobs and metrics in the order of src/kernel/economy.h.
local lists = require "sandbox.lists"

local parts = {}

local TRILLION = 1000000000000
local MOST_SESSIONS, MOST_COPIES = 100000, 10000

parts.POLICIES = { "cheapest", "dearest", "inOrder", "none" }

---A knob's `value` is what a file may leave out.
---@param name string
---@param lowest integer
---@param highest integer
---@param value? integer
---@return Knob
local function whole(name, lowest, highest, value)
  return { name = name, type = "integer", lowest = lowest, highest = highest, value = value }
end

parts.SESSIONS = whole("sessions", 1, MOST_SESSIONS)

local FLOW = {
  whole("amount", 0, TRILLION),
  whole("spread", 0, TRILLION, 0),
  { name = "chance", type = "real", lowest = 0, highest = 1, value = 1 },
  whole("every", 1, MOST_SESSIONS, 1),
}

parts.LISTS = { "currencies", "sources", "converters", "sinks", "purchases" }

---@type table<string, Knob[]>
parts.KNOBS = {
  currencies = {
    whole("start", 0, TRILLION, 0),
    whole("reserve", 0, TRILLION, 0),
    lists.merge(whole("cap", 0, TRILLION), { optional = true }),
  },
  sources = FLOW,
  converters = lists.join(FLOW, { whole("cost", 1, TRILLION), whole("limit", 0, 1000000, 1) }),
  sinks = FLOW,
  purchases = {
    whole("price", 1, TRILLION),
    { name = "growth", type = "real", lowest = 1, highest = 1000, value = 1 },
    whole("limit", 0, MOST_COPIES, 1),
    lists.merge(whole("by", 0, TRILLION), { optional = true }),
  },
}

---Metrics along an index have a fixed length, so each leaves room for its knob to be raised.
---@param document economy.Document
---@return integer
function parts.session_room(document) return math.max(2 * document.sessions, 365) end

---@param purchase economy.Part
---@return integer
function parts.copy_room(purchase) return math.max(2 * purchase.limit, 100) end

---@param part economy.Part
---@param field Knob
---@return Knob
local function own_knob(part, field)
  local value = part[field.name]
  local knob = lists.merge(field, { name = part.id .. "." .. field.name, value = value })
  if field.name == "growth" then -- what matters is the part above 1
    knob.min, knob.max, knob.step = 1, math.max(2 * value - 1, 1.5), 0.01
  elseif field.name == "limit" and part.price then
    knob.highest = parts.copy_room(part)
  end
  return knob
end

---@param document economy.Document
---@param policies string[]
---@return Knob[]
function parts.knobs(document, policies)
  local room = parts.session_room(document)
  local knobs = {
    lists.merge(parts.SESSIONS, { value = document.sessions, highest = room }),
    { name = "policy", type = "choice", choices = policies, value = document.policy },
  }
  for _, list in ipairs(parts.LISTS) do
    for _, part in ipairs(document[list]) do
      for _, field in ipairs(parts.KNOBS[list]) do
        if field.name ~= "by" or part.raises then knobs[#knobs + 1] = own_knob(part, field) end
      end
    end
  end
  return knobs
end

local CURRENCY_METRICS = { "final", "earned", "spent", "ratio", "surplus", "shortSessions" }

---@param document economy.Document
---@return Metric[]
function parts.metrics(document)
  local metrics = { { name = "longestWait", min = 0 } }
  local function add(name, part, fields)
    metrics[#metrics + 1] = lists.merge({ name = name .. "." .. part.id, min = 0 }, fields)
  end
  for _, currency in ipairs(document.currencies) do
    for _, name in ipairs(CURRENCY_METRICS) do
      add(name, currency)
    end
  end
  for _, purchase in ipairs(document.purchases) do
    add("reached", purchase, { kind = "share", max = 1 })
    add("sessionsTo", purchase, { min = 1 })
    add("bought", purchase)
  end
  for _, currency in ipairs(document.currencies) do
    add("balance", currency, { index = "session", length = parts.session_room(document) })
  end
  for _, purchase in ipairs(document.purchases) do
    add("boughtAt", purchase, { index = "copy", length = parts.copy_room(purchase), min = 1 })
  end
  return metrics
end

return parts

-- The parts of an economy, with their knobs and metrics.
local kit = require "sandbox.kit"
local native = require "sandbox.native.economy"

local knob, lists = kit.knob, kit.lists

local parts = {}

local TRILLION = 1000000000000
local MOST_SESSIONS, MOST_COPIES = 100000, 10000

parts.POLICIES = { "cheapest", "dearest", "inOrder", "none" }

parts.LISTS = { "currencies", "sources", "converters", "sinks", "purchases" }

parts.SESSIONS = knob.integer("sessions", 1, MOST_SESSIONS, { is_assumed = true })

local FLOW = {
  knob.integer("amount", 0, TRILLION),
  knob.integer("spread", 0, TRILLION, { value = 0 }),
  knob.real("chance", 0, 1, { value = 1 }),
  knob.integer("every", 1, MOST_SESSIONS, { value = 1 }),
}

---A file may leave out a knob that has a `value` here.
---@type table<string, Knob[]>
parts.KNOBS = {
  currencies = kit.slots(native.currency_knobs, {
    knob.integer("start", 0, TRILLION, { value = 0 }),
    knob.integer("reserve", 0, TRILLION, { value = 0, is_assumed = true }),
    knob.integer("cap", 0, TRILLION, { optional = true, inert = TRILLION }),
  }),
  sources = FLOW,
  converters = kit.slots(
    native.converter_knobs,
    lists.join(FLOW, {
      knob.integer("cost", 1, TRILLION),
      knob.integer("limit", 0, 1000000, { value = 1 }),
    })
  ),
  sinks = FLOW,
  purchases = kit.slots(native.purchase_knobs, {
    knob.integer("price", 1, TRILLION),
    knob.real("growth", 1, 1000, { value = 1, min = 1, step = 0.01 }),
    knob.integer("limit", 0, MOST_COPIES, { value = 1 }),
    knob.integer("by", 0, TRILLION, { optional = true }),
  }),
}

---Metrics along an index have a fixed length, so each leaves room for its knob to be raised.
---@param document economy.Document
---@return integer
function parts.session_room(document) return math.max(2 * document.sessions, 365) end

---@param purchase economy.Part
---@return integer
function parts.copy_room(purchase) return math.max(2 * purchase.limit, 100) end

---@param list string
---@param part economy.Part
---@return Knob[]
local function own_knobs(list, part)
  local knobs = knob.at_values(parts.KNOBS[list], part, part.id)
  if list ~= "purchases" then return knobs end
  local price, growth, limit, by = table.unpack(knobs)
  growth.max = math.max(2 * part.growth - 1, 1.5) -- what matters is the part above 1
  limit.highest, by.optional = parts.copy_room(part), false
  return { price, growth, limit, part.raises and by }
end

---@param document economy.Document
---@param policies string[]
---@return Knob[]
function parts.knobs(document, policies)
  local room, policy = parts.session_room(document), document.policy
  local knobs = {
    lists.merge(parts.SESSIONS, { value = document.sessions, highest = room }),
    { name = "policy", type = "choice", choices = policies, value = policy, is_assumed = true },
  }
  for _, list in ipairs(parts.LISTS) do
    for _, part in ipairs(document[list]) do
      local own = own_knobs(list, part)
      lists.append(knobs, own)
    end
  end
  return knobs
end

local PURCHASE_METRICS = kit.slots(native.purchase_metrics, {
  { name = "reached", kind = "share", max = 1 },
  { name = "sessionsTo", min = 1 },
  { name = "bought" },
})

---@param document economy.Document
---@return Metric[]
function parts.metrics(document)
  local metrics = { { name = "longestWait", min = 0 } }
  local function add(name, part, fields)
    metrics[#metrics + 1] = lists.merge({ min = 0, part = part.id }, fields)
    metrics[#metrics].name = name .. "." .. part.id
  end
  for _, currency in ipairs(document.currencies) do
    for _, name in ipairs(native.currency_metrics) do
      add(name, currency)
    end
  end
  for _, purchase in ipairs(document.purchases) do
    for _, metric in ipairs(PURCHASE_METRICS) do
      add(metric.name, purchase, metric)
    end
  end
  for _, currency in ipairs(document.currencies) do
    local length = parts.session_room(document)
    add("balance", currency, { index = "session", length = length, is_spare = true })
  end
  for _, purchase in ipairs(document.purchases) do
    local length = parts.copy_room(purchase)
    add("boughtAt", purchase, { index = "copy", length = length, is_spare = true, min = 1 })
  end
  return metrics
end

return parts

-- A table of targets as a designer writes it: names, groups, patterns and curves.
local Catalogue = require "sandbox.model.catalogue"
local Target = require "sandbox.engine.target"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local text = require "sandbox.base.text"

local targets = {}

---@param given any
---@return boolean
local function is_curve(given)
  return type(given) == "function" or type(given) == "table" and given[1] ~= nil
end

---@param place string
---@param tolerance any a number, or a percentage of the target
---@param wanted any
---@return number|false
local function slack(place, tolerance, wanted)
  if tolerance == nil then return false end
  local percent = type(tolerance) == "string" and tonumber(tolerance:match "^(.-)%%$" or "")
  if not percent then return fail.check_positive(place, tolerance) end
  fail.check_positive(place, percent)
  return type(wanted) == "number" and wanted ~= 0 and math.abs(wanted) * percent / 100
end

---The value that a curve gives each member of a metric with an index.
---@param key string
---@param curve any[]|fun(index: integer): any
---@param entry Entry?
---@return fun(member: Entry): any
local function along(key, curve, entry)
  if not (entry and entry.length) then
    fail.call("%s has no index, so its target is a number or { min = , max = }, not a curve", key)
  end
  ---@cast entry Entry
  if type(curve) == "function" then
    return function(member) return curve(Catalogue.indices(entry) + member.position - 1) end
  end
  if #curve ~= entry.length then
    local advice = "give sandbox.null where there is no target"
    fail.call("%s: expected a list of %d targets, got %d; %s", key, entry.length, #curve, advice)
  end
  return function(member) return curve[member.position] end
end

---The targets that one key of the table stands for.
---@param key string
---@param given any
---@param members Entry[]
---@param catalogue Catalogue
---@param tolerance_of fun(member: Entry, wanted: any): number|false
---@return Target[]
local function spread(key, given, members, catalogue, tolerance_of)
  local value_of, found = is_curve(given) and along(key, given, catalogue.by_name[key]), {}
  for _, member in ipairs(members) do
    local wanted = given
    if value_of then wanted = value_of(member) end
    if wanted ~= nil and wanted ~= null then
      local target = Target.new(member.name, wanted, tolerance_of(member, wanted))
      target:check_units(member --[[@as Metric]])
      target.name, target.metric, target.key = member.name, member, key
      target.is_on_curve = value_of and true
      found[#found + 1] = target
    end
  end
  if #found == 0 then fail.call("%s: the curve gives no target at any index", key) end
  return found
end

---A table's keys with what each stands for, the widest first, so that a name overrules a pattern.
---@param given table
---@param expand fun(key: string): Entry[]
---@return { key: string, members: Entry[] }[]
local function widest_first(given, expand)
  local all = lists.map(
    lists.keys(given),
    function(key) return { key = key, members = expand(key) } end
  )
  table.sort(all, function(a, b) return #a.members > #b.members end)
  return all
end

---@param tolerance any one for all, or a table from name to one
---@param expand fun(key: string): Entry[] of the names that have a target
---@return fun(member: Entry, wanted: any): number|false
local function tolerances(tolerance, expand)
  if type(tolerance) ~= "table" then
    slack("tolerance", tolerance)
    return function(_, wanted) return slack("tolerance", tolerance, wanted) end
  end
  local keys = {}
  for _, one in ipairs(widest_first(tolerance, expand)) do
    for _, member in ipairs(one.members) do
      keys[member.name] = one.key
    end
  end
  return function(member, wanted)
    local key = keys[member.name]
    return key ~= nil and slack("tolerance: " .. key, tolerance[key], wanted)
  end
end

---One target for each single metric that the table speaks of.
---@param given table<string, any>
---@param catalogue Catalogue
---@param tolerance? any how far from a number will do: a number, "5%", or a table of those
---@param unseen? table<string, Entry> stand-ins for names that the catalogue may yet learn
---@return Target[]
function targets.read(given, catalogue, tolerance, unseen)
  local function expand(key)
    if type(key) ~= "string" then
      fail.call("%s needs a name, as in { win = 0.5 }", text.describe(given[key]))
    end
    return unseen and unseen[key] and { unseen[key] } or catalogue:expand(key)
  end
  local keys, all, places, has_target = widest_first(given, expand), {}, {}, {}
  for _, one in ipairs(keys) do
    for _, member in ipairs(one.members) do
      has_target[member.name] = true
    end
  end
  local tolerance_of = tolerances(tolerance, function(key)
    local members = unseen and unseen[key] and { unseen[key] } or catalogue:matches(key)
    if lists.find(members, function(member) return has_target[member.name] end) then
      return members
    end
    return fail.unknown("metric in tolerance:", key, lists.keys(given)) --[[@as Entry[] ]]
  end)
  for _, one in ipairs(keys) do
    local own = spread(one.key, given[one.key], one.members, catalogue, tolerance_of)
    for _, target in ipairs(own) do
      places[target.name] = places[target.name] or #all + 1
      all[places[target.name]] = target
    end
  end
  return all
end

return targets

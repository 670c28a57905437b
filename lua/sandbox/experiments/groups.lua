-- The `groups` of `sensitivity`: knobs that count as one.
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"
local probes = require "sandbox.engine.probes"

---@param model Model
---@param groups any
---@return Probe[] members
---@return table<string, string> owners the group of each
local function read_groups(model, groups)
  if type(groups) ~= "table" or groups[1] ~= nil then
    fail.expected(
      "groups",
      'lists of knobs by name, as in { gear = { "sword", "shield" } }',
      groups
    )
  end
  local members, owners = {}, {}
  for name, given in pairs(groups) do
    if type(given) ~= "string" and (type(given) ~= "table" or next(given) == nil) then
      fail.expected("groups." .. tostring(name), "a list of knobs", given)
    end
    for _, probe in ipairs(probes.select(model, given)) do
      if owners[probe.name] then
        fail.call("groups: %s is in both %s and %s", probe.name, owners[probe.name], name)
      end
      members[#members + 1], owners[probe.name] = probe, tostring(name)
    end
  end
  return members, owners
end

---The knobs to move: those of the option `knobs`, and those of the groups.
---@param model Model
---@param options Options
---@return Probe[] selected each with the number of its `group`
---@return string[] names by that number; a knob in no group is one by itself
---@return table<string, string[]>? members of each named group
return function(model, options)
  local grouped, owners = read_groups(model, options.groups or {})
  local all = lists.join(probes.select(model, options.knobs), grouped)
  local function is_bounded(probe) return probe.is_bounded end
  local selected = lists.map(
    lists.group(all, function(probe) return probe.slot end),
    function(same) return lists.find(same, is_bounded) or same[1] end
  )

  local names, members = {}, nil
  local function name_of(probe) return owners[probe.name] or probe.name end
  for number, group in ipairs(lists.group(selected, name_of)) do
    names[number] = name_of(group[1])
    for _, probe in ipairs(group) do
      if #group > 1 and not owners[probe.name] then
        fail.call("groups: %s is also the name of a knob outside that group", probe.name)
      end
      probe.group = number
    end
    if owners[group[1].name] then
      members = lists.merge(members, { [names[number]] = lists.pluck(group, "name") })
    end
  end
  return selected, names, members
end

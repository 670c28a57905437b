-- A script's own options: what it may declare, and the values that it gets.
local Run = require "sandbox.run"
local fail = require "sandbox.base.fail"
local lists = require "sandbox.base.lists"

---@class Option
---@field flag string such as "--seed"
---@field key string where its value goes
---@field help string
---@field type? "string"|"integer"|"number"|"positive"|"boolean"|"assignment"|"share"
---@field value_name? string
---@field lowest? number
---@field highest? number
---@field default? any
---@field is_scripts? boolean

-- What a script's option may be declared as, how it is read, and how `--help` shows its value.
local TYPES = {
  file = { type = "string", value_name = "FILE" },
  text = { type = "string", value_name = "TEXT" },
  integer = { type = "integer", value_name = "N" },
  real = { type = "number", value_name = "X" },
  boolean = { type = "boolean" },
}

---@param default any
---@return string? type
local function type_of(default)
  if type(default) == "string" then return default:find "%.%a+$" and "file" or "text" end
  local types = { integer = "integer", float = "real", boolean = "boolean", ["nil"] = "text" }
  return types[math.type(default) or type(default)]
end

---@param name any
---@param declaration any
---@return Option
local function script_option(name, declaration)
  if type(name) ~= "string" or not name:find "^%a[%w_-]*$" then
    fail.expected("options", "a name of letters, digits and underscores", name)
  end
  if type(declaration) ~= "table" then declaration = { declaration } end
  for key in pairs(declaration) do
    if type(key) == "string" and key ~= "type" then
      fail.call('options: %s: expected { default, "help" }, got the key "%s"', name, key)
    end
  end
  local default = declaration[1]
  if not type_of(default) then
    fail.expected("options: " .. name, "a default that is a number, text or a boolean", default)
  end
  local kind = fail.check_choice("type", declaration.type or type_of(default), lists.keys(TYPES))
  local is_real = kind == "real" and type(default) == "number"
  if default ~= nil and not is_real and TYPES[kind].type ~= TYPES[type_of(default)].type then
    fail.expected("options: " .. name, "a default of the type " .. kind, default)
  end
  return lists.merge(TYPES[kind], {
    flag = "--" .. name:gsub("_", "-"),
    key = name,
    default = default,
    help = tostring(declaration[2] or ""),
    is_scripts = true,
  })
end

---@param declarations table<string, any>
---@return table<string, any>
return function(declarations)
  if type(declarations) ~= "table" then fail.expected("options", "a table", declarations) end
  local declared, defaults = {}, {}
  for name, declaration in pairs(declarations) do
    declared[#declared + 1] = script_option(name, declaration)
    defaults[name] = declared[#declared].default
  end
  local values_of = Run.current().hooks.options
  return setmetatable(lists.merge(defaults, values_of and values_of(declared)), {
    __index = function(_, name)
      if declarations[name] == nil then fail.unknown("option", name, lists.keys(declarations)) end
    end,
  })
end

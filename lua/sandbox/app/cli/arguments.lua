-- Turns the words of a command line into values, given the options that exist.
local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local text = require "sandbox.base.text"

local arguments = {}

---@class Arguments
---@field script string?
---@field host table<string, any> the host's options that were given
---@field own table<string, any> the script's
---@field problem string? the first thing wrong

local BOOLEANS = { ["true"] = true, ["false"] = false }
local KNOB_WORDS = lists.merge(BOOLEANS, { null = null })

---@param word string
---@return number?
local function decimal(word)
  local number = not word:find "[xX]" and tonumber(word)
  return number and math.abs(number) < math.huge and number or nil
end

---Each gives the value of a word, or nil and what was wanted.
---@type table<string, fun(word: string, earlier: any): any, string?>
local READERS = {
  string = function(word) return word ~= "" and word or nil, "a value" end,
  number = function(word) return decimal(word), "a number" end,
  positive = function(word)
    return (decimal(word) or 0) > 0 and decimal(word) or nil, "a number above 0"
  end,
  integer = function(word) return math.tointeger(decimal(word) or 0.5), "a whole number" end,
  boolean = function(word) return BOOLEANS[word], "true or false" end,
  range = function(word)
    return require("sandbox.input.options").read_range(word) and word, "cells such as B3:F40 or B:F"
  end,
  words = function(word)
    return require("sandbox.input.options").read_values(word) and word, "WORD=N,... such as Easy=10"
  end,
  share = function(word)
    local index, count = word:match "^(%d+)/(%d+)$"
    local share = { index = math.tointeger(index) or 0, count = math.tointeger(count) or 0 }
    return share.index >= 1 and share.index <= share.count and share or nil, "I/N, from 1/N to N/N"
  end,
  assignment = function(word, earlier)
    local name, value = word:match "^([^=]+)=(.+)$"
    if not name then return nil, "KNOB=VALUE" end
    local meant = KNOB_WORDS[value]
    if meant == nil then meant = decimal(value) or value end
    return lists.merge(earlier, { [name] = meant })
  end,
}

---@param option Option
---@param word string?
---@param values table<string, any>
---@return string? problem
local function assign(option, word, values)
  local value, wanted = READERS[option.type](word or "", values[option.key])
  if option.lowest then
    wanted = ("%s from %s to %s"):format(wanted, option.lowest, text.count(option.highest))
    if value and (value < option.lowest or value > option.highest) then value = nil end
  end
  if value == nil then
    return ("%s: expected %s, got %s"):format(option.flag, wanted, text.describe(word))
  end
  values[option.key] = value
end

---Reads on past a problem, since the script may yet declare an option that explains it.
---@param words string[]
---@param options Option[] of two with one flag, the later wins
---@return Arguments
function arguments.parse(words, options)
  local by_flag = {}
  for _, option in ipairs(options) do
    by_flag[option.flag] = option
    if option.is_scripts then by_flag["--" .. option.key] = option end -- as the script spells it
  end
  local parsed, position = { host = {}, own = {} }, 0

  ---The next word, if it can be the value of an option.
  local function take_value(is_known)
    local word = words[position + 1]
    if word and word:find "^%-%-%a" then return nil end
    if word and not is_known and (word:find "^%-%a" or word:find "%.lua$") then return nil end
    position = position + 1
    return word
  end

  while position < #words do
    position = position + 1
    local word, problem = words[position], nil
    local flag, attached = word:match "^(%-%-[^=]+)=(.*)$"
    local option = by_flag[flag or word]
    if option then
      local value = attached or (option.type == "boolean" and "true" or take_value(true))
      problem = assign(option, value, option.is_scripts and parsed.own or parsed.host)
    elseif word:find "^%-." then
      local hint = text.suggest(flag or word, lists.keys(by_flag))
      problem = ("unknown option %s%s"):format(flag or word, hint == "" and "; try --help" or hint)
      if not attached then take_value(false) end
    elseif parsed.script then
      problem = ("unexpected argument %s; try --help"):format(text.describe(word))
    else
      parsed.script = word
    end
    parsed.problem = parsed.problem or problem
  end
  return parsed
end

---@param options Option[]
---@return string
function arguments.describe(options)
  local lines = lists.map(options, function(option)
    local usage = option.flag .. (option.value_name and " " .. option.value_name or "")
    local has_default = option.default and option.default ~= ""
    local default = has_default and (" (%s)"):format(option.default) or ""
    return ("  %s %s%s"):format(text.pad(usage, 19), option.help, default)
  end)
  return table.concat(lines, "\n")
end

return arguments

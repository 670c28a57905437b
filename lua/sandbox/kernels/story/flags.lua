-- The command line of the story scripts: a flag for each option of `story.load`.
local kit = require "sandbox.kit"

local fail, lists, text = kit.fail, kit.lists, kit.text

local flags = { PLAYS = 5000 }

local WORK = 50000000

---@param default string
---@return table<string, table>
function flags.declare(default)
  return {
    story = { default, "the story, as JSON or ink" },
    paths = {
      nil,
      "plays to sample; 5000, or fewer if they are too long for --work",
      type = "integer",
    },
    budget = { 64, "MiB that exact counting may use before the story is sampled instead" },
    work = { WORK, "ink instructions that one count, or one round of plays, may take" },
    start = { nil, "the node or knot to start from, if not the story's own start" },
    entries = { nil, "the knots that the game starts, as in baker,guard; or auto" },
    inputs = { nil, 'what the game sets variables to, as in "quest=new,done gold=0,5"' },
    externals = { nil, 'what EXTERNAL functions return, as in "purse=0,5"' },
    endings = { nil, "outcomes by stitch, by tag, or on arrival at knots, as in win,lose" },
    runtime = { nil, "whose arithmetic the game has: inkjs, or csharp for Unity" },
  }
end

---@param words string
---@return string[]
local function split(words)
  local all = {}
  for word in words:gmatch "[^,]*" do
    all[#all + 1] = word:match "^%s*(.-)%s*$"
  end
  return all
end

---@param words string?
---@param keywords string[]
---@return string|string[]|nil
local function keyword_or_knots(words, keywords)
  if not words or lists.index_of(keywords, words) then return words end
  return split(words)
end

---@param word string
---@return string|number|boolean
local function read_value(word)
  if word == "true" or word == "false" then return word == "true" end
  local is_number = word:find "^%-?%d+%.?%d*$" and not word:find "^0%d"
  return is_number and tonumber(word) or word
end

---Reads "quest=new,done gold=0,5".
---@param flag string
---@param words string?
---@return table<string, any[]>?
local function values_by_name(flag, words)
  if not words then return nil end
  local marked, read = (" " .. words):gsub("[%s,;]+([%w_\128-\255]+)%s*=", "\n%1="), {}
  if not marked:find "^\n" then
    fail.usage("--%s: expected NAME=VALUE,VALUE, got %s", flag, text.describe(words))
  end
  for name, listed in marked:gmatch "\n([^=]+)=([^\n]*)" do
    read[name] = lists.map(split(listed), read_value)
  end
  return read
end

---@class story.FlagOptions: story.Options
---@field guesses_entries? boolean whether a top level that leads nowhere means "auto"

---@param given table<string, any> the flags' values
---@return story.FlagOptions
function flags.read(given)
  return {
    budget = given.budget,
    work = given.work,
    start = given.start,
    entries = keyword_or_knots(given.entries, { "auto" }),
    guesses_entries = true,
    inputs = values_by_name("inputs", given.inputs),
    externals = values_by_name("externals", given.externals),
    endings = keyword_or_knots(given.endings, { "knot", "stitch", "tag" }),
    runtime = given.runtime,
  }
end

return flags

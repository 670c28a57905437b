-- What a studio knows of its players, as attempts and wins by level. It may be a log of counts, a
-- log with a row for each event, or a funnel of players and attempts per success.
local kit = require "sandbox.kit"
local names = require "sandbox.kernels.flow.names"
local totals = require "sandbox.kernels.flow.totals"

local Frame, fail, input, lists, log = kit.Frame, kit.fail, kit.input, kit.lists, kit.log
local Column, null, schema, text = kit.Column, kit.null, kit.schema, kit.text

---A rule for a column that must be there, though a cell in it may be empty.
---@param rule input.Rule
---@param empty any what such a cell is
---@return input.Rule
local function or_empty(rule, empty)
  rule.default = empty
  return rule
end

local COUNT = or_empty(schema.integer { min = 0, max = 1000000000000 }, 0)
local WORD = or_empty(schema.label(), "")
local accept_label = WORD.accept
function WORD.accept(value, at)
  return accept_label(type(value) == "boolean" and tostring(value) or value, at)
end

---The headings under which each column is looked for, unless the option `columns` names one.
local HEADINGS = {
  level = names.HEADINGS,
  attempts = { "attempts" },
  wins = { "wins" },
  outcome = {
    "outcome",
    "result",
    "action",
    "event",
    "event_name",
    "event name",
    "status",
    "结果",
    "事件",
  },
  players = { "players", "users", "玩家数", "人数" },
  attemptsPerSuccess = { "attempts per success", "attempts_per_success", "aps" },
}

---A log that is open, and the heading that each column has in it.
---@class flow.Log
---@field source input.Source
---@field options InputOptions
---@field headings table<string, string?>

---@param played flow.Log
---@param rules table<string, input.Rule>
---@return Frame
---@return input.Origin
local function read(played, rules)
  local columns = {}
  for name in pairs(rules) do
    columns[name] = played.headings[name]
  end
  local shape = { key = "plays", main = "level", drops_others = true, columns = rules }
  return input.rows(played.source, shape, lists.merge(played.options, { columns = columns }))
end

---@param rows Frame
---@param origin input.Origin
local function warn_about_odd_rows(rows, origin)
  local attempts, wins, idle, overfull = rows:raw "attempts", rows:raw "wins", {}, {}
  for row = 1, #rows do
    if attempts:get(row) == 0 then idle[#idle + 1] = row end
    if wins:get(row) > attempts:get(row) then overfull[#overfull + 1] = row end
  end
  local kinds = {}
  kinds[1] = idle[1] and text.count(#idle, "row") .. " with no attempts"
  kinds[#kinds + 1] = overfull[1]
    and text.count(#overfull, "row") .. " with more wins than attempts"
  if #kinds == 0 then return end
  local first = math.min(idle[1] or #rows, overfull[1] or #rows)
  log.warn("%s: the totals include %s, starting here", origin.place(first), text.list(kinds))
end

---@param played flow.Log
---@return Frame
local function read_counts(played)
  local rows, origin = read(played, { level = schema.label(), attempts = COUNT, wins = COUNT })
  warn_about_odd_rows(rows, origin)
  local summed = totals.by_level(rows, origin)
  local function has_any(column) return lists.best(summed:column(column), math.abs) > 0 end
  if has_any "attempts" and not has_any "wins" then
    log.warn("%s: no row has a win; is %s the right column?", origin.name, origin.headings.wins)
  end
  return summed
end

---Which of a log's words are wins, as 1, and which are losses, as 0.
---@param words string[] all that the log has
---@param given { win_words: any, loss_words: any }
---@param place string
---@return table<string, integer>
local function score_words(words, given, place)
  local found = text.list(lists.map(words, text.describe), 12)
  if given.win_words == nil or given.loss_words == nil then
    local spell = input.spell_option
    local complaint =
      "each row is one event: %s; say which is a win and which a loss, with %s and %s"
    fail.input(place, complaint, found, spell("win_words", "WORD"), spell("loss_words", "WORD"))
  end
  local scores = {}
  for option, score in pairs { win_words = 1, loss_words = 0 } do
    for named in tostring(given[option]):gmatch "[^,]+" do
      local alike = lists.filter(
        words,
        function(word) return input.fold(word) == input.fold(named) end
      )
      if #alike == 0 then
        log.warn('%s: no event is "%s"; the events are %s', place, named, found)
      end
      for _, word in ipairs(alike) do
        if scores[word] == 1 - score then fail.call('"%s" cannot be both won and lost', word) end
        scores[word] = score
      end
    end
  end
  return scores
end

---@param played flow.Log
---@param given { win_words: any, loss_words: any }
---@return Frame
local function read_events(played, given)
  local rows, origin = read(played, { level = WORD, outcome = WORD })
  local words = rows:raw("outcome"):labels() or {}
  local scores = score_words(words, given, origin.place(nil, "outcome"))
  local level, outcome = rows:raw "level", rows:raw "outcome"
  local levels, wins = {}, {}
  for row = 1, #rows do
    local name, score = level:get(row), scores[outcome:get(row)]
    if score and name == "" then
      fail.input(origin.place(row, "level"), "expected a name, got an empty cell")
    end
    if score then
      levels[#wins + 1], wins[#wins + 1] = name, score
    end
  end
  local counted = #wins
  if counted == 0 then fail.input(origin.name, "no row is a win or a loss") end
  local others = lists.filter(words, function(word) return not scores[word] end)
  if #others > 0 then
    local note = "%s: only wins and losses count as attempts, so not the %s of %s"
    log.notice(
      note,
      origin.name,
      text.count(#rows - counted, "row"),
      text.list(lists.map(others, text.describe))
    )
  end
  local columns = { Column.from(levels), Column.from({ 1 }):cycle(counted), Column.from(wins) }
  return totals.by_level(Frame.from_columns({ "level", "attempts", "wins" }, columns), origin)
end

---A funnel gives no counts. The players of the next level have surely won this one, so they stand
---for its wins: too few, if anything, which only widens the interval.
---@param played flow.Log
---@return Frame
local function read_funnel(played)
  local rate = or_empty(schema.number { min = 1, max = 1000000 }, 0)
  local count = schema.integer { min = 0, max = 1000000000000 }
  local rows, origin =
    read(played, { level = schema.label(), players = count, attemptsPerSuccess = rate })
  local ordered, seen =
    totals.in_playing_order(rows:derive("row", function(_, row) return row end), origin), {}
  local function describe(level, index)
    if seen[level.level] then fail.input(origin.place(level.row), "this level is listed twice") end
    seen[level.level] = true
    local stay = index < #ordered and ordered[index + 1].players
    if stay and stay > level.players then
      local note =
        "%s: the next level has more players than this one, so the share who leave is unknown"
      log.notice(note, origin.place(level.row))
      stay = false
    end
    level.wins = level.attemptsPerSuccess > 0 and math.max(1, stay or level.players) or 0
    level.attempts = level.wins * level.attemptsPerSuccess
    level.leave = stay and level.players > 0 and (level.players - stay) / level.players or null
    return level
  end
  return Frame.from_rows(
    { "level", "attempts", "wins", "players", "leave" },
    lists.map(ordered --[[@as table[] ]], describe)
  )
end

---@param source string|table
---@param options InputOptions
---@param words { win_words: any, loss_words: any } for a log of events
---@return Frame totals `level attempts wins`, a row for each level; from a funnel, also `players`
---and `leave`
return function(source, options, words)
  local opened, chosen =
    input.open(source, options), fail.check_options(options.columns, lists.keys(HEADINGS))
  local is_present, headings = input.look_for_headings(opened, "plays", options), {}
  for name, usual in pairs(HEADINGS) do
    headings[name] = chosen[name] or lists.find(usual, is_present)
  end
  if input.defaults(opened, options).column then headings.level = chosen.level end
  local played = { source = opened, options = options, headings = headings }
  if words.win_words ~= nil or words.loss_words ~= nil then return read_events(played, words) end
  if chosen.wins or headings.wins and headings.attempts then return read_counts(played) end
  if headings.attemptsPerSuccess then return read_funnel(played) end
  return headings.outcome and not headings.attempts and read_events(played, words)
    or read_counts(played)
end

-- One play along a given path, as the reader would see it.
local kit = require "sandbox.kit"
local native = require "sandbox.native.ink"
local path = require "sandbox.kernels.story.path"
local wording = require "sandbox.kernels.story.ink.wording"

local Frame, engine, fail, lists, log = kit.Frame, kit.engine, kit.fail, kit.lists, kit.log
local text = kit.text

---@class ink.Line
---@field step integer
---@field kind "text"|"offered"|"chosen"
---@field text string
---@field tags string?
---@field is_unfinished boolean? whether glue, or the end of the turn, left it with no line end

---Adds a turn's lines. A tag belongs to the line that it is on, or else to the next.
---@param rows ink.Line[]
---@param step integer
---@param pieces ink.Piece[]
local function add_lines(rows, step, pieces)
  local first, words, tags, tag = #rows + 1, {}, {}, nil
  for _, piece in ipairs(lists.join(pieces, { { kind = "end" } })) do
    if piece.kind == "tag" or piece.kind == "/tag" then
      tags[#tags + 1] = tag and wording.tidy(table.concat(tag))
      tag = piece.kind == "tag" and {} or nil
    elseif piece.kind == "text" then
      table.insert(tag or words, piece.text)
    elseif piece.kind == "newline" and not tag or piece.kind == "end" then
      local line = { step = step, kind = "text", text = wording.tidy(table.concat(words)) }
      line.tags, line.is_unfinished = tags[1] and table.concat(tags, ", "), piece.kind == "end"
      rows[#rows + 1], words, tags = line, {}, {}
    end
  end
  -- ink shows a blank line only at the start of a turn, or where more follows.
  while #rows >= first and rows[#rows].text == "" and not rows[#rows].tags do
    if #rows == first and not rows[first].is_unfinished then break end
    rows[#rows] = nil
  end
end

---The lines as ink's own command-line player lays them out.
---@param rows ink.Line[]
---@return string
local function transcript(rows)
  local pieces, number, is_chosen = {}, 0, false
  for index, row in ipairs(rows) do
    local after = rows[index + 1]
    if row.kind ~= "text" then
      number, is_chosen = number + 1, is_chosen or row.kind == "chosen"
      pieces[#pieces + 1] = ("%s%d: %s\n"):format(number == 1 and "\n" or "", number, row.text)
    else
      pieces[#pieces + 1] = row.text .. (row.is_unfinished and "" or "\n")
    end
    pieces[#pieces + 1] = row.tags and "# tags: " .. row.tags .. "\n"
    if is_chosen and not (after and after.step == row.step) then
      pieces[#pieces + 1], number, is_chosen = "?> ", 0, false
    end
  end
  local whole = table.concat(pieces)
  return whole:find "[^\n]$" and whole .. "\n" or whole
end

---@param rows Frame
---@return string
local function as_prose(rows)
  local lines = {}
  for _, row in ipairs(rows) do
    local prefix = row.kind == "chosen" and "  > " or row.kind == "offered" and "  - " or ""
    lines[#lines + 1] = prefix
      .. (row.text or "")
      .. (row.tags and "  # " .. row.tags or "")
      .. "\n"
  end
  return table.concat(lines)
end

---Plays on from an option to the next choice or the end. The draws that counting makes come from
---the path while it has any; the rest come from the seed.
---@param story StoryModel
---@param draws integer[]
---@param seed integer
---@param marks table<integer, true> gains those that happen
---@return fun(option: integer?): ink.Stop
local function turn_taker(story, draws, seed, marks)
  local kernel, code = assert(story.definition.kernel), story.definition.data.built.program.code
  local used, made = 0, 0
  local function draw(stop)
    made = made + 1
    if code[stop.address + 1].is_aside or used == #draws then
      return native.draw(seed, made, stop.draw)
    end
    used = used + 1
    return fail.check_whole(("draws[%d]"):format(used), draws[used], 1, stop.draw)
  end
  return function(option)
    while true do
      local stop = native.step(kernel, story.point, option)
      for mark in next, stop.marks do
        marks[mark] = true
      end
      if not stop.draw then return stop end
      option = draw(stop)
    end
  end
end

---@param rows ink.Line[]
---@param step integer
---@param offers string[]
---@param option integer? the one that the path takes
local function add_offers(rows, step, offers, option)
  for number, offer in ipairs(offers) do
    offers[number] = offer:find "[^ \t]" and offer:match "^[ \t]*(.*[^ \t])" or ""
    local kind = number == option and "chosen" or "offered"
    rows[#rows + 1] = { step = step, kind = kind, text = offers[number] }
  end
  if option and option > #offers then
    local texts = text.list(lists.map(offers, text.describe), 8, "or")
    fail.call("path[%d]: expected 1 to %d (%s), got %d", step + 1, #offers, texts, option)
  end
end

---A path that is too long is still worth reading: the story may have changed since it was found.
---@param choices integer[]
---@param take fun(option: integer?): ink.Stop
---@return ink.Line[] rows
---@return ink.Stop stop
---@return integer steps
local function follow(choices, take)
  local rows, stop, step = {}, take(nil), 0
  while true do
    local option = choices[step + 1]
    add_lines(rows, step, stop.pieces)
    if stop.offers then add_offers(rows, step, stop.offers, option) end
    if option and stop.outcome then log.warn("path[%d]: the story has already ended", step + 1) end
    if stop.outcome or not option then return rows, stop, step end
    stop, step = take(option), step + 1
  end
end

---@param parts ink.Parts
---@param stop ink.Stop
---@param marks table<integer, true>
---@return table
local function summarise(parts, stop, marks)
  local variables = {}
  for position, global in ipairs(parts.built.globals) do
    variables[global.name] = stop.globals[position]
  end
  local opened = lists.filter(parts.gates, function(gate) return marks[gate.open] end)
  local dead_ends = lists.filter(parts.places, function(place) return marks[place.dead_end] end)
  return {
    outcome = stop.outcome and parts.all_outcomes[stop.outcome + 1].name,
    open = stop.offers or {},
    gatesOpened = lists.pluck(opened, "name"),
    deadEnd = dead_ends[1] and dead_ends[1].name,
    where = stop.where,
    problem = stop.problem,
    variables = variables,
  }
end

---@param summary table
---@return string
local function describe_end(summary)
  if not summary.outcome then return "the path ends here" end
  local place = (summary.problem or summary.deadEnd) and " in " .. summary.where or ""
  return "outcome: "
    .. summary.outcome
    .. place
    .. (summary.problem and ": " .. summary.problem or "")
end

local play = {}

---Where a path leaves the runner.
---@param story StoryModel
---@param given string
---@return ink.Stop
function play.last_stop(story, given)
  local choices = path.read(given)
  return (select(2, follow(choices, turn_taker(story, choices.draws, 1, {}))))
end

---@param story StoryModel
---@param given any
---@param options any
---@return Frame
function play.frame(story, given, options)
  local choices, marks = path.read(given or {}), {}
  local seed = engine.seed(fail.check_options(options, { "seed" }))
  local take = turn_taker(story, choices.draws, seed, marks)
  local rows, stop, steps = follow(choices, take)
  local summary = summarise(story.definition.data, stop, marks)
  summary.steps, summary.transcript = steps, transcript(rows)

  local about = { summary = summary, note = describe_end(summary) }
  function about.print(frame) return as_prose(frame) .. about.note end
  local shown = lists.filter(
    rows,
    function(row) return row.text ~= "" or row.tags or row.kind ~= "text" end
  )
  return Frame.from_rows({ "step", "kind", "text", "tags" }, shown, about)
end

return play

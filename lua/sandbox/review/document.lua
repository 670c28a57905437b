-- A list of text, frames and pictures as one page, in HTML or Markdown.
local Frame = require "sandbox.frame"
local fail = require "sandbox.base.fail"
local formats = require "sandbox.frame.formats"
local html = require "sandbox.review.html"
local lists = require "sandbox.base.lists"
local picture = require "sandbox.picture"
local text = require "sandbox.base.text"
local wording = require "sandbox.picture.wording"

local element = html.element

local HEAD = [[<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { max-width: 920px; margin: 24px auto; padding: 0 16px; color: #1f2933;
  font: 16px/1.5 system-ui, "Microsoft YaHei", "PingFang SC", sans-serif }
h1 { font-size: 1.5rem; line-height: 1.3 }
svg { max-width: 100%; height: auto }
div { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 3px 10px; border-bottom: 1px solid #d9dee3; text-align: right }
.text { text-align: left }
small { color: #55606b }
</style>
]]

---@param parts any
local function check(parts)
  if type(parts) ~= "table" or type(parts[1]) ~= "string" then
    fail.expected("save", "a list that begins with a title", parts)
  end
  for index, part in ipairs(parts) do
    if type(part) ~= "string" and not Frame.is_frame(part) and not picture.is_picture(part) then
      fail.expected("save: item " .. index, "text, a frame or a picture", part)
    end
  end
end

---@param frame Frame
---@return string[][] rows the names, and then each row rounded for reading
local function cells_of(frame)
  local names = frame:names()
  local function spell(row)
    return lists.map(names, function(name) return text.cell(row[name]) end)
  end
  return lists.join({ names }, lists.map(frame --[[@as table[] ]], spell))
end

---@param frame Frame
---@return html.Content
local function html_table(frame)
  local names = frame:names()
  local rows = lists.map(cells_of(frame), function(cells, row)
    return element(
      "tr",
      lists.map(cells, function(cell, column)
        local class = frame:raw(names[column]):labels() and ' class="text"' or ""
        return element((row == 1 and "th" or "td") .. class, cell)
      end)
    )
  end)
  local note = wording.note(frame:about().note)
  return {
    element("div", element("table", rows)),
    note and element("p", element("small", note)) or false,
  }
end

---@type table<string, fun(parts: any): string>
local document = {}

function document.html(parts)
  check(parts)
  local body = lists.map(parts, function(part, index)
    if type(part) == "string" then return element(index == 1 and "h1" or "p", part) end
    return Frame.is_frame(part) and html_table(part) or html.raw(part:svg())
  end)
  return HEAD .. html.render { element("title", parts[1]), body }
end

---@param frame Frame
---@return string
local function markdown_table(frame)
  local rows = lists.map(
    cells_of(frame),
    function(cells) return lists.map(cells, formats.markdown_text) end
  )
  local function rule(name) return frame:raw(name):labels() and "---" or "--:" end
  table.insert(rows, 2, lists.map(frame:names(), rule))
  local lines = lists.map(
    rows,
    function(cells) return "| " .. table.concat(cells, " | ") .. " |" end
  )
  local note = wording.note(frame:about().note)
  return table.concat(lines, "\n") .. (note and "\n\n" .. formats.markdown_text(note) or "")
end

---Markdown cannot hold a picture, so its finding stands for it.
function document.md(parts)
  check(parts)
  local blocks = lists.map(parts, function(part)
    if Frame.is_frame(part) then return markdown_table(part) end
    return formats.markdown_text(type(part) == "string" and part or part.title)
  end)
  return "# " .. table.concat(blocks, "\n\n") .. "\n"
end

return document

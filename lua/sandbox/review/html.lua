-- HTML in which every string is text. Markup comes only from `element` and `raw`, so nothing that
-- a designer types can become a tag.
local lists = require "sandbox.base.lists"

local html = {}

---@alias html.Content string|number|false|{ markup: string }|html.Content[]

local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;" }

---@param markup string trusted
---@return html.Content
function html.raw(markup) return { markup = markup } end

---@param content html.Content
---@return string
function html.render(content)
  if not content then return "" end
  if type(content) ~= "table" then return (tostring(content):gsub("[&<>]", ENTITIES)) end
  return content.markup or table.concat(lists.map(content, html.render))
end

local IS_INLINE = { a = true, b = true, code = true, small = true, span = true }

---@param opening string the tag's name and attributes, trusted: `li class="met"`
---@param ... html.Content false stands for nothing
---@return html.Content
function html.element(opening, ...)
  local name = opening:match "^%w+"
  local after = IS_INLINE[name] and "" or "\n"
  return html.raw(("<%s>%s</%s>%s"):format(opening, html.render { ... }, name, after))
end

return html

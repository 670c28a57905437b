-- Rows that start with #. Most are comments, but a level may be called "#1 Fan".
local cells = require "sandbox.input.cells"
local lists = require "sandbox.base.lists"
local log = require "sandbox.run.log"
local options = require "sandbox.input.options"
local text = require "sandbox.base.text"

local comments = {}

---Whether a marked row could be a record. Prose, types and labels have no numbers, and their mark
---stands apart.
---@param row string[]
---@param width integer the header's
---@param has_numbers boolean whether the records have any
---@return boolean
local function has_record_shape(row, width, has_numbers)
  if #row < math.min(width, 2) or row[1]:find "^##%a+$" then return false end
  if cells.has_number(row) or cells.is_number(row[1]:sub(2)) then return true end
  if cells.has_tool_mark(row) or (width == 1 and has_numbers) then return false end
  return not row[1]:find "^#[%s#]" or not has_numbers and cells.extent(row) > 1
end

---Whether a marked row is a record after all: it starts with a failed formula, or its # is in
---quotes. A comment has quotes only when it is the row's one cell, or when every cell has them.
---@param row string[]
---@param is_quoted boolean
---@param is_shaped boolean
---@param head { width: integer, starts_quoted: boolean } the header's outline
---@return boolean
local function is_record(row, is_quoted, is_shaped, head)
  if cells.is_error(row[1]) then return true end
  if not is_quoted or cells.extent(row) < math.min(head.width, 2) then return false end
  return not head.starts_quoted or is_shaped and not cells.has_tool_mark(row)
end

---Takes the comments out of a table, with a note if any of them could be a record.
---@param grid input.Spreadsheet with only the rows under its header
---@param head input.Outline the header's
function comments.remove(grid, head)
  local sheet, removed, doubtful = grid.sheet, {}, {}
  local function is_numbered(row) return not cells.is_marked(row) and cells.has_number(row) end
  local has_numbers = lists.find(grid.top_rows, is_numbered) ~= nil
  for _, index in ipairs(sheet:select("marked", 1)) do
    local row = sheet:row(index)
    row[2] = row[2] or grid.tab and "" -- a workbook does not save the empty cells at a row's end
    local is_shaped = has_record_shape(row, #grid.headings, has_numbers)
    if not is_record(row, sheet:outline(index).starts_quoted, is_shaped, head) then
      removed[index], doubtful[#doubtful + 1] = true, is_shaped and index or nil
    end
  end
  if #doubtful > 0 then
    log.notice(
      "%s: the row %s is left out as a comment, since it starts with #%s; %s keeps such rows",
      grid.place(doubtful[1]),
      text.describe(table.concat(sheet:row(doubtful[1]), ",")),
      #doubtful > 1 and (" (and %s like it)"):format(text.count(#doubtful - 1, "more", "more"))
        or "",
      options.spell("comments", false)
    )
  end
  sheet:remove(removed)
end

return comments

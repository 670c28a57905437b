-- From a formula's text to a tree. Excel's precedence, from the tightest: the range's colon, a
-- sign, %, ^, * and /, + and -, &, and the comparisons. So -2^2 is 4, and 2^3^2 is 64.
local address = require "sandbox.input.book.address"

local LONGEST, DEEPEST = 4 * 8192, 200

local LEVELS = { ["&"] = 2, ["+"] = 3, ["-"] = 3, ["*"] = 4, ["/"] = 4, ["^"] = 5 }
for sign in ("= <> < <= > >="):gmatch "%S+" do
  LEVELS[sign] = 1
end

local ERRORS = { "#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A" }
local WORD = "^[%w_.\\?\128-\255]+"
local NOT_IN_WORD = "%f[^%w_.(\128-\255]"

---@alias formula.Type
---| "value" | "error" | "omitted" | "array" | "call"
---| "reference" | "name" | "columns" | "unsupported" # these do not outlast resolving
---| "area" | "sequence" # and these come from it

---@class formula.Tree
---@field type formula.Type
---@field value any? of a value; an error's name; an array's rows of trees
---@field name string? of a defined name, a table, a function or an operator
---@field sheet any? a reference's or a name's, as written; an area's book.Sheet
---@field cause string? why it is not supported
---@field [integer] formula.Tree a call's arguments, or what an unsupported part refers to
---@field [string] any

-- The formula being read, and the place in it. Parsing calls nothing that could parse another.
local source, at, depth, moving = "", 1, 0, {}

local STUCK = {}

---Moves past a pattern that is anchored with ^, and gives its captures.
---@param pattern string
---@return any ... nothing if it does not match
local function take(pattern)
  local first, last, a, b, c, d = source:find(pattern, at)
  if not first then return nil end
  at = last + 1
  return a or source:sub(first, last), b, c, d
end

local function expect(pattern) return take(pattern) or error(STUCK) end
local function call(name, ...) return { type = "call", name = name, ... } end
local function constant(value) return { type = "value", value = value } end
local function unsupported(cause, ...) return { type = "unsupported", cause = cause, ... } end

---A text between quotes, in which a quote is written twice.
---@param quote string
---@return string?
local function quoted(quote)
  local pattern, pieces = ("^%s([^%s]*)%s"):format(quote, quote, quote), {}
  for piece in function() return take(pattern) end do
    pieces[#pieces + 1] = piece
  end
  return pieces[1] and table.concat(pieces, quote)
end

---@return formula.Tree?
local function literal()
  local first = source:sub(at, at)
  if first == '"' then return constant(quoted '"' or error(STUCK)) end
  if first == "#" then
    for _, name in ipairs(ERRORS) do
      if take("^" .. name:gsub("%p", "%%%0")) then return { type = "error", value = name } end
    end
  end
  local digits = take "^%d+%.?%d*" or take "^%.%d+"
  return digits and constant(tonumber(digits .. (take "^[eE][-+]?%d+" or "e0")))
end

-- References

---The rows and columns that are `fixed` stay where they are when a formula is copied.
---@return formula.Tree?
local function cells()
  local start = at
  local a, left, b, top = take("^(%$?)(%a%a?%a?)(%$?)(%d+)" .. NOT_IN_WORD)
  local c, right, d, bottom = a, left, b, top
  if a and source:find("^:%$?%a%a?%a?%$?%d+" .. NOT_IN_WORD, at) then
    c, right, d, bottom = take "^:(%$?)(%a+)(%$?)(%d+)"
  elseif not a then
    a, left, c, right = take("^(%$?)(%a%a?%a?):(%$?)(%a%a?%a?)" .. NOT_IN_WORD)
    b, top, d, bottom = "$", "1", "$", tostring(address.ROWS)
  end
  if not a then
    b, top, d, bottom = take("^(%$?)(%d+):(%$?)(%d+)" .. NOT_IN_WORD)
    a, left, c, right = b and "$", "A", "$", "XFD"
  end
  local corners = a
    and { address.row(top), address.column(left), address.row(bottom), address.column(right) }
  if corners and corners[1] and corners[2] and corners[3] and corners[4] then
    for mark, first, digits, after in source:sub(start, at - 1):gmatch "(%$?)()(%d+)()" do
      local row = { first = start + first - 1, last = start + after - 2, number = tonumber(digits) }
      moving[#moving + 1] = mark == "" and row or nil
    end
    return {
      type = "reference",
      corners = corners,
      fixed = { b == "$", a == "$", d == "$", c == "$" },
    }
  end
  at = start
end

---What stands between one pair of brackets, in which ' quotes the next character.
---@return string
local function bracketed()
  local pieces = { expect "^([^]'[]*)" }
  while not take "^%]" do
    pieces[#pieces + 1] = expect "^'(.)" .. expect "^([^]'[]*)"
  end
  return table.concat(pieces)
end

---A part of a table, such as units[hp] or units[[#This Row],[hp]:[speed]], after its first bracket.
---@param name string?
---@return formula.Tree
local function columns(name)
  local items, tree = {}, { type = "columns", name = name, rows = {}, headings = {} }
  tree.rows["#this row"] = take "^@" and true
  while take "^[%s,:]*%[" do
    items[#items + 1] = { source:sub(at, at) == "#", bracketed() }
  end
  local rest = { source:sub(at, at) == "#", bracketed() }
  if rest[2]:find "%S" then items[#items + 1] = rest end
  for _, item in ipairs(items) do
    if item[1] then
      tree.rows[item[2]:lower()] = true
    else
      table.insert(tree.headings, item[2])
    end
  end
  return tree
end

---The sheet or other workbook before a !, if there is one.
---@return string?
local function prefix()
  local start = at
  local name = quoted "'" or take "^%[%d+%][%w_.\128-\255]*" or take "^[%w_.\128-\255]+"
  if name and not name:find "^%a%a?%a?%d+$" then
    name = name .. (take "^:[%w_.\128-\255]+%f[!]" or "")
  end
  if name and take "^!" then return name end
  at = start
end

-- Expressions

local expression

---@param name string
---@return formula.Tree
local function arguments(name)
  local tree = call((name:upper():gsub("_XL%u+%.", "")))
  if take "^%s*%)" then return tree end
  repeat
    tree[#tree + 1] = source:find("^%s*[,)]", at) and { type = "omitted" } or expression(1)
  until expect "^%s*([,)])" == ")"
  return tree
end

---@return formula.Tree
local function array()
  local rows = { {} }
  repeat
    local is_negative = take "^%s*(%-?)" == "-"
    local item = literal() or constant(expect("^[TtFf]%a+"):upper() == "TRUE")
    if is_negative then item.value = -(math.type(item.value) and item.value or error(STUCK)) end
    table.insert(rows[#rows], item)
    local after = expect "^%s*([,;}])"
    if after ~= "," and #rows[#rows] ~= #rows[1] then error(STUCK) end
    if after == ";" then rows[#rows + 1] = {} end
  until after == "}"
  return { type = "array", value = rows }
end

---@return formula.Tree
local function word()
  local name = expect(WORD)
  if take "^%(" then return arguments(name) end
  if take "^%[" then return columns(name) end
  if name:upper() == "TRUE" or name:upper() == "FALSE" then return constant(#name == 4) end
  return { type = "name", name = name }
end

---@return formula.Tree
local function parenthesised()
  local inside = { expression(1) }
  while expect "^%s*([,)])" == "," do
    inside[#inside + 1] = expression(1)
  end
  if #inside > 1 then return unsupported("it joins ranges with a comma", table.unpack(inside)) end
  inside[1].is_enclosed = true
  return inside[1]
end

---@return formula.Tree
local function primary()
  if take "^%s*%(" then return parenthesised() end
  if take "^%s*(%{?)" == "{" then return array() end
  local sheet = prefix()
  if not sheet and take "^%[" then return columns() end
  local tree = cells() or literal() or word()
  if sheet and sheet:find "%[" then return unsupported "it links to another workbook" end
  tree.sheet = sheet
  return tree
end

---@return formula.Tree
local function reference()
  local tree = primary()
  while true do
    if take "^%s*:" then
      tree = call(":", tree, primary())
    elseif tree.type ~= "value" and source:find("^%s+[%a$'(\128-\255]", at) then
      tree = unsupported("it intersects ranges with a space", tree, primary())
    else
      return tree
    end
  end
end

---@return formula.Tree
local function signed()
  local signs = take "^[-+%s]*" --[[@as string]]
  local tree = reference()
  for _ in signs:gmatch "%-" do
    local is_number = tree.type == "value" and math.type(tree.value)
    tree = is_number and constant(-tree.value) or call("*", tree, constant(-1))
  end
  while take "^%s*%%" do
    tree = call("/", tree, constant(100))
  end
  return tree
end

---@param lowest integer the loosest level of operator to take
---@return formula.Tree
function expression(lowest)
  depth = depth + 1
  if depth > DEEPEST then error(STUCK) end
  local tree = signed()
  while true do
    local sign, after = source:match("^%s*([<>]=)()", at)
    if not sign then
      sign, after = source:match(source:find("^%s*<>", at) and "^%s*(..)()" or "^%s*(.)()", at)
    end
    if (LEVELS[sign] or 0) < lowest then break end
    at = after
    tree = call(sign == "&" and "CONCATENATE" or sign, tree, expression(LEVELS[sign] + 1))
  end
  depth = depth - 1
  return tree
end

---@param text string? without its =
---@return formula.Tree? tree nothing if it is no formula
---@return { first: integer, last: integer, number: integer }[] rows where the text names a row that
---moves when the formula is copied
return function(text)
  if not text or #text > LONGEST then return nil, {} end
  source, at, depth, moving = text, text:find "^=" and 2 or 1, 0, {}
  local is_read, tree = pcall(expression, 1)
  if not is_read and tree ~= STUCK then error(tree, 0) end
  return is_read and take "^%s*$" and tree or nil, moving
end

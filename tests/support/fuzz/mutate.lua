-- Changes a file at random. Most changes keep its syntax, so that they reach what lies behind it.
local Rule = require "sandbox.input.rule"
local json = require "sandbox.base.json"
local lists = require "sandbox.base.lists"
local read_json = require "sandbox.input.json"

local random = math.random

local function pick(list) return list[random(#list)] end

-- stylua: ignore
local NUMBERS = {
  "0", "0", "1", "1", "2", "-1", "-0.0", "0.5", "0.999999999999", "1.000000001", "1e-13", "1e-300",
  "5e-324", "63", "64", "65", "100", "101", "255", "256", "1000", "10000", "-10000", "65536",
  "100000", "1000000", "1000000000", "-1000000000", "2147483647", "2147483648", "-2147483648",
  "4294967296", "1e12", "1e15", "9007199254740991", "9007199254740993", "9223372036854775807",
  "-9223372036854775808", "1e19", "1e308", "-1e308", "1e999",
}
-- stylua: ignore
local TEXTS = {
  "", " ", "%s%d%", "%1", "a.b", "a[1]", "a/b", "1", "007", "1e5", "-", "#N/A", "=1+1", "<b>&",
  "名字", "a\nb", "a\0b", "\27[2J", "\u{202E}\u{FFFF}", '"', "\\", "TRUE", "Total", "合计",
  "1,5", "1.200,0", "45%", "１２", "id", "name", "note", "summary", "trial", "mean", "index",
  ("long "):rep(400),
}
local BYTES =
  { "\0", "\xFF", "\u{FEFF}", "\r", "\n", "\t", ",", ";", '"', "#", "[", "{", "\\u", "e9" }
local OTHER_TYPES = { "null", "true", "false", "[]", "{}", "[[]]", "[null]", '{"":0}', '"3"', "3" }

local function near(number)
  return json.scalar(
    pick { number + 1, number - 1, -number, number * 2, number * 1000, number / 3 }
  )
end

local function mutate_bytes(bytes)
  local first = random(#bytes + 1)
  local last = first + random(0, 1 << random(0, 7))
  local head, part, tail = bytes:sub(1, first - 1), bytes:sub(first, last), bytes:sub(last + 1)
  return head
    .. pick {
      "",
      tail,
      string.char(random(0, 255)) .. part:sub(2) .. tail,
      pick(BYTES) .. part .. tail,
      part:rep(pick { 2, 300 }) .. tail,
    }
end

--- Drops, repeats or moves one item of a list.
local function rearrange(list, position)
  local item = table.remove(list, position)
  for _ = 1, pick { 0, 0, 0, 1, 1, 2, 2, 70 } do
    table.insert(list, random(#list + 1), item)
  end
end

local function mutate_sheet(bytes)
  local rows = {}
  for line in bytes:gmatch "[^\r\n]+" do
    rows[#rows + 1] = {}
    for cell in line:gmatch "[^,]*" do
      table.insert(rows[#rows], cell)
    end
  end
  local row, kind = pick(rows), random(10)
  local column = random(#row)
  if kind <= 4 then
    row[column] = tonumber(row[column]) and random(3) == 1 and near(row[column]) or pick(NUMBERS)
  elseif kind <= 6 then
    row[column] = '"' .. pick(TEXTS):gsub('"', '""') .. '"'
  elseif kind == 7 then
    rearrange(row, column)
  elseif kind == 8 then
    rearrange(rows, random(#rows))
  elseif kind == 9 then
    rows = table.move(rows, 1, random(3), 1, {})
  else
    local cell = pick(NUMBERS)
    for index = 3, #rows do
      rows[index][math.min(column, #rows[index])] = cell
    end
  end
  return table.concat(lists.map(rows, function(cells) return table.concat(cells, ",") end), "\n")
end

--- JSON as a tree that can also hold what Lua cannot, such as a repeated key or 1e999. A node is
--- its `text`, or `brackets` round its children; in an object it has a `key`.
local function grow(value, key, parent, nodes)
  local node = { key = key, parent = parent, value = value }
  nodes[#nodes + 1] = node
  if type(value) ~= "table" then
    node.text = json.scalar(value)
    return node
  end
  node.brackets = Rule.is_list(value) and "[]" or "{}"
  for name, item in pairs(value) do
    node[#node + 1] = grow(item, node.brackets == "{}" and name or nil, node, nodes)
  end
  return node
end

local function spell(node)
  if node.text then return node.text end
  local items = lists.map(
    node,
    function(child)
      return (node.brackets == "{}" and json.scalar(child.key or "") .. ":" or "") .. spell(child)
    end
  )
  return node.brackets:sub(1, 1) .. table.concat(items, ",") .. node.brackets:sub(2)
end

local function alike(node, nodes)
  return pick(lists.filter(nodes, function(other) return type(other.value) == type(node.value) end))
end

--- Puts a node inside itself many times over, as in ["not", ["not", ...]].
local function nest(node)
  if #node == 0 then return ("["):rep(2000) .. ("]"):rep(2000) end
  local child, inner = pick(node), spell(node)
  child.text = "\1"
  local before, after = spell(node):match "^(.-)\1(.*)$"
  local depth = #inner < 2000 and pick { 1, 60, 180, 900 } or 1
  return before:rep(depth) .. inner .. after:rep(depth)
end

local function change_value(node, nodes, words)
  if type(node.value) == "number" then
    return random(4) == 1 and near(node.value) or pick(NUMBERS)
  elseif type(node.value) == "string" and random(2) == 1 then
    return json.scalar(pick(words or TEXTS))
  end
  return spell(alike(node, nodes))
end

--- Renames a thing wherever it is mentioned, so that references to it still hold.
local function rename(nodes, old)
  local new = pick(TEXTS)
  for _, node in ipairs(nodes) do
    if node.value == old then node.text = json.scalar(new) end
    if node.key == old then node.key = new end
  end
end

local function mutate_document(bytes, words)
  local nodes = {}
  local root = grow(read_json.decode(bytes, "sample"), nil, nil, nodes)
  local node, kind = pick(nodes), random(20)
  if kind <= 10 then
    node.text = change_value(node, nodes, words)
  elseif kind <= 12 then
    rename(nodes, type(node.value) == "string" and node.value or node.key or "")
  elseif kind <= 15 and node.parent then
    rearrange(node.parent, lists.index_of(node.parent, node))
  elseif kind <= 17 and node.parent then
    local donor = pick(nodes)
    local text = words and random(2) == 1 and json.scalar(pick(words)) or spell(donor)
    table.insert(node.parent, random(#node.parent + 1), { key = donor.key, text = text })
  else
    node.text = kind == 20 and nest(node) or pick(OTHER_TYPES)
  end
  return spell(root)
end

--- `words` are the format's own, to put where other text stood.
return function(bytes, extension, words)
  local keeping_syntax = extension == ".json" and mutate_document or mutate_sheet
  for _ = 1, pick { 1, 1, 1, 2, 2, 4 } do
    -- An earlier round may have left no syntax to keep.
    local is_done, changed = pcall(random(10) == 1 and mutate_bytes or keeping_syntax, bytes, words)
    bytes = is_done and changed or bytes
  end
  return bytes
end

-- Mostly the XML inside a workbook is changed, since a zip's checksums stop all else at the door.
local lists = require "sandbox.base.lists"
local mutate_bytes = require "tests.support.fuzz.mutate"
local native = require "sandbox.native.xlsx"
local sandbox = require "sandbox"
local support = require "tests.support"

local random = math.random
-- stylua: ignore
local VALUES = {
  "", "0", "1", "-1", "0.5", "1e999", "NaN", "99999999999", "A1", "B2:A1", "XFD1048576", "XFE1",
  "A1:XFD1048576", "s", "b", "e", "d", "str", "inlineStr", "shared", "array", "dataTable", "../..",
  "_x0000__xD800_", "名字", "Params", "#REF!",
}
-- stylua: ignore
local TAGS = {
  "<c/>", "<c><v>1</v></c>", "<row/>", "<v/>", "<f/>", '<f t="shared" si="0"/>', "<is><t>a</t></is>",
  '<f t="array" ref="A1:G9">1</f>', '<mergeCell ref="A2:C9"/>', "<rPh/>", "<si/>", "<!-- c -->",
}

local function pick(list) return list[random(#list)] end

--- Changes about one of a pattern's matches.
local function change_one(xml, pattern, change)
  local _, count = xml:gsub(pattern, "")
  return (xml:gsub(pattern, function(...) return random(count) == 1 and change(...) end))
end

local CHANGES = {
  function(xml)
    return change_one(xml, '="[^"]*"', function() return '="' .. pick(VALUES) .. '"' end)
  end,
  function(xml)
    return change_one(xml, ">[^<]+<", function() return ">" .. pick(VALUES) .. "<" end)
  end,
  function(xml)
    return change_one(xml, ' %a+="[^"]*"', function() return "" end)
  end,
  function(xml)
    return change_one(xml, "<[^>?]*>", function(tag) return tag .. pick(TAGS) end)
  end,
  function(xml)
    return change_one(xml, "<c .-</c>", function(cell) return cell:rep(random(0, 2)) end)
  end,
}

local function mutate(bytes)
  local archive = native.open(bytes)
  if not archive or random(10) == 1 then return mutate_bytes(bytes, ".xlsx") end
  local names = lists.pluck(archive:parts(), "name")
  local name = pick(
    lists.filter(
      names,
      function(one) return one:find "sheet%d.xml$" or one:find "book" or one:find "/s[ht]" end
    )
  )
  local xml = archive:read(name) or ""
  for _ = 1, random(4) do
    xml = pick(CHANGES)(xml)
  end
  return native.pack(bytes, { { name, xml } }) or bytes
end

return {
  samples = { "config/game.xlsx" },
  mutate = mutate,
  run = function(path, probe)
    local book = probe.load(sandbox.book, path)
    local units = probe.call(book, "table", { sheet = "Units", key = "id" })
    local sheet = probe.call(book, "model", { metrics = { hours = "Params!B10" } })
    local function run(knobs) return { toughness = knobs.units.knight.toughness } end
    local rules = units
      and probe.call(
        { model = function() return sandbox.model { tables = { units = units }, run = run } end },
        "model"
      )
    for _, model in ipairs { sheet or rules, rules } do
      model = probe.strain(model)
      probe.call(model, "run")
      probe.call(model, "changes")
      support.with_settings({ out = path .. ".out" }, probe.call, model, "write")
    end
  end,
}

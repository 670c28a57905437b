local lists = require "sandbox.base.lists"
local null = require "sandbox.base.null"
local picture = require "sandbox.picture"
local sandbox = require "sandbox"
local support = require "tests.support"
local trace = require "sandbox.picture.trace"
local wording = require "sandbox.picture.wording"

local function drawing(layer, more)
  return picture.new(lists.merge({ title = "T", layers = { layer } }, more))
end

local function words_in(drawn)
  local words = lists.pluck(drawn:scene().texts, "text")
  return table.concat(words, "|")
end

local function plain(drawn, columns)
  return drawn:text { columns = columns or 40, rows = 14, colour = false }
end

describe("a picture", function()
  local line = { kind = "line", y = { 1, 4, 2 }, name = "第一" }

  it("is the same bytes in another process, whatever was drawn before", function()
    local folder = support.folder()
    local code = [[require("sandbox.picture").new {
      title = "T", layers = { { kind = "line", y = { 1, 4, 2 }, name = "第一" } },
    }:save("a.svg", "a.png", "a.pdf")]]
    local command = "TZ=Asia/Tokyo LC_ALL=C ./sandbox --quiet --out %s -e %s"
    assert.same({ "", 0 }, { support.shell(command:format(folder, support.quote(code))) })
    drawing({ kind = "points", y = 1 }):svg()
    for _, name in ipairs { "a.svg", "a.png", "a.pdf" } do
      assert(support.read(folder .. "/" .. name) == support.saved(drawing(line), name), name)
    end
  end)

  it("touches no font until it is saved #linux", function()
    local function font_log(method)
      local code = 'require("sandbox").frame({ { v = 1 } }):lines():' .. method
      return (support.shell("FC_DEBUG=1024 ./sandbox -e " .. support.quote(code)))
    end
    assert.matches("config file", font_log "svg()")
    assert.not_matches("config file", font_log "show()")
  end)

  it("loses no value that follows a nil, and takes only lists", function()
    assert.matches("|100$", words_in(drawing { kind = "line", y = { 1, [100] = 5 } }))
    assert.equal(
      "picture.layers[1].y: expected a list of values, got a frame",
      support.error_of(drawing, { kind = "line", y = sandbox.frame { { v = 1 } } })
    )
  end)

  it("shares no id with another in the same web page", function()
    local first, second = drawing(line):svg(), drawing(line, { title = "U" }):svg()
    assert.equal("<svg ", first:sub(1, 5))
    assert.matches('href="#', first)
    for id in first:gmatch '[("]#([%w-]+)' do
      assert.truthy(first:find(' id="' .. id .. '"', 1, true))
      assert.is_nil(second:find(id, 1, true))
    end
  end)

  it("keeps its own copy of the data", function()
    local values = { "a", "b" }
    local drawn = drawing { kind = "line", x = values, y = { 1, 2 } }
    assert.same({ "a", "b" }, values)
    values[1] = "changed"
    assert.matches("|a|b$", words_in(drawn))
  end)

  it("warns once of a character that no font has", function()
    local drawn = drawing(line, { title = "a\u{10FFF0}" })
    local warnings = support.warnings_of(function() return drawn:svg(), drawn:svg() end)
    assert.equal(1, #warnings)
    assert.matches("^WARN no installed font can draw", warnings[1])
    assert.same({}, (support.warnings_of(drawing(line).svg, drawing(line))))
  end)

  it("passes on no control character or broken byte", function()
    local drawn = drawing(line, { title = "a\27[2Jb\nc\xff" })
    assert.matches("^a %[2Jb c%?\n", plain(drawn))
  end)

  it("grows no larger once there are more points than pixels", function()
    local function bytes(count)
      local y = lists.map(sandbox.range(1, count), function(x) return x * 7919 % 101 end)
      return #drawing({ kind = "line", y = y }):svg()
    end
    assert.is_true(bytes(40000) < 1.3 * bytes(10000))
  end)

  it("leaves room for the value at the end of every bar", function()
    local bars = { kind = "bars", horizontal = true, y = { "a", "b" }, x = { -9, 9 } }
    bars.label = { "−9 (120 of 2,000 runs)", "+9 (all of 2,000 runs)" }
    assert.matches("120 of 2,000 runs.*all of 2,000 runs", words_in(drawing(bars)))
  end)

  it("keeps the peak and the trough of each column of pixels", function()
    local path = trace.path({ 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 2 }, { 5, 6, 99, 4, -99, 7, 0 })
    assert.same({ 0.1, 5, 0.3, 99, 0.5, -99, 0.6, 7, 2, 0 }, path)
  end)

  it("says what is wrong with a description, and where", function()
    local function problem(...) return support.error_of(drawing, ...) end
    local place = "picture.layers[1]"
    assert.equal(
      place .. ': unknown kind "lines" (did you mean "line"?)',
      problem { kind = "lines" }
    )
    assert.equal(place .. ": needs low and high", problem { kind = "band", low = 1 })
    assert.equal(
      place .. ': unknown option "color" (did you mean "colour"?)',
      problem { kind = "line", y = 1, color = "bad" }
    )
    assert.equal(
      place .. ": x has 1 value but y has 2; write sandbox.null for a missing one",
      problem { kind = "line", x = { 1 }, y = { 1, 2 } }
    )
    assert.equal(
      place .. '.y[2]: expected a number, got "hard"',
      problem { kind = "bars", x = { 1, 2 }, y = { 1, "hard" } }
    )
    assert.equal(
      place .. ".x[3]: expected one of the axis's names or a position from 1 to 2, got 3",
      problem(line, { x = { names = { "a", "b" } } })
    )
    assert.equal(
      "picture.y: min (2) must be below max (1)",
      problem(line, { y = { min = 2, max = 1 } })
    )
    assert.equal("picture: needs a title that says what it shows", problem(line, { title = "" }))
    assert.matches(
      "ends in .pdf or .png or .svg",
      support.error_of(support.saved, drawing(line), "a.jpg")
    )
  end)
end)

describe("the numbers on an axis", function()
  local function y_ticks(values, axis)
    local drawn = drawing({ kind = "points", x = "x", y = values }, { y = axis })
    return words_in(drawn):match "^T|(.*)|x$"
  end

  it("are round, and whole for whole data", function()
    assert.equal("0|1|2", y_ticks { 0, 2 })
    assert.equal("−0.5|0.0|0.5|1.0|1.5|2.0", y_ticks { -0.4, 2 })
    assert.equal("0%|20%|40%|60%|80%|100%", y_ticks({ 0, 1 }, { format = "percent" }))
    assert.equal("0|2M|4M|6M|8M|10M", y_ticks { 0, 1e7 })
  end)

  it("tell close and constant values apart", function()
    assert.equal("1,000,000|1,000,001|1,000,002", y_ticks { 1000000, 1000002 })
    assert.equal("4|5|6", y_ticks { 5, 5 })
    assert.equal("0|1", y_ticks { null, null })
  end)

  it("thin numbered categories to round ones", function()
    local drawn = drawing { kind = "bars", x = sandbox.range(3, 1002), y = 1 }
    assert.matches("|100|200|300|", words_in(drawn))
  end)

  it("keep three figures when they stand alone", function()
    local numbers = lists.map(
      { 0, 100, -1234, 0.5, 12.345, 999.9, 1.25e6, 1e7, 3e-9, 2e20 },
      function(value) return wording.number(value) end
    )
    assert.equal("0 100 −1,234 0.5 12.3 1,000 1.25M 10M 3e-9 2e20", table.concat(numbers, " "))
    assert.equal(">99.999%", wording.number(1 - 2e-9, { format = "percent" }))
    assert.equal("<0.001%", wording.number(2e-9, { format = "percent" }))
    assert.equal("−100%", wording.number(-1 + 2e-9, { format = "percent" }))
    assert.equal("99.96%", wording.number(0.9996, { format = "percent" }))
  end)

  it("get the same decimals in a table, unless that would pass for 0 or 100%", function()
    local function alike(values, format)
      return table.concat(lists.map(values, wording.alike(values, { format = format })), " ")
    end
    assert.equal("0.50 0.25 0", alike { 0.5, 0.25, 0 })
    assert.equal("0.953 0.500 0.009 0.0002", alike { 0.95312, 0.5, 0.00877, 0.0002 })
    assert.equal("100.0% 99.99% 12.3%", alike({ 1, 0.9999, 0.1234 }, "percent"))
  end)
end)

describe("a heatmap", function()
  local function row(values)
    return { kind = "cells", x = lists.keys(values), y = "r", value = values }
  end

  it("gives +200, -200, -1000 and 0 colours far apart", function()
    local heat = require("sandbox.picture.heat").new { count = 3, value = { 200, -200, -1000 } }
    local colours = lists.map(
      { 200, -200, -1000, 0 },
      function(value) return heat:colour(value) end
    )
    for index, one in ipairs(colours) do
      for other = index + 1, #colours do
        local distance = 0
        for shift = 0, 16, 8 do
          distance = distance + math.abs((one >> shift & 255) - (colours[other] >> shift & 255))
        end
        assert.is_true(distance > 100)
      end
    end
  end)

  it("prints values that fit, and explains its hatching", function()
    local words = words_in(drawing(row { 200, 0, null, -1000 }))
    assert.matches("^T|%+200|0|−1,000|.*|Hatched: no value%.$", words)
  end)

  it("keeps an extreme cell among more columns than pixels", function()
    local values = lists.map(sandbox.range(1, 5000), function(x) return x == 2501 and -90 or 1 end)
    local drawn = drawing(row(values))
    assert.matches("r ┤" .. ("%+"):rep(18) .. "▼" .. ("%+"):rep(18) .. "\n", plain(drawn))
    local darkest = 'rgb%(56%.07%d*%%, ?16%.47%d*%%, ?3%.13%d*%%%)[^\n]* d="M (%d+) %d+ L (%d+) '
    local left, right = drawn:svg():match(darkest)
    assert.is_true(right - left >= 3 and math.abs(left - 380) < 10)
    assert.matches("the most extreme is shown", words_in(drawn))
  end)
end)

describe("a picture in the terminal", function()
  it("draws bars to an eighth of a cell, and tells missing from 0", function()
    local bars = { kind = "bars", horizontal = true, y = { "剑", "bow", "axe", "net" } }
    bars.x = { 8, 3, 0, null }
    assert.equal(
      [[
T
 剑 ┤██████████████████████████████ 8
bow ┤███████████▎3
axe ┤ 0
net ┤ n/a
    └┬──────┬───────┬──────┬───────┬────
     0      2       4      6       8]],
      plain(drawing(bars))
    )
  end)

  it("tells lines apart without colour, and uses colour only when it may", function()
    local layers = {
      { kind = "line", y = { 1, 1 }, name = "a" },
      { kind = "line", y = { 2, 2 }, name = "b" },
      { kind = "points", x = 2, y = 3, marker = "triangle", name = "c" },
    }
    local drawn = picture.new { title = "T", layers = layers }
    assert.matches("⠒⠒⠒ a  %+%+%+ b  ▲ c\n3 ┤ +▲\n.*2 ┤%++\n", plain(drawn))
    assert.not_matches("\27", plain(drawn))
    assert.matches("\27%[0;38;5;%d+m▲\27%[0m", drawn:text { colour = true })
  end)
end)

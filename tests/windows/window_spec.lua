-- Wine gives the program a console that no shell shares, as a double click does.
local Screen = require "tests.support.screen"
local support = require "tests.support"

local function drop(name, content)
  local path = support.file(name, content)
  return Screen.open("sandbox " .. support.quote("Z:" .. path:gsub("/", "\\"))), path:match "^.*/"
end

describe("a file dropped on the program", function()
  it("is checked as levels if it is a table, and the window stays", function()
    local screen <close>, folder = drop("我的 关卡.csv", "difficulty\r\n11\r\n40\r\n")
    screen:expect("1 of 2 levels in flow.*sandbox>$"):enter("#trace"):expect "\n2\nsandbox>$"
    assert.matches("anxious", support.read(folder .. "out/flow_curve.csv"))
  end)

  it("is played if it is a story", function()
    local screen <close>, folder = drop("ferry.ink.json", support.read "config/ferry.ink.json")
    screen:expect "wrote .*sandbox>$"
    assert.matches("story_", (support.shell("ls " .. folder .. "out")))
  end)

  it("leaves its error on the screen", function()
    local table <close> = drop("prices.csv", "name,note\na,b\n")
    table:expect "prices.csv.*difficulty.*sandbox>$"
    local script <close> = drop("mine.lua", "error 'boom'")
    script:expect "boom\nsandbox>$"
  end)

  it("gets a line on what to type if no script suits it", function()
    local screen <close> = drop("a.json", "[41]")
    screen:expect "type\n  sandbox.load .*a.json.*sandbox>$"
  end)

  it("is not mistaken for a script run from a shell", function()
    local path = "Z:" .. support.file("a.lua", "print 'done'"):gsub("/", "\\")
    local cmd = 'LC_ALL=C.UTF-8 WINEPATH="${SANDBOX_WINDOWS%/*}" wine cmd /c sandbox.exe '
    local screen <close> = Screen.open(cmd .. support.quote(path))
    screen:expect "done.*exit 0"
  end)
end)

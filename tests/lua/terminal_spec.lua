local Screen = require "tests.support.screen"
local support = require "tests.support"

-- Wine knows only one of the two ways in which terminals send it.
local END_KEY = require("sandbox.base.paths").IS_WINDOWS and "\27[F" or "\27[4~"

describe("at a terminal, the prompt", function()
  it("completes globals, fields, methods, knobs and files", function()
    local screen <close> = Screen.open "printf 'difficulty\\n11\\n40\\n' >关卡.csv; sandbox"
    screen
      :expect("sandbox>$")
      :type("curve = flo\t")
      :expect("flow$")
      :type(".lo\t")
      :expect("load$")
      :type(' "关\t')
      :expect('flow.load "关卡.csv$')
      :type '"\r'
    screen
      :expect("\nsandbox>$")
      :type("cur\t")
      :expect("> curve$")
      :type(":s\t")
      :expect "sensitivity +series"
    screen
      :type("w\t")
      :expect("sweep$")
      :type(" { learnB\t")
      :expect("curve:sweep { learnBonus$")
      :press "C-u"
    screen:type("curve:trace():wh\t"):expect("curve:trace%(%):where$"):press "C-u"
    screen:type("curve.knobs.la\t"):expect("lag$"):type("\r"):expect "curve.knobs.lag\n3\n"
  end)

  it("edits Chinese, continues a function, and remembers lines in a later run", function()
    local screen <close> = Screen.open "sandbox; sandbox"
    screen
      :expect("sandbox>$")
      :type('"第一关卡')
      :press("BSpace", "Left")
      :type("十")
      :type(END_KEY)
      :type '"\r'
    screen:expect "\n第一十关\n"
    screen:enter("local function twice(x)"):expect("%.%.%.$"):enter("return 2 * x"):enter "end"
    screen:expect("end\nsandbox>$"):enter("twice(21)"):expect("\n42\nsandbox>$"):press "C-d"
    screen:expect("42\n.*tour.*sandbox>$"):press("Up"):expect("sandbox> twice%(21%)$"):press "C-u"
    screen:press("C-r"):type("一十"):press("Enter"):expect "42\n.*\n第一十关\n"
    assert.matches("twice%(21%)", support.read(screen.folder .. "/state/sandbox/history"))
  end)

  it("takes a pasted script", function()
    local screen <close> = Screen.open "sandbox"
    screen:expect "sandbox>$"
    screen:type "local rows = flow.load { 11, 40 }\r\t:trace()\rfor _, row in ipairs(rows) do\r\tprint(row.zone:upper())\rend\r"
    screen:expect "FLOW\nANXIOUS\n"
  end)

  it("keeps a tab in a marked paste, and drops the rest of a paste on Ctrl-C", function()
    local screen <close> = Screen.open "sandbox"
    screen:expect("sandbox>$"):tmux("set-buffer", '("a\tb"):byte(2)')
    screen:tmux("paste-buffer", "-p")
    screen:press("Enter"):expect "\n9\nsandbox>$"
    screen:type 'coroutine.wrap(function() print "IN" while true do end end)()\rprint("AF" .. "TER")\r'
    screen
      :expect("\nIN")
      :press("C-c", "C-c")
      :expect("interrupted.*sandbox>$")
      :enter("6 * 7")
      :expect "\n42\n"
    assert.is_nil(screen:text():find "AFTER")
  end)

  it("completes, recalls and edits when ~/.editrc asks for vi's keys #linux", function()
    local screen <close> = Screen.open "echo 'bind -v' >.editrc; HOME=$PWD sandbox"
    screen:expect("sandbox>$"):type("#rang\t(1, 41)\r"):expect "\n41\nsandbox>$"
    screen:tmux("set-buffer", "40 + 3")
    screen:tmux("paste-buffer", "-p")
    screen:expect("3$"):press("Escape"):type("r2\r"):expect "\n42\nsandbox>$"
    screen:press("C-r"):type("ran\r"):expect "\n42\n.*\n41\n"
  end)

  it("outlives a resize during a search", function()
    local screen <close> = Screen.open "sandbox"
    screen:enter("6 * 7"):expect("42\nsandbox>$"):press("C-r"):expect "search :"
    screen:tmux("resize-window", "-x", "70")
    screen:type("6\r"):expect "42\n.*\n42\n"
  end)

  it("shows progress, and comes back whole from Ctrl-C", function()
    local screen <close> = Screen.open "sandbox --jobs 2"
    screen:enter "dice = model { knobs = { n = 6 }, run = function(k, rng) return { x = rng:int(1, k.n) } end }"
    screen
      :expect("}\nsandbox>$")
      :enter("dice:sweep({ n = range(1, 999) }, { trials = 1e8 })")
      :expect "sweep .*%d+%%  .* left"
    screen:press("C-c"):expect("interrupted\nsandbox>$"):type("half a li"):expect("li$"):press "C-c"
    screen
      :expect("\nsandbox>$")
      :enter("dice.knobs.n + #dice:run()")
      :expect("\n7\nsandbox>$")
      :press "C-d"
    screen:expect "exit 0"
  end)

  it("fits a frame to the window, and honours NO_COLOR", function()
    local screen <close> = Screen.open "sandbox; NO_COLOR=1 sandbox"
    screen
      :enter("flow.load({ 11 }):sweep { lag = { 1 }, learnBonus = { 1 } }")
      :expect "no room for .*minGap"
    for _, has_colour in ipairs { true, false } do
      screen
        :expect("sandbox>$")
        :press("C-l")
        :enter("flow.load({ 11, 40 }):trace():show()")
        :expect "of fun\nsandbox>$"
      assert.equal(has_colour, screen:tmux("capture-pane", "-p", "-e"):find "\27%[[%d;]*38;" ~= nil)
      screen:press("C-d"):expect(has_colour and "tour" or "exit 0")
    end
  end)
end)

describe("--watch", function()
  it("follows the script, its data and its modules, and outlives errors", function()
    local folder = support.folder()
    local function save(name, content)
      local file <close> = assert(io.open(folder .. "/" .. name, "w"))
      file:write(content)
    end
    save("main.lua", 'print("total " .. require("sandbox").load("data.json")[1] + require "extra")')
    save("extra.lua", "return 10")
    local screen <close> = Screen.open("sandbox --watch main.lua", folder)
    screen:expect "data.json: no such file.*watching"
    save("data.json", "[1]")
    screen:expect "total 11\nwatching"
    save("extra.lua", "return 20")
    screen:expect "total 21\nwatching"
    save("main.lua", "print(")
    screen:expect "main.lua:1: .*watching"
    save("main.lua", "print 'mended'")
    screen:expect("mended\nwatching"):press("C-c"):expect "exit 130"
  end)

  it("ends a run that is stuck when a file is saved, but not for the run's own saves", function()
    local main = support.file(
      "main.lua",
      [[local sandbox = require "sandbox"
      local count = sandbox.load "count.json" + 1
      sandbox.save("count.json", count)
      require("sandbox.native.process").sleep(0.4)
      print("run " .. count)
      while sandbox.load "stuck.json" do end]]
    )
    local folder = main:match "^(.*)/"
    support.shell(("cd %s; echo 0 >count.json; echo true >stuck.json"):format(folder))
    local screen <close> = Screen.open("sandbox --watch main.lua --out .", folder)
    screen:expect "run 1"
    support.shell(("cd %s; echo ' true' >new; mv new stuck.json"):format(folder))
    screen:expect("stuck.json changed.*run 2"):press("C-c"):expect "exit 130"
  end)
end)

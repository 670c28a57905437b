local file = require "sandbox.native.file"
local paths = require "sandbox.base.paths"
local sandbox = require "sandbox"
local support = require "tests.support"

---A new folder, by a path with a drive, backslashes, a space and Chinese.
local function folder() return "Z:" .. support.folder():gsub("/", "\\") .. "\\我的 游戏" end

local function run(...)
  local words = { "./sandbox" }
  for _, word in ipairs { ... } do
    words[#words + 1] = support.quote(word)
  end
  return support.shell(table.concat(words, " "))
end

local function names_in(path)
  local names = file.list(path)
  table.sort(names)
  return names
end

describe("on Windows", function()
  it("a path may have a drive, a server or backslashes", function()
    for _, path in ipairs { "C:\\a.csv", "c:/a.csv", "\\\\server\\share\\a.csv", "\\a.csv" } do
      assert.equal(path, paths.join("out", path))
    end
    assert.equal("C:\\game/a\\b.csv", paths.join("C:\\game\\", "a\\b.csv"))
    assert.equal("rules.lua:2", paths.name "C:\\game\\rules.lua:2")
    assert.equal("C:a.csv", paths.join(paths.folder "C:b.csv", "a.csv"))
    assert.same({ "a/b\\", "c.csv" }, { paths.folder "a/b\\c.csv", paths.name "a/b\\c.csv" })
  end)

  it("a script finds its modules, data and output by such paths", function()
    local home = folder()
    local function put(name, text) assert(file.replace(home .. "\\" .. name, text:gmatch ".+")) end
    put("数据\\关卡.csv", "名字,difficulty\r\n海滩,11\r\n")
    put("extra.lua", "return 31")
    put(
      "主.lua",
      [[local sandbox = require "sandbox"
      local row = sandbox.load(sandbox.config "关卡.csv")[1]
      sandbox.save("深\\结果.json", row["名字"] .. row.difficulty + require "extra")]]
    )
    local out = home .. "\\输出"
    assert.same(
      { ("wrote %s/深\\结果.json\n"):format(out), 0 },
      { run(home .. "\\主.lua", "--config", home .. "\\数据\\", "--out", out) }
    )
    assert.equal('"海滩42"\n', support.read(out .. "\\深\\结果.json"))
  end)

  it("a workbook that is held open can be read, and saving over it loses neither", function()
    local path = folder() .. "\\平衡.xlsx"
    sandbox.frame({ { hp = 1 } }):save(path)
    local excel = assert(io.open(path, "r+b"))
    assert.equal(1, sandbox.load(path)[1].hp)
    for hp = 2, 3 do
      local failure = support.failure_of(function() sandbox.frame({ { hp = hp } }):save(path) end)
      assert.same({ "input", path }, { failure.kind, failure.place })
      assert.matches(("close it.* as 平衡 %%(%d%%).xlsx$"):format(hp), failure.cause)
    end
    excel:close()
    assert.equal(1, sandbox.load(path)[1].hp)
    assert.equal(3, sandbox.load(paths.folder(path) .. "平衡 (3).xlsx")[1].hp)
    sandbox.frame({ { hp = 4 } }):save(path)
    assert.equal(4, sandbox.load(path)[1].hp)
    assert.same(
      { "平衡 (2).xlsx", "平衡 (3).xlsx", "平衡.xlsx" },
      names_in(paths.folder(path))
    )
  end)

  it("a file that is read-only, or has a name that Windows forbids, says so", function()
    local path = support.file("locked.json", "1")
    support.shell("chmod a-w " .. path)
    assert.matches("is read%-only", support.error_of(sandbox.save, path, 2))
    assert.equal("1", support.read(path))
    assert.matches("allows none of", support.error_of(sandbox.save, folder() .. "\\a?.json", 2))
  end)

  it("a save that fails half-way leaves the old file, and no other", function()
    local path, count = support.file("a.json", "old"), 0
    assert.error(function()
      file.replace(path, function()
        count = count + 1
        return assert(count < 9) and "new"
      end)
    end)
    assert.equal("old", support.read(path))
    assert.same({ "a.json" }, names_in(paths.folder(path)))
  end)

  it("runs that save one file at once take turns", function()
    local out = support.folder()
    local code = "for _ = 1, 30 do sandbox.save('b.json', ('$n'):rep($n * 9999)) "
      .. "assert(#sandbox.load '%s/b.json' %% 9999 == 0) end"
    local line = 'for n in 1 2 3; do ./sandbox --quiet --out %s -e "%s" & done; wait'
    assert.equal("", (support.shell(line:format(out, code:format(out)))))
    assert.same({ "b.json" }, names_in(out))
  end)

  it(
    "a script that eats memory gets an error",
    function()
      assert.same(
        { "not enough memory (--memory allows 64 MB)\n", 1 },
        { run("--memory", "64", "-e", "local hoard = {} while true do hoard = { hoard } end") }
      )
    end
  )

  it("an ink compiler is found beside the program, as npm installs it", function()
    local compiler = paths.folder(os.getenv "SANDBOX_WINDOWS") .. "inkjs-compiler.cmd"
    local _ <close> = setmetatable({}, { __close = function() os.remove(compiler) end })
    local function install(text) assert(file.replace(compiler, text:gmatch ".+")) end
    local story = support.file("故事.ink", "Hello\n")
    install "@copy config\\ferry.ink.json %2 >nul\r\n"
    assert.same(sandbox.story.load("config/ferry.ink.json").knobs, sandbox.story.load(story).knobs)
    install "@echo ERROR: '%~3' line 2: no such knot\r\n@exit /b 1\r\n"
    assert.equal("故事.ink:2: no such knot", support.error_of(sandbox.story.load, story))
  end)
end)

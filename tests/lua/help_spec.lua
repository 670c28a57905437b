local Scope = require "sandbox.app.prompt.scope"
local docs = require "sandbox.app.help.docs"
local help = require "sandbox.app.help"
local lists = require "sandbox.base.lists"
local members = require "sandbox.app.help.members"
local sandbox = require "sandbox"
local support = require "tests.support"

describe("help", function()
  local scope, values = Scope.new(), {}

  it("has examples that run", function()
    local function is_runnable(doc) return doc.class ~= "Prompt" and doc.name ~= "options" end
    local waiting, problems = lists.filter(docs.all(), is_runnable), {}
    local function run(doc)
      local code = load("return " .. doc.usage) and "return " .. doc.usage or doc.usage
      local is_done, result = pcall(support.warnings_of, scope:compile(code, "=" .. doc.call))
      problems[doc] = not is_done and result or nil
      return not is_done
    end
    scope:compile(
      [[local sandbox, rng, print = require "sandbox", require "sandbox.native.rng", type]],
      "="
    )()
    local real_print = print
    rawset(_G, "print", function() end)
    repeat -- an example may use a variable that a later one declares
      local count = #waiting
      waiting = lists.filter(waiting, run)
    until #waiting == count
    rawset(_G, "print", real_print)
    assert.same({}, lists.map(waiting, function(doc) return doc.call .. ": " .. problems[doc] end))
  end)

  it("covers every public function", function()
    local frame = sandbox.frame { { x = 1, y = 2 } }
    values = { frame = frame, picture = frame:lines() }
    for name in pairs(scope.locals) do
      values[name] = require("sandbox.model").is_model(scope:get(name)) and scope:get(name) or nil
    end
    local functions = {}
    for _, name in ipairs(members.fields(sandbox)) do
      values[name] = type(sandbox[name]) == "table" and sandbox[name] or values[name]
      functions[name] = type(sandbox[name]) == "function" and sandbox[name] or nil
    end
    for owner, value in pairs(lists.merge(values, { ["a picture"] = frame:lines() })) do
      for name, member in pairs(members.methods(value)) do
        functions[owner .. ": " .. name] = member
      end
    end
    assert.is_function(functions["curve: trace"])
    local lacking = lists.filter(lists.keys(functions), function(name)
      local doc = docs.of_function(functions[name])
      return not (doc and doc.summary ~= "" and doc.usage)
    end)
    assert.same({}, lacking)
    for name in pairs(require "sandbox.native.rng") do
      assert.matches("Example:", help.explain("rng:" .. name))
    end
  end)

  it("explains a function, a module and a name", function()
    assert.matches(
      "^sandbox.range%(first, last, step%)\n\nThe numbers from.*step%? +1 by default\n\nExample:",
      help.explain(sandbox.range)
    )
    assert.matches("Difficulty against ability.*%.load", help.explain(sandbox.flow))
    assert.matches("\n  model +A model from your own rules", help.explain(sandbox))
    assert.matches("^model:solve.*`trials`.*`tolerance`", help.explain "solve")
    assert.equal(help.explain "trace", help.explain "curve:trace")
    assert.matches("%-%-set", help.explain "overrides")
  end)

  it(
    "spells out a loader's options",
    function()
      assert.matches(
        "\n    start +the node.*\n    encoding +what",
        help.explain(sandbox.story.load)
      )
    end
  )

  it("has a tour whose lines all work", function()
    local lines = {}
    for line in help.TOUR:gmatch "\n  ([^\n]*)" do
      lines[#lines + 1] = line
    end
    local program, tour =
      support.quote(support.root .. "/sandbox"), support.file("tour", table.concat(lines, "\n"))
    local printed, code = support.shell(
      ("cd %s; %s <%s && %s out/mine.lua"):format(support.folder(), program, tour, program)
    )
    assert.equal(0, code, printed)
    assert.matches("wrote out/band.png.*wrote out/mine.lua.*wrote out/band.png", printed)
  end)
end)

-- Runs transcripts: the files in tests/cli, and the examples in the manual.
--
-- In a .t file or a ```console block, a line that starts with "$ " is a command ("> " continues
-- it) and the lines under it are what it prints, then "[N]" if its exit code is not 0. In a .t file
-- a line that starts with "#" is a comment. "..." stands for any text, or alone for any lines.
-- A page's ```lua blocks run in order as one script, and a ```text block straight after one is what
-- that block prints; one that opens with "-- NAME.lua" is saved under that name instead.
-- Its ```repl blocks are one sitting at the prompt, with "sandbox> " before each line typed.
-- A command that ends in "# Linux only" is left out when the Windows program is tested.
-- Each file runs in a scratch folder with the examples in it, and $ROOT names the source tree.
local lists = require "sandbox.base.lists"
local sandbox = require "sandbox"
local support = require "tests.support"

local options = sandbox.options { only = { "", "files, with spaces between" } }

local MARK = "@@ end of step"

local function lines_of(text)
  local lines = {}
  for line in text:gsub("%s+$", ""):gmatch "[^\n]*" do
    lines[#lines + 1] = line:gsub("%s+$", "")
  end
  return lines
end

local function matches(expected, actual, e, a)
  if e > #expected then return a > #actual end
  if expected[e] == "..." then
    return matches(expected, actual, e + 1, a)
      or (a <= #actual and matches(expected, actual, e, a + 1))
  end
  local pattern = "^" .. expected[e]:gsub("%p", "%%%0"):gsub("%%%.%%%.%%%.", ".*") .. "$"
  return a <= #actual and actual[a]:find(pattern) and matches(expected, actual, e + 1, a + 1)
end

local function add_commands(steps, text, prompt)
  for line in text:gmatch "[^\n]*" do
    local step = steps[#steps]
    if line:sub(1, #prompt) == prompt then
      steps[#steps + 1] = { code = line:sub(#prompt + 1), expected = "" }
    elseif step and step.expected == "" and line:find "^>" then
      step.code = step.code .. "\n" .. line:sub(3)
    elseif step and not line:find "^#" then
      step.expected = step.expected .. line .. "\n"
    end
  end
end

local function read_page(text)
  local commands, blocks, typed, previous_end = {}, {}, {}, nil
  for start, language, body, stop in text:gmatch "()\n```(%a+)\n(.-\n)```()" do
    local name = language == "lua" and body:match "^%-%- (%S+%.lua)\n"
    if name then
      commands[#commands + 1] = { code = ("cat >%s <<'END'\n%sEND"):format(name, body) }
    elseif language == "console" then
      add_commands(commands, body, "$ ")
    elseif language == "repl" then
      add_commands(typed, body, "sandbox> ")
    elseif language == "lua" then
      blocks[#blocks + 1], previous_end = { code = body }, stop
    elseif language == "text" and previous_end and not text:sub(previous_end, start):find "%S" then
      blocks[#blocks].expected = body
    end
  end
  return commands, blocks, typed
end

local passed, failed = 0, 0

local function applies_here(step)
  return not (os.getenv "SANDBOX_WINDOWS" and step.code:find "# Linux only$")
end

--- Runs the steps as one program, with `ending` after each, and checks what each printed.
local function check(path, steps, ending, interpreter)
  steps = lists.filter(steps, applies_here)
  if #steps == 0 then return end
  local program = {}
  for index, step in ipairs(steps) do
    program[index] = step.code .. "\n" .. ending .. "\n"
  end
  local printed = support.shell(table.concat({
    "export ROOT=" .. support.quote(support.root),
    "cd " .. support.folder(),
    'export PATH="$ROOT:$PATH" XDG_STATE_HOME="$PWD/state"',
    "unset MAKEFLAGS MAKELEVEL",
    'cp -R "$ROOT/scripts" "$ROOT/config" .',
    interpreter .. " " .. support.file("steps", table.concat(program)),
  }, "\n"))
  local next_output = printed:gmatch("(.-)" .. MARK .. "(%d*)\n")
  for _, step in ipairs(steps) do
    local actual, code = next_output()
    if code and code ~= "" and code ~= "0" then actual = ("%s[%s]"):format(actual, code) end
    if actual and matches(lines_of(step.expected or "..."), lines_of(actual), 1, 1) then
      passed = passed + 1
    else
      failed = failed + 1
      print(("FAILED %s\n%s\n--- expected\n%s--- got"):format(path, step.code, step.expected or ""))
      print(actual or printed:match(".*" .. MARK .. "%d*\n(.*)") or printed)
      if not actual then return end
    end
  end
end

for path in options.only:gmatch "%S+" do
  local text, commands, blocks, typed = support.read(path), {}, {}, {}
  if path:find "%.t$" then
    add_commands(commands, text, "$ ")
  else
    commands, blocks, typed = read_page(text)
  end
  check(path, commands, ('echo "%s$?"'):format(MARK), "bash")
  check(path, blocks, ("print %q"):format(MARK), "sandbox --quiet")
  check(path, typed, ("print %q"):format(MARK), "sandbox <")
end

print(("transcripts: %d passed, %d failed"):format(passed, failed))
os.exit(failed == 0 and passed > 0, true)

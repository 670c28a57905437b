-- Runs busted inside the program, so that specs see the library just as scripts do.
local sandbox = require "sandbox"

local options = sandbox.options { only = { "tests/lua", "files or folders, with spaces between" } }

local IS_WINDOWS = require("sandbox.base.paths").IS_WINDOWS
if IS_WINDOWS then require "tests.support.wine" end
require "tests.support"

-- Insulation would reload the library for each file, but C keeps one copy of its state.
local words = { [0] = "busted", "--no-auto-insulate", "--output=plainTerminal" }
if IS_WINDOWS then words[#words + 1] = "--exclude-tags=linux" end
for path in options.only:gmatch "%S+" do
  words[#words + 1] = path
end
rawset(_G, "arg", words)
require "busted.runner" { standalone = false }

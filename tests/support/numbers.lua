-- Runs a script and saves its JSON and CSV alone, as a build that cannot draw is able to.
local sandbox = require "sandbox"

local options = sandbox.options { script = { nil, "the script to run", type = "file" } }

local any = sandbox.picture.new { title = "any", layers = { { kind = "line", y = { 1, 2 } } } }
getmetatable(any).__methods.save = function() end
dofile(options.script)

-- Both searches, with their routes, against the time that the level takes to play.
local levels = require "tests.support.dodge"
local sandbox = require "sandbox"

local SECONDS, HAZARDS, HEAVY, ARENA = 120, 2000, 0.03, { 32, 18 }
local ROUNDS = 4

local function search_both(bench, source)
  return (
    bench.seconds(function()
      local level = sandbox.dodge.load(source)
      for _, dash in ipairs { false, true } do
        local route = level:route { dash = dash }
        assert(route.summary.hits > 0, "a clean route would spare the search its hardest work")
        assert(level:replay(route).summary.hits == route.summary.hits, "the route does not replay")
      end
    end, 1)
  )
end

return function(bench)
  local source = levels.generate(1, SECONDS, HAZARDS, HEAVY, ARENA)
  local doubled = levels.generate(1, 2 * SECONDS, 2 * HAZARDS, HEAVY, ARENA)
  local seconds, longer = math.huge, math.huge
  for _ = 1, ROUNDS do
    seconds = math.min(seconds, search_both(bench, source))
    longer = math.min(longer, search_both(bench, doubled))
  end
  local path = bench.support.folder() .. "/level.json"
  sandbox.save(path, source)
  local code = ("sandbox.dodge.load(%q):route { dash = true }"):format(path)
  local megabytes = bench.megabytes("./sandbox -e " .. bench.support.quote(code))
  bench.report("dodge: both searches / playing time", seconds / SECONDS, { at_most = 0.1 })
  bench.report("dodge: cost of twice the length", longer / seconds, { at_most = 2.5 })
  bench.report("dodge: memory of both searches (MB)", megabytes, { at_most = 1000 })
end

-- The Intercept against inkjs. It needs node, `inkjs-compiler` on the PATH, the module inkjs under
-- NODE_PATH, and ink/TheIntercept.ink under DATA (as for `make conformance`).
local sandbox = require "sandbox"

local PEER_PLAYS, PLAYS = 500, 50000
local SOURCE = (os.getenv "DATA" or ".") .. "/ink/TheIntercept.ink"

local function compare(bench, path)
  local peer = ("node tests/bench/peers/ink.js %s %d"):format(path, PEER_PLAYS)
  local peer_seconds, peer_steps = bench.peer(peer, 2)
  local story = sandbox.story.load(path)
  local seconds, run = bench.seconds(
    function() return story:run { method = "sampled", trials = PLAYS, metrics = "steps" } end
  )
  local error_of_peer = (run[1].high - run[1].mean) * math.sqrt(PLAYS / PEER_PLAYS)
  assert(math.abs(run[1].mean - peer_steps) < 2 * error_of_peer, "inkjs plays another story")
  local ratio = (peer_seconds / PEER_PLAYS) / (seconds / PLAYS)
  bench.report("ink plays, times as fast as inkjs", ratio, { at_least = 200 })

  local code = ("sandbox.story.load(%q):outcomes { method = 'exact' }"):format(path)
  seconds = bench.seconds(load(code, "=count", "t", { sandbox = sandbox }))
  bench.report(
    "ink load and exact count, over 500 plays in inkjs",
    seconds / peer_seconds,
    { at_most = 1 }
  )
  local megabytes = bench.megabytes("./sandbox --jobs 1 -e " .. bench.support.quote(code))
  bench.report("ink exact count, MB", megabytes, { at_most = 200 })
end

return function(bench)
  local function lacks(command) return select(2, bench.support.shell(command)) ~= 0 end
  local source, path = bench.support.quote(SOURCE), bench.support.folder() .. "/story.json"
  if lacks("test -f " .. source) then
    return bench.skip("ink", "no TheIntercept.ink; give DATA=DIR")
  end
  if lacks [[command -v inkjs-compiler && node -e 'require("inkjs")']] then
    return bench.skip("ink", "no inkjs on the PATH and NODE_PATH")
  end
  bench.run(("inkjs-compiler -o %s %s"):format(path, source))
  compare(bench, path)
end

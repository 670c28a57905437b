-- How many pulls do some copies of the featured prize take? (A made-up banner.)
local sandbox = require "sandbox"

local banner = sandbox.game {
  name = "banner",
  knobs = {
    copies = { 2, min = 1, max = 20 },
    chance = { 0.008, min = 0, max = 1 }, -- of a top prize, on each pull
    softPity = { 60, min = 1 }, -- from this pull on,
    ramp = { 0.05, min = 0, max = 1 }, -- each pull adds this to the chance
    hardPity = { 80, min = 1 }, -- this pull always gives one
    featured = { 0.5, min = 0, max = 1 }, -- the 50/50; after a miss, the next is sure
    pityIn = { 0, min = 0 }, -- pulls since the last top prize, carried in
    sureIn = false, -- whether that one was a miss
  },
  start = function(knobs) return { copies = 0, since = knobs.pityIn, sure = knobs.sureIn } end,
  step = function(state, knobs, rng, play)
    play:add("pulls", 1)
    state.since = state.since + 1
    local chance = knobs.chance + knobs.ramp * math.max(0, state.since - knobs.softPity + 1)
    if state.since < knobs.hardPity and not rng:chance(math.min(chance, 1)) then return end
    local is_featured = state.sure or rng:chance(knobs.featured)
    state.since, state.sure = 0, not is_featured
    if is_featured then state.copies = state.copies + 1 end
    if state.copies == knobs.copies then return {} end
  end,
}
banner = banner:with(sandbox.overrides)

local pulls, copies = banner:distribution "pulls", banner.knobs.copies
local finding = "%s: %.1f pulls on average, and 19 players in 20 need at most %d"
local prize = copies == 1 and "One copy" or copies .. " copies"
local title = finding:format(prize, pulls.summary.mean, pulls.summary.p95)
print(title)
pulls:save "gacha.csv"
pulls:plot({ title = title }):save("gacha.svg", "gacha.png")

local shown = { metrics = { "pulls", "pulls.p50", "pulls.p95", "pulls.p99" } }
print "\nPulls for each number of copies"
print(banner:sweep({ copies = sandbox.range(1, math.max(copies, 4)) }, shown))

print "\nWhat is pity worth, when it is carried in?"
local last = banner.knobs.hardPity - 1
print(banner:sweep({ pityIn = { 0, last // 2, last }, sureIn = { false, true } }, shown))

-- Where does an idle game hit its wall, as prices climb to 1e30? (Made-up numbers.)
local sandbox = require "sandbox"

local LAST_PRICE = 1e30 -- a float: Lua's whole numbers wrap around at 9.2e18

local idle = sandbox.model {
  name = "idle",
  knobs = {
    firstPrice = { 10.0, min = 1 },
    priceGrowth = { 1.15, min = 1.05, max = 2 }, -- each upgrade costs this many times the last
    incomeGrowth = { 1.07, min = 1, max = 2 }, -- and multiplies the income by this
    milestone = { 25, min = 1 }, -- every so many upgrades,
    milestoneBonus = { 3.5, min = 1, max = 10 }, -- the income is multiplied by this too
  },
  metrics = { price = { index = "upgrade" }, wait = { index = "upgrade" }, "days", "upgrades" },
  run = function(knobs)
    local price, wait, seconds = { knobs.firstPrice }, {}, 0
    local income = 1.0 -- a second
    for upgrade = 1, math.huge do
      wait[upgrade] = price[upgrade] / income
      seconds = seconds + wait[upgrade]
      if price[upgrade] >= LAST_PRICE then break end
      price[upgrade + 1] = price[upgrade] * knobs.priceGrowth
      income = income * knobs.incomeGrowth
      if upgrade % knobs.milestone == 0 then income = income * knobs.milestoneBonus end
    end
    return { price = price, wait = wait, days = seconds / 86400, upgrades = #price }
  end,
}
idle = idle:with(sandbox.overrides)

local prices, waits = idle:series "price", idle:series "wait"
local wall = waits:where({ mean = { min = 3600 } })[1]
local title = wall
    and ("Upgrade %d, at a price of %.2g, is the first to take an hour"):format(
      wall.index,
      prices[wall.index].mean
    )
  or "No upgrade takes an hour"
print(title)
print(idle:run())

print "\nWhich milestone bonus brings the last upgrade within 60 to 90 days?"
local answer = idle:solve({ days = { min = 60, max = 90 } }, { knobs = { "milestoneBonus" } })
print(answer)

waits:save "idle_prices.csv"
sandbox.picture
  .new({
    title = title,
    x = "upgrade",
    panels = {
      {
        y = { label = "price", scale = "log" },
        layers = { { kind = "line", y = prices:column "mean" } },
      },
      {
        y = { label = "seconds to wait", scale = "log" },
        layers = {
          { kind = "line", y = waits:column "mean" },
          { kind = "rule", y = 3600, label = "an hour" },
        },
      },
    },
  })
  :save("idle_prices.svg", "idle_prices.png")

-- Where does an idle game hit its wall, as prices climb to 1e30? (Made-up numbers.)
local sandbox = require "sandbox"

local idle = sandbox.model {
  name = "idle",
  knobs = {
    firstPrice = { 10.0, min = 1 }, -- a real, as Lua's whole numbers wrap around at 9.2e18
    priceGrowth = { 1.15, min = 1.05, max = 2 }, -- each upgrade costs this many times the last
    incomeGrowth = { 1.07, min = 1, max = 2 }, -- and multiplies the income by this
    milestone = { 25, min = 1 }, -- after every so many upgrades,
    milestoneBonus = { 3.5, min = 1, max = 10 }, -- the income is multiplied by this too
  },
  metrics = { "days", "upgrades", price = { index = "upgrade" }, wait = { index = "upgrade" } },
  run = function(knobs)
    local price, wait, income, seconds = {}, {}, 1.0, 0
    repeat
      local upgrade = #price + 1
      price[upgrade] = upgrade == 1 and knobs.firstPrice or price[upgrade - 1] * knobs.priceGrowth
      wait[upgrade] = price[upgrade] / income
      seconds, income = seconds + wait[upgrade], income * knobs.incomeGrowth
      if upgrade % knobs.milestone == 0 then income = income * knobs.milestoneBonus end
    until price[upgrade] >= 1e30
    return { price = price, wait = wait, days = seconds / 86400, upgrades = #price }
  end,
}
idle = idle:with(sandbox.overrides)

local prices, waits = idle:series "price", idle:series "wait"
local wall = waits:where({ mean = { min = 3600 } })[1]
local finding = "Upgrade %d, at a price of %.2g, is the first to take an hour"
local title = wall and finding:format(wall.index, prices[wall.index].mean) or "No wait is an hour"
print(title)
print(idle:run())

print "\nWhich milestone bonus brings the last upgrade within 60 to 90 days?"
print(idle:solve({ days = { min = 60, max = 90 } }, { knobs = { "milestoneBonus" } }))

local function panel(label, series, rule)
  local line = { kind = "line", y = series:column "mean" }
  return { y = { label = label, scale = "log" }, layers = { line, rule } }
end
local hour = { kind = "rule", y = 3600, label = "an hour" }
local panels = { panel("price", prices), panel("seconds to wait", waits, hour) }
local picture = sandbox.picture.new { title = title, x = "upgrade", panels = panels }
picture:save("idle_prices.svg", "idle_prices.png")
waits:save "idle_prices.csv"

-- One Candy Crush Saga episode: King's data, as published in DataCamp's project "Level Difficulty
-- in Candy Crush Saga".
local sandbox = require "sandbox"

describe("fitting a Candy Crush episode", function()
  local path = os.getenv "SANDBOX_DATA" .. "/candy_crush_levels.csv"
  local fit = sandbox.flow.fit(path, "config/flow.json")

  it("gives the published pass rates", function()
    assert.equal(15, #fit)
    assert.near(0.618759, fit[1].passRate, 5e-7)
    assert.near(0.038092, fit[15].passRate, 5e-7)
  end)

  it(
    "gives the published chance of clearing every level without a loss",
    function() assert.near(9.44714e-12, fit.summary.flawlessChance, 5e-18) end
  )
end)

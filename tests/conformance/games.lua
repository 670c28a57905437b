-- Pig to 100, after Neller and Presser, "Optimal Play of the Dice Game Pig" (2004).
local games = require "tests.support.games"

describe("the first player of Pig to 100", function()
  local function wins(seats) return games.pig():with(seats):run().summary.win end

  it("wins 0.5305927 under best play", function() assert.near(0.5305927, wins {}, 5e-8) end)

  it(
    "wins 0.5873676 against hold at 20",
    function() assert.near(0.5873676, wins { player2 = "hold20" }, 5e-8) end
  )

  it(
    "wins 0.4776180 by holding at 20 against best play",
    function() assert.near(0.4776180, wins { player1 = "hold20" }, 5e-8) end
  )
end)

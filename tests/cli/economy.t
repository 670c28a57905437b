# With more to buy, the example is sound; and its report does not depend on the number of jobs.
$ sandbox scripts/economy.lua --quiet --strict --set costume.limit=9 --trials 30000 --jobs 1 > one.txt
$ sandbox scripts/economy.lua --quiet --strict --set costume.limit=9 --trials 30000 --out two > two.txt
$ cmp out/economy_ledger.json two/economy_ledger.json && cmp out/economy_balances.csv two/economy_balances.csv

# With too few players its rare surplus is unreliable, which is said once.
$ sandbox scripts/economy.lua --quiet --strict --set costume.limit=9 --trials 300 > few.txt
WARN sessionsTo.costume and surplus.gems are unreliable: ...
[3]

# Wrong files and wrong knobs.
$ sed 's/"to": "coins"/"to": "coin"/' config/economy.json > slip.json
$ sandbox scripts/economy.lua --economy slip.json
slip.json: converters[1] (in "market"): unknown currency "coin" (did you mean "coins"?)
[1]
$ sandbox scripts/economy.lua --set workshop.growth=15
scripts/economy.lua:11: workshop: the price would overflow: growing 15 times a copy from 200, it passes the limit of 1,000,000,000,000,000 after 11 copies; lower growth or limit
[1]

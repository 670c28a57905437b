# The example review misses goals, and writes its page all the same.
$ sandbox scripts/review.lua --quiet --strict > printed.txt 2>&1
[3]
$ grep -c '<h1>. of . goals are missed</h1>' out/review.html
1

# With the first offer for each missed goal applied, none is missed.
$ sandbox -e 'for _, goal in ipairs(sandbox.load("out/review.json").goals) do
>   for knob, value in pairs(goal.offers[1] and goal.offers[1].set or {}) do
>     io.write(" --set ", knob, "=", value)
>   end
> end' > offers.txt
$ sandbox scripts/review.lua --quiet --strict --out tuned $(cat offers.txt) > printed.txt
$ head -1 printed.txt
Merge Island: all ... goals are met

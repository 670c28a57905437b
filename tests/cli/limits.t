# A script that eats memory gets an error, under our own cap or the system's.
$ sandbox --memory 64 -e 'local all = {} while true do all[#all + 1] = ("x"):rep(1000) .. #all end'
not enough memory (--memory allows 64 MB)
[1]
$ (ulimit -v 400000; sandbox -e 'hoard = {} while true do hoard = { hoard } end')
not enough memory...
[1]

# Limits are refused before the memory is spent.
$ capped() { (ulimit -v 400000; sandbox "$@"); }
$ curve='sandbox.flow.load("config/levels.json", "config/flow.json")'
$ capped -e "local many = sandbox.range(1, 9999); $curve:sweep { lag = many, flowBand = many }"
-e:1: sweep: 99,980,001 rows is past the limit of 10,000,000
[1]
$ capped -e 'sandbox.model({ run = function(_, rng) return { x = rng:float() } end }):sample { trials = 1e9 }'
-e:1: sample: 1,000,000,000 rows is past the limit of 10,000,000
[1]
$ truncate -s 5G huge.csv; capped scripts/flow_curve.lua --levels huge.csv
huge.csv: larger than the limit of 256 MiB
[1]

# A kill in mid-write leaves the earlier file whole.
$ sandbox --quiet -e 'sandbox.save("a.json", { 1 })'; cp out/a.json before
$ bash -c 'sandbox -e "local n = 0; require(\"sandbox.output\").write(\"a.json\", function()
>   n = n + 1; if n > 9 then os.execute \"kill -KILL \$PPID\" end; return (\"x\"):rep(9999) end)"; true' 2>/dev/null
$ cmp before out/a.json

# A full disk is an error, for files and for standard output.
$ sandbox -e 'sandbox.frame({ { x = 1 } }):save "full.csv"' --out $(mkdir full && ln -s /dev/full full/full.csv && echo full)
full/full.csv: cannot write: no space left on device
[1]
$ sandbox -e 'print(1)' >/dev/full
sandbox: could not write all of the results to standard output
[1]

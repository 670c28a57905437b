std = "lua54"
max_line_length = 100
self = false
files["lua/sandbox/types"] = { unused = false } -- declarations of what C implements
files["tests"] = { max_line_length = false } -- StyLua wraps the code; expected text stays whole
files["tests/lua"] = { std = "+busted" }
files["tests/conformance"] = { std = "+busted" }
files["tests/bench/peers"] = { std = "+luajit" }

std = "lua54"
max_line_length = 100
self = false
files["lua/sandbox/native"] = { unused_args = false } -- declarations of what C implements
files["tests/lua"] = { std = "+busted", max_string_line_length = false }
files["tests/conformance"] = { std = "+busted" }
files["tests/bench/peers"] = { std = "+luajit" }

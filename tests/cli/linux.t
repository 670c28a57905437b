# By default there are as many jobs as the process may use cores.
$ taskset -c $(taskset -cp $$ | grep -oE '[0-9]+$') sandbox -e 'print(require("sandbox.run").current().settings.jobs)'
1

# With no fonts the numbers still come, and a picture says what to install.
$ echo '<fontconfig><cachedir>cache</cachedir></fontconfig>' >none.conf
$ FONTCONFIG_FILE=$PWD/none.conf sandbox -e 'local t = sandbox.frame { { x = 1, y = 2 } }; t:save "a.csv"; t:lines():save "a.png"'
wrote out/a.csv
-e:1: cannot draw a picture, since no font was found; on Linux install fonts-wqy-microhei, ...
[1]

# A system whose lua-cjson is only for older versions of Lua is told so, and nothing is built.
$ mkdir pc bin; cp $(pkg-config --variable pc_path pkg-config | tr : '\n' | sed 's|$|/*.pc|') pc 2>/dev/null; rm pc/*cjson*
$ printf '#!/bin/sh\necho "install ok installed"\n' >bin/dpkg-query; printf '#!/bin/sh\n' | tee bin/sudo >bin/apt-get; chmod +x bin/*
$ PATH=$PWD/bin:$PATH PKG_CONFIG_LIBDIR=$PWD/pc "$ROOT/tools/packages.sh" install build
Installing missing packages with ...apt-get: lua-cjson-dev
This system's lua-cjson-dev has no build for Lua 5.4. Debian 12 and later have one.
[1]

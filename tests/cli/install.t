# The tarball holds all that the build needs.
$ make -s -C "$ROOT" dist TARBALL="$PWD/source.tar.gz" && tar xzf source.tar.gz
$ make -s -j2 -C sandbox-*/ CFLAGS=-O0 install DESTDIR="$PWD/root" PREFIX=/opt/game | grep -v '^  [CL][CD]  '
[1]

# Installed, the program needs nothing from the source tree; uninstalled, nothing is left.
$ mv sandbox-*/Makefile sandbox-*/tools .; rm -r sandbox-*/ scripts config; share=root/opt/game/share/sandbox
$ root/opt/game/bin/sandbox $share/scripts/flow_bench.lua --config $share/config --quiet 2>&1 | sed -n 1p
15 of 20 levels in flow...
$ make -s uninstall DESTDIR="$PWD/root" PREFIX=/opt/game; find root -type f | wc -l
0

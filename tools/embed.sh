#!/bin/sh
# Prints the C file behind src/host/embedded.h: the files named, and every native module in src/.
set -eu

modules=$(sed -n 's/^int luaopen_sandbox_\([a-z0-9_]*\)(.*{$/\1/p' src/bind/*.c src/bind/kernels/*.c src/host/*.c)

echo '#include "host/embedded.h"'
n=0
for file; do
  n=$((n + 1))
  printf 'EMBED(file%d, "%s");\n' $n "$file"
done

echo 'const EmbeddedFile embedded_files[] = {'
n=0
for file; do
  n=$((n + 1))
  printf '  {"%s", file%d, file%d_end},\n' "$file" $n $n
done
echo '  {0}};'

for name in $modules; do echo "int luaopen_sandbox_$name(lua_State *L);"; done
echo 'const luaL_Reg embedded_modules[] = {'
for name in $modules; do echo "  {\"sandbox.native.$name\", luaopen_sandbox_$name},"; done
echo '  {0}};'

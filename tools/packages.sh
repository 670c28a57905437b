#!/bin/sh
# What each job needs from the system, and how to get it.
#
#   packages.sh check JOB...     name what is missing, and fail if anything is
#   packages.sh install JOB...   install it on Debian or Ubuntu; elsewhere, as check
set -eu

has() { command -v "$1" >/dev/null; }
library() { pkg-config --exists "$1"; }
# shellcheck disable=SC2086 # CC may carry arguments.
header() { echo "#include <$1>" | ${CC:-cc} -E - >/dev/null; }
chinese_font() { fc-list :lang=zh | grep -q .; }
lua_module() { lua5.4 -e "require '$1'"; }

# job, Debian package (or a program that Debian lacks, in brackets), test
needs() {
  cat <<LIST
build build-essential       header stdio.h
build pkg-config            has pkg-config
build liblua5.4-dev         library lua5.4
build lua-cjson-dev         library lua5.4-cjson
build libcairo2-dev         library cairo
build libpango1.0-dev       library pangocairo
build libcsv-dev            header csv.h
build libedit-dev           library libedit
build libzip-dev            library libzip
build libexpat1-dev         library expat
run   fonts-wqy-microhei    chinese_font
test  check                 library check
test  lua5.4                has lua5.4
test  lua-busted            lua_module busted.core
test  tmux                  has tmux
test  parallel              has parallel
test  procps                has pgrep
test  time                  test -x /usr/bin/time
lint  clang-format          has clang-format
lint  clang-tidy            has clang-tidy
lint  lua-check             has luacheck
lint  [stylua]              has stylua
lint  [lua-language-server] has lua-language-server
builds clang                has clang
web   emscripten            has emcc
web   esbuild               has esbuild
web   dpkg-dev              has dpkg-source
page  chromium              has chromium
conformance libreoffice-calc has soffice
bench lua5.4                has lua5.4
bench luajit                has luajit
bench time                  test -x /usr/bin/time
bench python3-openpyxl      test -d /usr/lib/python3/dist-packages/openpyxl
bench python3               test -x /usr/bin/python3
windows build-essential             has dpkg-source
windows pkg-config                  has pkg-config
windows gcc-mingw-w64-x86-64-win32  has x86_64-w64-mingw32-gcc
windows g++-mingw-w64-x86-64-win32  has x86_64-w64-mingw32-g++
windows meson                       has meson
windows cmake                       has cmake
windows gperf                       has gperf
windows libglib2.0-dev-bin          has glib-mkenums
windows zip                         has zip
windows fonts-wqy-microhei          test -d /usr/share/fonts/truetype/wqy
wine    wine                        has wine
wine    wine64                      test -x /usr/lib/wine/wine64
wine    unzip                       has unzip
LIST
}

action=$1
shift
jobs=" $* "
find_missing() {
  needs | while read -r job package probe; do
    case $jobs in *" $job "*) $probe >/dev/null 2>&1 </dev/null || printf ' %s' "$package" ;; esac
  done
}
missing=$(find_missing)
[ -n "$missing" ] || exit 0

if [ "$action" = install ] && has apt-get; then
  sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  missing=$(echo "$missing" | sed 's/ \[[^]]*]//g')
  echo "Installing missing packages with ${sudo:+sudo }apt-get:$missing"
  $sudo apt-get update -qq
  # shellcheck disable=SC2086 # One word a package.
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
  missing=$(find_missing)
  [ -n "$missing" ] || exit 0
fi

# Installing it again would not help, as on Ubuntu 22.04.
if ! library lua5.4-cjson 2>/dev/null && dpkg-query -W -f '${Status}' lua-cjson-dev 2>/dev/null | grep -q 'ok installed'; then
  echo "This system's lua-cjson-dev has no build for Lua 5.4. Debian 12 and later have one." >&2
  exit 1
fi
echo "Missing packages, by their Debian names:$missing" >&2
case $missing in
  *\[*) echo "Those in brackets are not in Debian; .ci/run shows where they come from." >&2 ;;
  *) if has apt-get; then echo "Install them with: sudo apt-get install$missing" >&2; fi ;;
esac
exit 1

#!/bin/bash
# Tests the zip under wine, as a user would unpack it: test.sh ZIP [PART...]. A part is scripts,
# specs, transcripts or bench, or else one file of specs or of transcripts.
set -euo pipefail
zip=$(realpath "$1") source=$PWD
shift

scratch=$(mktemp -d)
export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
export LC_ALL=C.UTF-8 SANDBOX_LINUX=$source/sandbox SANDBOX_ZIP=$zip
unset DISPLAY WAYLAND_DISPLAY
trap 'wineserver -k || true; wineserver -w; rm -rf "$scratch"' EXIT
mkdir "$WINEPREFIX"
wineserver -p
wineboot --init >/dev/null 2>&1
wine reg add 'HKCU\Software\Wine' /v Version /d win10 >/dev/null 2>&1
wine reg add 'HKCU\Software\Wine\Drivers' /v Graphics /d null >/dev/null 2>&1
wine notepad >/dev/null 2>&1 </dev/null & # keeps up wine's desktop, which a console's first key waits for

unzip -q "$zip" -d "$WINEPREFIX/drive_c/策划 工具"
SANDBOX_WINDOWS=$(echo "$WINEPREFIX/drive_c/策划 工具"/*/sandbox.exe)
export SANDBOX_WINDOWS

# The source tree, with the Windows program for ./sandbox.
mkdir "$scratch/tree"
cd "$scratch/tree"
ln -s "$source"/{README.md,config,docs,lua,scripts,src,tests,tools} .
# shellcheck disable=SC2016 # The script expands these.
printf '#!/bin/sh\nLC_ALL=C.UTF-8 exec /usr/lib/wine/wine64 "$SANDBOX_WINDOWS" "$@"\n' >sandbox
chmod +x sandbox

# Every bundled script, in a project that PROGRAM has just made: run_scripts PROGRAM FOLDER JOBS.
run_scripts() (
  "$1" --init "$2" >/dev/null
  cd "$2"
  for script in scripts/*.lua; do
    "$1" "$script" --quiet --jobs "$3" >>printed.txt 2>&1 </dev/null || { tail printed.txt; exit 1; }
  done
)

# Pictures must be there, but how a dot or a last digit is rounded follows the C library.
scripts() {
  run_scripts "$SANDBOX_LINUX" linux 1
  for jobs in 1 2; do
    run_scripts "$PWD/sandbox" "游戏 $jobs" $jobs
    diff -r -x '*.svg' -x '*.png' -x '*.pdf' -x '*.html' -x '*.xlsx' linux "游戏 $jobs"
    diff <(ls linux/out) <(ls "游戏 $jobs/out")
    echo "scripts, --jobs $jobs: the text and $(find linux/out -name '*.json' -o -name '*.csv' | wc -l) files are as on Linux"
  done
}

# Left out: those about make and about Linux's processes, limits and devices.
portable_transcripts() {
  find -L README.md docs tests/cli -name '*.md' -o -name '*.t' | sort |
    grep -vE '/(install|limits|workers|linux)\.t$' | xargs
}

specs() { ./sandbox tests/support/specs.lua --only "${1:-tests/lua tests/windows}" </dev/null; }
transcripts() { "$SANDBOX_LINUX" tests/support/transcripts.lua --only "${1:-$(portable_transcripts)}"; }
bench() { "$SANDBOX_LINUX" tests/support/bench.lua --only tests/windows/bench.lua; }

[ $# -gt 0 ] || set -- scripts specs transcripts
for part; do
  case $part in
    *.lua) specs "$part" ;;
    *.t | *.md) transcripts "$part" ;;
    *) "$part" ;;
  esac
done

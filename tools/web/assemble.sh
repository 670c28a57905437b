#!/bin/sh
# Prints the page with its parts in their places: assemble.sh BUILD_FOLDER LICENCES_FOLDER.
set -eu
built=$1 licences=$2 sources=src/platform/web/page

packed() { gzip -9n <"$1" | base64 -w0 && echo; }

while IFS= read -r line; do
  case $line in
    @STYLE@) cat "$sources/page.css" ;;
    @SCRIPT@) cat "$built/main.js" ;;
    @ENGINE@) packed "$built/engine.wasm" ;;
    @WORKER@) packed "$built/worker.js" ;;
    @LICENCES@) cat "$licences"/*.txt | tr '<>' '()' ;;
    *) printf '%s\n' "$line" ;;
  esac
done <"$sources/page.html"

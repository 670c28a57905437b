#!/bin/sh
# Runs every bundled script under each program named, and fails unless all print and save the same.
set -eu
first=
for program; do
  out=$(dirname "$program")/out
  rm -rf "$out"
  mkdir -p "$out"
  for script in scripts/*.lua; do
    "$program" "$script" --quiet --out "$out" >"$out/$(basename "$script" .lua).txt" 2>&1
  done
  echo "$(cat "$out"/* | sha256sum | cut -c1-16)  $(ls "$out" | wc -l) files  $program"
  diff -rq "${first:=$out}" "$out"
done

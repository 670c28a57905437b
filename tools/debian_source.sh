#!/bin/sh
# Unpacks one of Debian's source packages, with Debian's patches: debian_source.sh PACKAGE FOLDER.
# apt gets lists of its own, in ./apt, so this needs no root and changes nothing on the system.
set -eu
package=$1 folder=$PWD/$2 state=$PWD/apt

apt() {
  apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state" -o APT::Sandbox::User="$(id -un)" "$@"
}

# The mirror that this system installs from.
find_sources() {
  # shellcheck disable=SC2016 # apt fills these in.
  apt-get indextargets --format 'deb-src $(REPO_URI) bookworm main' 'Label: Debian' | head -n 1
}

mkdir -p "$state/lists/partial"
(
  flock 9
  [ -f "$state/ready" ] || { find_sources >"$state/sources.list" && apt update && touch "$state/ready"; }
) 9>"$state/lock.sandbox"

rm -rf "$folder" "$folder.download"
mkdir -p "$folder.download"
cd "$folder.download"
case $package in
  pixman | pcre2) # Debian adds only its packaging, as a diff that some mirrors lack.
    apt source --download-only --tar-only "$package"
    mkdir "$folder"
    tar -xf ./*.orig.tar.gz -C "$folder" --strip-components=1
    ;;
  *)
    apt source --download-only "$package"
    dpkg-source -q --no-check --no-copy -x ./*.dsc "$folder"
    ;;
esac
rm -r "$folder.download"

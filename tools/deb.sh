#!/bin/sh
# Packs an installed tree as a Debian package: deb.sh FOLDER VERSION, with the tree in
# FOLDER/debian/sandbox. Prints the package's path.
set -eu
cd "$1"
root=debian/sandbox
architecture=$(dpkg --print-architecture)

strip --strip-unneeded $root/usr/bin/sandbox
gzip -9n $root/usr/share/man/man1/sandbox.1
mkdir -p $root/DEBIAN
touch debian/control # dpkg-shlibdeps wants one, and reads nothing from it
libraries=$(dpkg-shlibdeps -O $root/usr/bin/sandbox | sed -n 's/^shlibs:Depends=//p')

# SELinux's tools also have a /usr/bin/sandbox.
cat >$root/DEBIAN/control <<CONTROL
Package: sandbox
Version: $2
Architecture: $architecture
Maintainer: The sandbox developers <sandbox@localhost>
Installed-Size: $(du -sk $root | cut -f1)
Depends: $libraries, fonts-wqy-microhei
Conflicts: policycoreutils-python-utils
Section: devel
Priority: optional
Description: simulations that answer a game designer's tuning questions
 Sweeps, perturbs and solves models of difficulty curves, stories, card fights,
 action levels and economies, or a designer's own Lua rules, and draws the results.
CONTROL
chmod -R u=rwX,go=rX $root
dpkg-deb --root-owner-group --build $root "sandbox_$2_$architecture.deb" >/dev/null
echo "$1/sandbox_$2_$architecture.deb"

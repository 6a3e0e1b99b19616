#!/usr/bin/env bash
# build_deb.sh APP [--quick]: packs the folder that build.spec made as a .deb beside it. Needs dpkg-dev.
# With --quick, it compresses in seconds instead of minutes, and less well.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
app=$(cd "$1" && pwd)
version=$("$app/face-kiosk" --version | sed 's/.* //')
architecture=$(dpkg --print-architecture)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
umask 022

program=tree/usr/lib/face-kiosk
mkdir -p tree/DEBIAN tree/usr/{bin,lib}
cp -r "$app" $program
ln -s ../lib/face-kiosk/face-kiosk tree/usr/bin
install -D -m 644 -t tree/usr/share/applications "$here"/*.desktop
install -D -m 644 -t tree/usr/lib/systemd/user "$here/face-kiosk.service"
install -D -m 644 $program/_internal/kiosk/resources/icon.png tree/usr/share/pixmaps/face-kiosk.png
install -D -m 644 $program/_internal/licences/face-kiosk/LICENSE tree/usr/share/doc/face-kiosk/copyright
ln -s ../../../lib/face-kiosk/_internal/licences tree/usr/share/doc/face-kiosk
chmod -R u=rwX,go=rX tree

# The app holds copies of system libraries. The package uses the system's own, which get its security updates.
find $program/_internal -maxdepth 1 -type f -name 'lib*.so*' ! -name 'libpython*' -delete
find $program/_internal/licences/system -maxdepth 1 -type f ! -name 'libpython*' -delete
mkdir debian && touch debian/control # dpkg-shlibdeps expects to be in a source package
mapfile -t binaries < <(find $program -type f \( -name '*.so' -o -name '*.so.*' -o -name face-kiosk \))
libraries=$(dpkg-shlibdeps -O --warnings=0 --ignore-missing-info -l$program/_internal "${binaries[@]}")

cat >tree/DEBIAN/control <<CONTROL
Package: face-kiosk
Version: $version
Architecture: $architecture
Maintainer: Face Kiosk contributors
Section: misc
Priority: optional
Installed-Size: $(du -sk --apparent-size tree | cut -f1)
Depends: ${libraries#shlibs:Depends=}, fonts-noto-core
Recommends: ca-certificates, fonts-wqy-microhei
Description: offline face recognition for a time clock and a reception desk
 Enrolls a person from three gray samples and recognises them live. Keeps hours,
 exports them for payroll, signs visitors in and shows how face similarity works.
 Each account's data stays in its home folder when the package is removed.
CONTROL

# dpkg can read xz's filter for machine code, which makes the download smaller, but it cannot write it. A .deb is an
# ar archive of three files, so the largest is compressed here and put back.
[ "${2:-}" = --quick ] && level=(--lzma2=preset=0 --threads=0) || level=(--lzma2=preset=9 --threads=1)
dpkg-deb --root-owner-group -Znone --build tree plain.deb >/dev/null
ar x plain.deb
xz --x86 "${level[@]}" data.tar
ar rc packed.deb debian-binary control.tar data.tar.xz
mv packed.deb "$(dirname "$app")/face-kiosk_${version}_$architecture.deb"

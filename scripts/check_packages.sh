#!/usr/bin/env bash
# Builds the last commit as a wheel, a git install, an app and a .deb, and uses each away from the checkout.
# For Debian and Ubuntu, with the .venv that test.sh makes. Given a folder, it keeps its work there.
set -euo pipefail
. "$(dirname "$0")/install.sh"
# PyInstaller needs binutils and, with Debian's own Python, its shared library.
install_debian xvfb xauth xdotool binutils libpython3-dev gcc icu-devtools liblapack3 patchelf \
    dpkg-dev desktop-file-utils
[ -n "${FACE_KIOSK_OWN_DISPLAY:-}" ] || FACE_KIOSK_OWN_DISPLAY=1 exec xvfb-run -a -s "-screen 0 1280x800x24 -noreset" "$0" "$@"
checkout=$(cd "$(dirname "$0")/.." && pwd)
python=$checkout/.venv/bin/python
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$scratch"' EXIT
mkdir -p "${1:-$scratch}"
cd "${1:-$scratch}"
unset PYTHONPATH WAYLAND_DISPLAY QT_QPA_PLATFORM

fail() { echo "$*" >&2; exit 1; }

# install_into FOLDER REQUIREMENT
install_into() {
    "$python" -m venv "$1"
    "$1/bin/pip" install --quiet --no-compile --constraint source/constraints.txt "$2"
}

# check_window TITLE PROGRAM ARGUMENT...
check_window() {
    "${@:2}" &
    local pid=$! waited=0
    until xdotool search --onlyvisible --name "^$1" >/dev/null; do
        kill -0 $pid || fail "${*:2} ended without a window."
        ((++waited < 120)) || fail "${*:2} showed no window."
        sleep 1
    done
    sleep 3
    xdotool search --onlyvisible --name "^$1" >/dev/null || fail "${*:2} lost its window."
    # The app's failure message is a window too, but only the real one ends cleanly on this signal.
    kill $pid
    wait $pid || fail "${*:2} did not close cleanly."
}

# check NAME PROGRAM
check() {
    "$python" source/scripts/check_commands.py "$2"
    export FACE_KIOSK_DATA=$scratch/$1-data FACE_KIOSK_KEYS=$scratch/$1-keys
    check_window "Face Kiosk" "$2" --camera none
    "$2" passcode --passcode "package check"
    "$2" settings language de # so that the locked kiosk must find its translations
    check_window "Face Kiosk" "$2" --locked --camera source/resources/demo/s05
    check_window "Face Kiosk demo" "$2" demo
    ! grep -A40 Traceback "$FACE_KIOSK_DATA/kiosk.log" || fail "The window of the $1 logged an error."
    echo "The $1 enrolls, identifies and opens its window."
}

git clone --quiet "$checkout" source

"$python" -m pip wheel --quiet --no-deps --wheel-dir dist ./source
install_into from-wheel dist/*.whl
check wheel from-wheel/bin/face-kiosk

install_into from-git "git+file://$PWD/source"
check "git install" from-git/bin/face-kiosk

"$python" -m PyInstaller --log-level WARN source/build.spec
app=dist/face-kiosk
check app $app/face-kiosk
contents=$(find $app -path '*/licences' -prune -o -print; "$python" -m PyInstaller.utils.cliutils.archive_viewer -rb $app/face-kiosk)
! grep -E '[/ ](torch|matplotlib|sklearn|scipy|babel)$|Qt6?(Qml|Quick|Network|Sql|Designer)|libgtk|libreadline' <<<"$contents" ||
    fail "The app carries what it should leave out."
# This message appears only after psycopg has loaded and parsed the URL.
[[ $($app/face-kiosk sync join nonsense 2>&1) == *"not a PostgreSQL URL"* ]] || fail "The app cannot load psycopg."

source/scripts/linux/build_deb.sh $app --quick
apt-get install --simulate --quiet=2 ./dist/*.deb >/dev/null
dpkg-deb --extract dist/*.deb from-deb
megabytes=$(du --summarize --apparent-size --block-size=MB from-deb | cut -dM -f1)
((megabytes <= 375)) || fail "The .deb has grown to $megabytes MB unpacked; docs/packages.md has the sizes it had."
desktop-file-validate from-deb/usr/share/applications/*
check .deb from-deb/usr/bin/face-kiosk
du -sh --si --apparent-size dist/*

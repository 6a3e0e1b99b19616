#!/bin/sh
# Installs whatever is missing, then runs face-kiosk with the same arguments.
set -eu
home=$(cd "$(dirname "$0")" && pwd)
(cd "$home" && . scripts/install.sh && install_project) >&2
exec "$home/.venv/bin/face-kiosk" "$@"

#!/bin/sh
# Installs whatever is missing, then runs the tests. Arguments go to pytest.
set -eu
cd "$(dirname "$0")"
. scripts/install.sh
install_project "[dev,lab,sync]"
exec .venv/bin/python -m pytest -n 2 "$@"

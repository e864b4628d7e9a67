#!/usr/bin/env bash
# Makes target/venv, with the Python packages that the tests, the linters and the scripts use.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/need.sh python3:python3
python3 -c 'import ensurepip' 2>/dev/null || scripts/need.sh ensurepip:python3-venv
[[ -x target/venv/bin/pip ]] || python3 -m venv target/venv
target/venv/bin/pip install --quiet --disable-pip-version-check --requirement scripts/requirements.txt

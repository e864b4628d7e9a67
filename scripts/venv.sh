#!/usr/bin/env bash
# Makes target/venv, with the Python packages that the tests, the linters and the scripts use.
# With the argument `release` it makes target/release-venv, with those that build a release.
set -euo pipefail
cd "$(dirname "$0")/.."

venv=target/${1:+$1-}venv
scripts/need.sh python3:python3
python3 -c 'import ensurepip' 2>/dev/null || scripts/need.sh ensurepip:python3-venv
[[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check --requirement "scripts/${1:+$1-}requirements.txt"

#!/usr/bin/env bash
# Runs every test, those with the real XBoard, other engines, python-chess and Chromium too.
# On Debian and Ubuntu it first installs what they need.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/need.sh xboard:xboard Xvfb:xvfb xdotool:xdotool chromium:chromium chromedriver:chromium-driver parallel:parallel \
    fairy-stockfish:fairy-stockfish fairymax:fairymax sjaakii:sjaakii sjeng:sjeng stockfish:stockfish
scripts/venv.sh
cargo test --locked "$@" -- --include-ignored
target/venv/bin/pytest --quiet -p no:cacheprovider tests/python

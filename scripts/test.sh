#!/usr/bin/env bash
# Runs every test, those with the real XBoard, other engines, python-chess and Chromium too.
# On Debian and Ubuntu it first installs what they need.
set -euo pipefail
cd "$(dirname "$0")/.."

install() {
    scripts/need.sh xboard:xboard Xvfb:xvfb xdotool:xdotool parallel:parallel chromium:chromium \
        chromedriver:chromium-driver fairy-stockfish:fairy-stockfish fairymax:fairymax sjaakii:sjaakii sjeng:sjeng \
        stockfish:stockfish hoichess:hoichess
    scripts/venv.sh
}

# The build goes on meanwhile. It is the one in the background, since installing may ask for a password.
cargo test --locked --no-run --quiet "$@" &
install
wait $!
cargo test --locked "$@" -- --include-ignored
target/venv/bin/pytest --quiet -p no:cacheprovider tests/python

#!/usr/bin/env bash
# Runs every test, those with the real XBoard and other engines too. On Debian and Ubuntu it first installs what they need.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/need.sh xboard:xboard Xvfb:xvfb xdotool:xdotool parallel:parallel \
    fairy-stockfish:fairy-stockfish fairymax:fairymax sjaakii:sjaakii sjeng:sjeng stockfish:stockfish
cargo test --locked "$@" -- --include-ignored

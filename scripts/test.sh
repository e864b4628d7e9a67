#!/usr/bin/env bash
# Runs every test, those in the real XBoard too. On Debian and Ubuntu it first installs what they need.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/need.sh xboard:xboard Xvfb:xvfb xdotool:xdotool
cargo test --locked "$@" -- --include-ignored

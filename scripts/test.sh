#!/usr/bin/env bash
# Runs every test, those with the real XBoard, other engines, the Python package, python-chess and Chromium too.
# On Debian and Ubuntu it first installs what they need.
set -euo pipefail
cd "$(dirname "$0")/.."

install() {
    scripts/need.sh xboard:xboard Xvfb:xvfb xdotool:xdotool parallel:parallel chromium:chromium \
        chromedriver:chromium-driver fairy-stockfish:fairy-stockfish fairymax:fairymax sjaakii:sjaakii sjeng:sjeng \
        stockfish:stockfish hoichess:hoichess
    scripts/venv.sh
}

# The Python package shares the build of the library. maturin would set this, and build the library once more.
export PYO3_BUILD_EXTENSION_MODULE=1

# The build goes on meanwhile. It is the one in the background, since installing may ask for a password.
cargo build --locked --workspace --all-targets --quiet &
install
wait $!
cargo test --locked --workspace "$@" -- --include-ignored
cp "${CARGO_TARGET_DIR:-target}/debug/lib_slavina.so" python/slavina/_slavina.abi3.so
target/venv/bin/pytest --quiet -p no:cacheprovider tests/python

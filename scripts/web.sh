#!/usr/bin/env bash
# Builds the site into target/web, and serves it on localhost.
#
# Usage: scripts/web.sh [build]     With `build` it is not served. PORT may name another port than 8000.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ $* != "" && $* != build ]]; then
    echo "Usage: scripts/web.sh [build]" >&2
    exit 2
fi

# shellcheck source=scripts/wasm-target.sh
source scripts/wasm-target.sh
scripts/need.sh node:nodejs

# The site is built with the same versions of the dependencies as the program.
[[ web/Cargo.lock -nt Cargo.lock ]] || cp Cargo.lock web/
built=$PWD/target/wasm
module=$built/$wasm_target/release/slavina_web.wasm
(
    cd web
    # Flags from outside would replace those of .cargo/config.toml.
    unset RUSTFLAGS CARGO_ENCODED_RUSTFLAGS
    cargo build --package slavina-web --release --target $wasm_target --target-dir "$built"
    cargo run --package bindgen --target-dir "$built" -- "$module" "$built/bound"
)
node web/assemble.mjs "$built/bound" target/web
echo "The site is in target/web." >&2

if [[ $* != build ]]; then
    scripts/need.sh python3:python3
    echo "Open http://localhost:${PORT:-8000}/ in a browser. Ctrl-C ends the server." >&2
    exec python3 -m http.server --bind 127.0.0.1 --directory target/web "${PORT:-8000}"
fi

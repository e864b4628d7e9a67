#!/usr/bin/env bash
# Builds the library for WebAssembly, and has it search, prove and check in Node.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
has_target() { [[ -d $(rustc --print target-libdir --target $target) ]]; }

scripts/need.sh node:nodejs
if ! has_target && ! rustup target add $target; then
    # Where rustup cannot download, conda-forge has a compiler with that target.
    toolchain=$PWD/target/wasm-toolchain
    [[ -x $toolchain/bin/rustc ]] || micromamba create --yes --quiet --prefix "$toolchain" -c conda-forge rust rust-std-$target
    export RUSTC=$toolchain/bin/rustc
fi

# It is built with the same versions of the dependencies as the program.
cp Cargo.lock tests/wasm/
crate=(--manifest-path tests/wasm/Cargo.toml --target-dir target/wasm)
cargo rustc "${crate[@]}" --bin core --target $target -- -D warnings -C link-arg=-zstack-size=$((16 << 20))
cargo run "${crate[@]}" --bin bind -- target/wasm/$target/debug/core.wasm target/wasm/node
node target/wasm/node/core.js

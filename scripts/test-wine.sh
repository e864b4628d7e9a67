#!/usr/bin/env bash
# Builds slavina.exe, and runs scripts/smoke.sh on it under Wine. On Debian it installs Wine and the cross compiler.
set -euo pipefail
cd "$(dirname "$0")/.."

target=x86_64-pc-windows-gnu
scripts/need.sh wine:wine x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64
rustup target add $target
cargo build --release --locked --target $target

scratch=$(mktemp -d)
trap 'wineserver --wait; rm -rf "$scratch"' EXIT
export WINEPREFIX=$scratch/prefix WINEDEBUG=-all
cp "${CARGO_TARGET_DIR:-target}/$target/release/slavina.exe" "$scratch"

# Rust's library gets its random numbers from a DLL that Windows 10 has and Wine 8 lacks.
x86_64-w64-mingw32-gcc -shared -x c - -o "$scratch/bcryptprimitives.dll" <<'END'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
END
scripts/smoke.sh wine "$scratch/slavina.exe"

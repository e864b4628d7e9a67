#!/usr/bin/env bash
# Fuzzes the readers, one after the other. It needs cargo-fuzz and a C++ compiler. The corpus grows in target/fuzz/, and
# a finding lands there too: once it is mended, move it to tests/fuzz/inputs/, where a test replays it.
#
#     scripts/fuzz.sh [SECONDS [READER...]]     # 600 seconds for each of the eight
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=${1:-600}
readers=("${@:2}")
((${#readers[@]})) || readers=(fen layout record xboard uci proof store checkpoint)

for reader in "${readers[@]}"; do
    corpus=target/fuzz/$reader
    mkdir -p "$corpus"
    cp tests/fuzz/inputs/"$reader"-* "$corpus"
    [[ $reader != record ]] || cp tests/cases/*.pgn tests/cases/*-forzoni.txt "$corpus"
    # The readers have no unsafe code, so a sanitizer would only slow them down.
    READER=$reader cargo fuzz run --fuzz-dir tests/fuzz --target-dir target/fuzz/build --sanitizer none \
        --codegen-units 16 readers "$corpus" -- \
        -max_total_time="$seconds" -max_len=2000 -timeout=20 -artifact_prefix="target/fuzz/$reader-"
done

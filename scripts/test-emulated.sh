#!/usr/bin/env bash
# Builds the release's programs for Linux, and runs each under qemu-user: on Arm, and on an x86-64 without AVX2. Each must
# pass scripts/smoke.sh, and search the pinned nodes of `bench`. On Debian it installs qemu and the libraries of Arm.
#
#     scripts/test-emulated.sh [aarch64 | x86_64]
#
# LIBRARIES names the root of other system libraries to run with, such as an old glibc.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/need.sh qemu-aarch64:qemu-user
for kind in ${1:-aarch64 x86_64}; do
    scripts/release.sh "$kind-unknown-linux-gnu" program
    if [[ $kind == aarch64 ]]; then
        root=${LIBRARIES:-/usr/aarch64-linux-gnu}
        scripts/need.sh "$root/lib/ld-linux-aarch64.so.1:libc6-arm64-cross"
        qemu=(qemu-aarch64 -cpu cortex-a72 -L "$root")
    else
        # This model has SSE2 and SSE3, and nothing later.
        qemu=(qemu-x86_64 -cpu qemu64 -L "${LIBRARIES:-/}")
    fi
    scripts/smoke.sh --bench "${qemu[@]}" "$PWD/target/dist/slavina-linux-$kind/slavina"
done

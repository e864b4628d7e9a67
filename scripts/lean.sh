#!/usr/bin/env bash
# Builds lean/, which checks its proofs, and then runs its program with these arguments, if there are any.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

if ! command -v lake >/dev/null; then
    toolchain=$root/target/lean-toolchain
    if [[ ! -x $toolchain/bin/lake ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "Lean is needed. Install elan, which fetches it: https://github.com/leanprover/elan" >&2
            exit 2
        fi
        version=$(sed 's/.*:v//' "$root/lean/lean-toolchain")
        echo "Installing Lean $version into $toolchain" >&2
        micromamba create --yes --quiet --prefix "$toolchain" -c conda-forge "lean4=$version" >&2
    fi
    export PATH=$toolchain/bin:$PATH
fi

# elan reads the version from the folder that it is called in.
(cd "$root/lean" && lake --quiet build) >&2 </dev/null
(($# == 0)) || exec "$root/lean/.lake/build/bin/giveaway" "$@"

#!/usr/bin/env bash
# Installs the last commit as a user would, from a git URL and from the packaged crate, and tries each binary alone in
# an empty folder. It takes two release builds.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}

git clone --quiet . "$scratch/clone"
cargo install --locked --git "file://$scratch/clone" --root "$scratch/git" slavina
(cd "$scratch/clone" && cargo package --locked --no-verify --quiet --target-dir "$scratch")
tar -xzf "$scratch"/package/slavina-*.crate -C "$scratch"
cargo install --locked --path "$scratch"/slavina-* --root "$scratch/crate"
rm -rf "$scratch"/clone "$scratch"/slavina-*

for source in git crate; do
    scripts/smoke.sh "$scratch/$source/bin/slavina"
done

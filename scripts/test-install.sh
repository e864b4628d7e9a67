#!/usr/bin/env bash
# Installs the last commit as a user would, with Cargo from a git URL and from the packaged crate, and with pip from the
# URL. It tries each binary alone in an empty folder, and the Python package. That takes four release builds.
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
python3 -m venv "$scratch/pip"
"$scratch/pip/bin/pip" install "git+file://$scratch/clone"
rm -rf "$scratch"/clone "$scratch"/slavina-*

for source in git crate pip; do
    scripts/smoke.sh "$scratch/$source/bin/slavina"
done
"$scratch/pip/bin/python" scripts/smoke.py

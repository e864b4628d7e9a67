#!/usr/bin/env bash
# Checks in Lean that White wins with 1. a3, and loses with every other first move. See docs/theorem.md.
#
# Usage: scripts/theorem.sh [PROGRAM]     # the slavina that exports the strategies; by default it is built
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

slavina=(cargo run --release --locked --manifest-path "$root/Cargo.toml" --quiet --)
(($# == 0)) || slavina=("$1")
if ! command -v -- "${slavina[0]}" >/dev/null; then
    echo "There is no program ${slavina[0]}. Usage: $0 [PATH OF SLAVINA]" >&2
    exit 2
fi
"$root/scripts/lean.sh"

strategies=$(mktemp)
trap 'rm -f "$strategies"' EXIT
echo "Exporting the strategies with ${slavina[*]:0:3}" >&2
# The checker lists the first moves by its own rules, so one that is missing here would be refused.
"${slavina[@]}" turns | while read -r move _; do
    "${slavina[@]}" verify "$root/proofs" --export --moves "$move" </dev/null
done >"$strategies"

echo "Checking $(wc -l <"$strategies") turns against every reply, which takes a few minutes" >&2
"$root/scripts/lean.sh" solution "$strategies"

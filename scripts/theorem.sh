#!/usr/bin/env bash
# Checks in Lean that White wins with 1. a3, and loses with every other first move. See docs/theorem.md.
#
# Usage: scripts/theorem.sh [PROGRAM]     # the slavina that exports the strategies; by default it is built
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

"$root/scripts/lean.sh"
if (($# > 0)); then
    slavina=("$1")
else
    slavina=(cargo run --release --locked --quiet --manifest-path "$root/Cargo.toml" --)
fi

strategies=$(mktemp)
trap 'rm -f "$strategies"' EXIT
echo "Exporting the strategies" >&2
# The checker lists the first moves by its own rules, so one that is missing here would be refused.
"${slavina[@]}" turns | while read -r move _; do
    "${slavina[@]}" verify "$root/proofs" --export --moves "$move" </dev/null
done >"$strategies"

echo "Checking $(wc -l <"$strategies") turns against every reply, which takes a few minutes" >&2
"$root/scripts/lean.sh" solution "$strategies"

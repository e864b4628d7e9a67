#!/usr/bin/env bash
# Tries a built program from an empty folder: both protocols in every variant, the book, a proof and a match.
#
#     scripts/smoke.sh [--bench] [RUNNER...] PROGRAM     # the full path; RUNNER may be wine or qemu
#
# With --bench it must also search the nodes that the tests have pinned, in every variant.
set -euo pipefail

pinned=
if [[ $1 == --bench ]]; then
    pinned=$(sed -n '/fn bench_searches/,/] {/s/.*("\(.*\)", "\([0-9]*\)"),.*/\1 \2/p' "$(dirname "$0")/../tests/cli/main.rs")
    [[ -n $pinned ]] || { echo "tests/cli/main.rs has no pinned nodes" >&2 && exit 1; }
    shift
fi
slavina=("$@")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# Arguments: the pattern that the output must have, the input, and the program's arguments.
expect() {
    local output
    output=$(printf '%b' "$2" | "${slavina[@]}" "${@:3}")
    grep -Eq "$1" <<<"$output" || { echo "no $1 in: $output" >&2 && exit 1; }
}

for variant in progressive-giveaway guschess chess antichess giveaway suicide progressive-italian progressive-scottish; do
    expect '^move [a-h][78]' "xboard\nprotover 2\nnew\nvariant $variant\nsd 2\nusermove e2e4\n"
    expect '^bestmove [a-h][12]' "uci\nsetoption name UCI_Variant value $variant\nposition startpos\ngo nodes 9999\n"
done
expect '"result":"win".*"best":"d7d5,d5d4"' '' solve --moves c3 --nodes 1 --json
expect '"result":"win"' '' solve --moves e4 --no-book --proof e4.proof --json
expect '"valid":true' '' verify e4.proof --json
# A program under qemu cannot start another that is emulated, unless it names the emulator.
engines=()
[[ $1 == qemu-* ]] && engines=(--first "cmd=${*@Q}" --second "cmd=${*@Q}")
expect '^Games +2' '' match --nodes 9999 --games 2 --pgn games.pgn ${engines[@]+"${engines[@]}"}
while read -r variant nodes; do
    [[ -z $variant ]] || expect "^$nodes nodes" '' bench --variant "$variant"
done <<<"$pinned"
echo "ok: $*"

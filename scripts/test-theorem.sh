#!/usr/bin/env bash
# Builds the proofs in lean/, and tries their checker on small strategies, on spoilt ones and on the perft figures.
#
# Usage: scripts/test-theorem.sh [PROGRAM]     # by default the slavina that `cargo build` makes
set -euo pipefail
slavina=${1:+$(realpath "$1")}
cd "$(dirname "$0")/.."
slavina=${slavina:-${CARGO_TARGET_DIR:-target}/debug/slavina}
giveaway=lean/.lake/build/bin/giveaway

fail() {
    echo "$0: $*" >&2
    exit 1
}

# expect STATUS TEXT ARGUMENT...: the checker must end with that status, and print that text.
expect() {
    local status=0 output
    output=$("$giveaway" "${@:3}" 2>&1) || status=$?
    [[ $status == "$1" && $output == *"$2"* ]] ||
        fail "giveaway ${*:3} must end with $1 and say '$2', but ends with $status and says: $output"
}

test_perft() {
    local fen turns sequences placements
    grep ' ; progressive-giveaway ; ' tests/cases/perft-progressive.txt | sed 's/ ; /;/g' |
        while IFS=';' read -r fen _ turns sequences placements _; do
            [[ $("$giveaway" perft "$turns" "$fen") == "$sequences sequences, $placements placements" ]] ||
                fail "perft $turns is wrong at $fen"
        done
}

test_wins() {
    "$slavina" verify proofs/b3.proof --export | expect 0 "Proven: Black wins" check black - b2b3
    "$slavina" verify proofs --export --moves "a2a3 e7e5,f8a3" |
        expect 0 "Proven: White wins" check white - a2a3 e7e5,f8a3
    expect 0 "Proven: Black wins from $after_e4" check black - e2e4 <<<"$e4"
    expect 1 "there is no turn for $after_e4" check black - e2e4 </dev/null
    expect 1 "there is no turn for" check white - e2e4 <<<"$e4"
    expect 1 "there is no turn for" solution - <<<"$e4"
}

test_missing_turns() {
    local line
    while read -r line; do
        grep -vF "$line" <<<"$e4" | expect 1 "there is no turn for ${line% ; *}" check black - e2e4
    done <<<"$e4"
}

# refuses_reply TURN TEXT: with that reply to 1. e4 in the place of the right one.
refuses_reply() {
    sed "1s/;.*/; $1/" <<<"$e4" | expect 1 "$2" check black - e2e4
}

test_changed_turns() {
    refuses_reply h7h6,h6h5 "last turn was h7h6,h6h5 at $after_e4"
    refuses_reply a7a6,a8a5 "at $after_e4, a8a5 is not legal"
    refuses_reply d7d5,a7a6 "at $after_e4, a7a6 is not legal"
    refuses_reply a7a6 "at $after_e4, the series is not finished"
    refuses_reply a7a6,b7b6,f1a6 "at $after_e4, f1a6 comes after the end of the series"
}

test_ends() {
    local knights=(g8f6 g1f3) moves=() series move side
    for series in {1..10}; do
        side=$((series % 2))
        for ((move = 0; move < series; move++)); do
            moves+=("${knights[side]}")
            knights[side]=${knights[side]:2}${knights[side]:0:2}
        done
    done
    expect 1 "there is no turn for" check black /dev/null "${moves[@]:0:45}"
    expect 1 "the game ends without a win for White" check white /dev/null "${moves[@]}"
    expect 1 "the game ends without a win for Black" check black /dev/null "${moves[@]}"
}

test_bad_input() {
    refuses_reply a7a9 'line 1: "a7a9" is not a move'
    expect 1 "line 2: a FEN has six fields" solution - <<<$'\n8/8 w ; a2a3'
    expect 1 "e2e5 is not legal" check black /dev/null e2e5
    expect 1 "the moves stop inside series 2" check black /dev/null e2e4 a7a6
    expect 2 "no-such-file" solution no-such-file
    expect 2 "proofs is a folder" solution proofs
    expect 2 "Usage" check green /dev/null
}

# The theorem's axioms would not show that the compiled code differs from its definition.
if grep -nwE 'unsafe|implemented_by|extern|csimp|native_decide' lean/*.lean; then
    fail "the program must run the very code that is proven"
fi
scripts/lean.sh
e4=$("$slavina" verify proofs/e4.proof --export)
after_e4=${e4%% ; *}

test_perft &
test_wins
test_missing_turns
test_changed_turns
test_ends
test_bad_input
wait $!
echo "The Lean checker passes its tests."

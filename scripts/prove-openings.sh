#!/usr/bin/env bash
# Tries to prove a win after every first move, and after every reply to those that stay open. It skips what is proven,
# so it can be killed and run again. It needs GNU parallel, and `slavina` on the path or in SLAVINA.
#
#     scripts/prove-openings.sh [FOLDER [NODES]]     # proofs, and 300000000 nodes for each position
set -euo pipefail

folder=${1:-proofs}
nodes=${2:-300000000}
SLAVINA=${SLAVINA:-slavina}

# Arguments: the folder, the moves so far, the nodes, and one more turn.
prove() {
    local proof="$1/${4// /-}.proof"
    [[ -e $proof ]] || "$SLAVINA" solve --moves "$2 $4" --proof "$proof" --nodes "$3" --threads 1 --no-book >/dev/null
    [[ -e $proof ]] || echo "$4"
}
export -f prove
export SLAVINA

# Arguments: the folder and the moves so far. Prints the turns that stay open.
prove_each_turn() {
    mkdir -p "$1"
    "$SLAVINA" turns --moves "$2" | sed 's/^[^ ]* *//' | parallel --keep-order --quote prove "$1" "$2" "$nodes"
}

open=$(prove_each_turn "$folder" "")
for first in $open; do
    prove_each_turn "$folder/$first" "$first" | sed "s/^/open: $first /"
done

#!/usr/bin/env bash
# Plays the engine against itself in the real XBoard, on a display of its own, and reports how the games ended.
# The exit status is 1 unless every game was played to its end on the board.
#
# Usage: scripts/xboard-match.sh [GAMES [CLOCK [XBOARD ARGS...]]]
#   GAMES    the number of games (default 100)
#   CLOCK    each side's time for a game, as MIN:SEC (default 0:05)
#   VARIANT  in the environment: the game (default progressive-giveaway)
#   AREAS    in the environment: the layout of Guschess (default classic)
#   SLAVINA  in the environment: the engine (default: a release build, made now)
#   PGN      in the environment: where to save the games (default target/xboard-match.pgn)
set -euo pipefail

games=${1:-100}
clock=${2:-0:05}
shift $(($# < 2 ? $# : 2))
if [[ ! $games =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 [GAMES [CLOCK [XBOARD ARGS...]]]" >&2
    exit 2
fi
if ! command -v Xvfb >/dev/null; then
    echo "Xvfb is not installed (Debian: sudo apt-get install xboard xvfb)" >&2
    exit 2
fi

root=$(cd "$(dirname "$0")/.." && pwd)
if [[ -z ${SLAVINA:-} ]]; then
    cargo build --release --manifest-path "$root/Cargo.toml"
    SLAVINA=${CARGO_TARGET_DIR:-$root/target}/release/slavina
fi
pgn=${PGN:-$root/target/xboard-match.pgn}
mkdir -p "$(dirname "$pgn")"
: >"$pgn"

# A home of its own keeps the user's XBoard settings out of the result.
home=$(mktemp -d)
mkfifo "$home/display"
Xvfb -displayfd 3 -screen 0 1024x768x24 -nolisten tcp 3>"$home/display" 2>"$home/xvfb.log" &
xvfb=$!
trap 'kill "$xvfb" 2>/dev/null; rm -rf "$home"' EXIT
if ! read -r display <"$home/display"; then
    cat "$home/xvfb.log" >&2
    exit 2
fi

echo "Playing $games games at $clock a side, saved in $pgn" >&2
# Animation is off because XBoard charges it to the clocks, which would use up five seconds by about series 15.
HOME=$home DISPLAY=:$display "$SLAVINA" gui --watch --threads 1 --clock "$clock" \
    --variant "${VARIANT:-progressive-giveaway}" ${AREAS:+--areas "$AREAS"} -- \
    -matchGames "$games" -saveGameFile "$pgn" -autoCallFlag true -popupExitMessage false \
    -animateMoving false -soundProgram "" "$@" >&2

# XBoard ends each game with a line such as: {White has no men left} 1-0
awk -v games="$games" '
    /^\{.*\} (1-0|0-1|1\/2-1\/2|\*)$/ {
        played++
        endings[$0]++
        if (/ on time|flag/) on_time++
        else if (!/has no men left|has no move|Ten series| mates|Stalemate|Draw by |Draw claim/) forfeits++
    }
    END {
        for (ending in endings) printf "%5d  %s\n", endings[ending], ending | "sort -rn"
        close("sort -rn")
        printf "%d of %d games played, %d lost on time, %d forfeited or adjudicated\n", played, games, on_time, forfeits
        exit played != games || on_time || forfeits
    }
' "$pgn"

#!/usr/bin/env bash
# Installs the Debian packages whose programs are missing.
#
# Usage: scripts/need.sh PROGRAM:PACKAGE...
set -euo pipefail

missing=()
for pair in "$@"; do
    PATH=$PATH:/usr/games command -v "${pair%%:*}" >/dev/null || missing+=("${pair#*:}")
done
if ((${#missing[@]} == 0)); then
    exit 0
fi
if ! command -v apt-get >/dev/null; then
    echo "Please install these first: ${missing[*]}" >&2
    exit 1
fi

as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
echo "Installing ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -y -qq "${missing[@]}"

#!/usr/bin/env bash
# Builds the release's slavina.exe, and runs it under Wine: scripts/smoke.sh, and a match with an opponent that crashes.
# On Debian it installs Wine and the cross compiler.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/need.sh wine:wine
scripts/release.sh x86_64-pc-windows-gnu program

scratch=$(mktemp -d)
trap 'wineserver --wait; rm -rf "$scratch"' EXIT
# Without the debugger, a crash ends the process and opens no dialog.
export WINEPREFIX=$scratch/prefix WINEDEBUG=-all WINEDLLOVERRIDES="winedbg.exe,mscoree,mshtml="
cp target/dist/slavina-windows-x86_64/slavina.exe "$scratch"

# Rust's library gets its random numbers from a DLL that Windows 10 has and Wine 8 lacks.
x86_64-w64-mingw32-gcc -shared -x c - -o "$scratch/bcryptprimitives.dll" <<'END'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
END
scripts/smoke.sh wine "$scratch/slavina.exe"

x86_64-w64-mingw32-gcc -x c - -o "$scratch/crashing.exe" <<'END'
#include <stdio.h>
#include <string.h>
int main(void) {
    for (char line[4096]; fgets(line, sizeof line, stdin); fflush(stdout)) {
        if (!strncmp(line, "uci\n", 4)) puts("uciok");
        if (!strncmp(line, "isready", 7)) puts("readyok");
        if (!strncmp(line, "go", 2)) *(volatile int *)0 = 0;
    }
}
END
cd "$scratch"
result=$(timeout 300 wine slavina.exe match --variant chess --second cmd=./crashing.exe protocol=uci --nodes 999 --games 4 --json)
grep -q '"crashes":4' <<<"$result" || { echo "not four crashes in: $result" >&2 && exit 1; }
echo "ok: a match goes on after its opponent has crashed"

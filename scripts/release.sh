#!/usr/bin/env bash
# Builds what a release has for one system, into target/dist: the program, an archive of it, and the Python wheel.
#
#     scripts/release.sh TARGET [program]     # with `program`, no archive and no wheel
#
# The programs for Linux and Windows are built on Linux, and that for macOS on macOS. On Debian it installs the cross
# compiler for Windows. PROFILE=quick builds in a fraction of the time, to try the packaging.
set -euo pipefail
cd "$(dirname "$0")/.."

target=$1
profile=${PROFILE:-release}
# The oldest that Rust supports, of 2012. Zig links against it on any newer system.
glibc=2.17
build=(cargo build --target "$target")
wheel_flags="--target $target --profile ${PROFILE:-python}"
program=slavina

case $target in
x86_64-unknown-linux-gnu | aarch64-unknown-linux-gnu)
    name=linux-${target%%-*}
    build=(cargo-zigbuild build --target "$target.$glibc")
    wheel_flags+=" --zig --compatibility manylinux_${glibc/./_}"
    ;;
x86_64-pc-windows-gnu)
    name=windows-x86_64
    program=slavina.exe
    scripts/need.sh x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64
    ;;
aarch64-apple-darwin) name=macos-arm64 ;;
*) echo "a release has no $target" >&2 && exit 2 ;;
esac

rustup target add "$target"
scripts/venv.sh release
PATH=$PWD/target/release-venv/bin:$PATH

folder=target/dist/slavina-$name
"${build[@]}" --locked --profile "$profile" --bin slavina
rm -rf "$folder"
mkdir -p "$folder"
cp -r "${CARGO_TARGET_DIR:-target}/$target/$profile/$program" README.md CHANGELOG.md LICENSE-* docs "$folder"
[[ ${2:-} == program ]] && exit

if [[ $program == *.exe ]]; then
    (cd target/dist && python -m zipfile --create "slavina-$name.zip" "slavina-$name")
else
    tar -czf "$folder.tar.gz" -C target/dist "slavina-$name"
fi
pip wheel . --verbose --no-deps --no-build-isolation --wheel-dir target/dist \
    --config-settings "program=$folder/$program" --config-settings "maturin.build-args=$wheel_flags"

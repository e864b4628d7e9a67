# shellcheck shell=bash
# To be sourced at the top of the repository. Afterwards cargo can build for $wasm_target.

wasm_target=wasm32-unknown-unknown
if [[ ! -d $(rustc --print target-libdir --target $wasm_target) ]] && ! rustup target add $wasm_target; then
    # Where rustup cannot download, conda-forge has a compiler with that target.
    toolchain=$PWD/target/wasm-toolchain
    [[ -x $toolchain/bin/rustc ]] ||
        micromamba create --yes --quiet --prefix "$toolchain" -c conda-forge rust rust-std-$wasm_target
    export PATH=$toolchain/bin:$PATH
fi

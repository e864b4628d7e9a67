//! Choosing the processor's instructions at run time.

/// Compiles a function, and all that is inlined into it, for AVX-512, AVX2 and NEON too. The first two come with
/// the instructions that count and find the squares of a set. The processor's best is chosen at the first call.
///
/// Code that is `large` and has few vectors gets only the version for AVX2, which keeps the build short.
#[cfg(not(target_family = "wasm"))]
macro_rules! vectorised {
    (large $function:item) => {
        #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
        $function
    };
    ($function:item) => {
        #[multiversion::multiversion(targets(
            "x86_64+avx512f+avx512bw+avx512vl+avx2+bmi1+bmi2+popcnt",
            "x86_64+avx2+bmi1+bmi2+popcnt",
            "aarch64+neon",
        ))]
        $function
    };
}

/// WebAssembly has one set of instructions. A single copy of each such function keeps the site's download small.
#[cfg(target_family = "wasm")]
macro_rules! vectorised {
    (large $function:item) => {
        #[inline(never)]
        $function
    };
    ($function:item) => {
        #[inline(never)]
        $function
    };
}

pub(crate) use vectorised;

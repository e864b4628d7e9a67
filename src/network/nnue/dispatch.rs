//! Choosing the vector instructions at run time.

/// Compiles a function, and all that is inlined into it, for AVX-512, AVX2 and NEON too. The processor's best is
/// chosen when it is first called.
macro_rules! vectorised {
    ($function:item) => {
        #[multiversion::multiversion(targets(
            "x86_64+avx512f+avx512bw+avx512vl+avx2+bmi1+bmi2+popcnt",
            "x86_64+avx2+bmi1+bmi2+popcnt",
            "aarch64+neon",
        ))]
        $function
    };
}
pub(crate) use vectorised;

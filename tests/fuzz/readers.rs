//! Fuzzes the reader that the variable `READER` names.

#![no_main]

use std::sync::LazyLock;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER names a reader"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| slavina::fuzzing::feed(&READER, bytes));

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pathstar_fuzz::map(bytes));

//! A WFDB header, its samples and its annotations, with a form feed between them.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let parts = bytes.splitn(3, |&byte| byte == 0x0c);
    let files: Vec<_> = ["case.hea", "case.dat", "case.atr"].into_iter().zip(parts).collect();
    bedside_fuzz_networks::files(&files);
});

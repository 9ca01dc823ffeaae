//! NumPy's .npy and .npz.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    bedside_fuzz_networks::files(&[("case.npy", bytes)]);
});

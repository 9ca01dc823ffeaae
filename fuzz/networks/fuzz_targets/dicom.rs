//! DICOM's images and waveforms, with every compression.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    bedside_fuzz_networks::files(&[("case.dcm", bytes)]);
});

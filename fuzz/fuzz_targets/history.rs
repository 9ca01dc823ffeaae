//! A history of visits, or a list of codes, in any of their layouts.
#![no_main]

use bedside::exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    exercise::history_file(bytes);
});

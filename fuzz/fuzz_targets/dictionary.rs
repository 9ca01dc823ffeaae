//! A data dictionary, in any of its layouts.
#![no_main]

use bedside::exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    exercise::dictionary_file(bytes);
});

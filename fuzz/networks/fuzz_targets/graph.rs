//! A graph as a hand-over page stores it.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(graph) = postcard::from_bytes(bytes) {
        bedside_fuzz_networks::graph(&graph);
    }
});

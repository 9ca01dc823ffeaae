//! Keras networks on signals and images. Seed it with `.h5` files, whose descriptions are plain text.
#![no_main]

use bedside::exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(graph) = exercise::keras_network(bytes) {
        bedside_fuzz_networks::graph(&graph);
    }
});

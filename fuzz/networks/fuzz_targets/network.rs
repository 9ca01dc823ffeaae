//! ONNX networks. If `GRAPHS` names a folder, each graph is stored there, to seed that target.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = bedside_onnx::Source::parse(bytes) else { return };
    let shape =
        |input: &bedside_onnx::Input| input.shape.iter().map(|it| it.unwrap_or(16)).collect();
    let shapes: Vec<_> = source.inputs().iter().map(shape).collect();
    let Ok(graph) = source.lower(&[("", bytes)], &shapes) else { return };
    bedside_fuzz_networks::graph(&graph);
    if let Ok(folder) = std::env::var("GRAPHS") {
        let stored = postcard::to_allocvec(&graph).unwrap();
        std::fs::write(format!("{folder}/{}", stored.len()), stored).unwrap();
    }
});

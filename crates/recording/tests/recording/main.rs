//! The fixtures come from tests/reference/networks: recordings.py and preparing.py.

mod damage;
mod preparing;
mod readers;
mod signals;
mod tables;
mod usual;

use std::path::PathBuf;

use bedside_recording::{Failure, Named, read};

type Files = Vec<(String, Vec<u8>)>;

fn fixture(path: &str) -> Vec<u8> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/networks");
    std::fs::read(folder.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn files(names: &[&str]) -> Files {
    names.iter().map(|&name| (name.into(), fixture(&format!("recordings/{name}")))).collect()
}

fn open(files: &Files) -> Result<Vec<Named>, Failure> {
    read(&files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect::<Vec<_>>())
}

/// The largest difference, beyond what storing a number in 32 bits explains.
fn distance(found: &[f32], expected: &[f32]) -> f32 {
    let apart = |(a, b): (&f32, &f32)| match (a.is_nan(), b.is_nan()) {
        (true, true) => 0.0,
        (false, false) => (a - b).abs() - 2.0 * f32::EPSILON * b.abs(),
        _ => f32::INFINITY,
    };
    let start = if found.len() == expected.len() { 0.0 } else { f32::INFINITY };
    found.iter().zip(expected).map(apart).fold(start, f32::max)
}

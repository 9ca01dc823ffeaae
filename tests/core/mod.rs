//! Native tests of the core. They are compiled inside the crate, since they reach its kernels.

mod definition;
mod group_checks;
mod lime;
mod mutation;
mod plot;
mod prediction;
mod random_models;
mod random_trees;
mod risk_scale;
mod sampling;
mod stored;
mod treeshap;
mod workspace;

use std::path::PathBuf;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

fn repository_file(path: &str) -> Vec<u8> {
    std::fs::read(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn case_file(path: &str) -> Vec<u8> {
    repository_file(&format!("tests/reference/cases/{path}"))
}

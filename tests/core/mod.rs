//! Native tests of the core. They are compiled inside the crate, since they reach its kernels.

mod definition;
mod group_checks;
mod history_views;
mod lime;
mod mixed_trees;
mod mutation;
mod network;
mod plot;
mod prediction;
mod random_models;
mod random_trees;
mod risk_scale;
mod sampling;
mod shaded;
mod stored;
mod treeshap;
mod variants;
mod views;
mod workspace;

use std::cell::OnceCell;
use std::path::PathBuf;

use proptest::test_runner::{Config, RngSeed};

use crate::explain::Target;
use crate::explain::rules::Decision;
use crate::stats::{Population, mean};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// A few random forests, each with a cohort, a patient and a threshold that divides the cohort.
pub fn for_each_decision(check: impl Fn(Decision)) {
    for seed in 0..4 {
        let mut draw = random_trees::Draw::new(seed, 8, 6);
        let (model, rows) = (draw.forest(8, 1, 4, 0.95).model(), draw.rows(60));
        let target = Target::new(&model, 0).unwrap();
        let columns = vec![OnceCell::new(); rows.ncols()];
        let cohort = Population { rows: rows.view(), columns: &columns };
        let threshold = mean(target.predict(rows.view()));
        check(Decision { target, row: rows.row(0), cohort, threshold, seed });
    }
}

fn repository_file(path: &str) -> Vec<u8> {
    std::fs::read(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn case_file(path: &str) -> Vec<u8> {
    repository_file(&format!("tests/reference/cases/{path}"))
}

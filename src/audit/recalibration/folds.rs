//! Folds for cross-validation, with events spread evenly and each patient's rows kept together.

use std::collections::HashMap;

use rand::seq::SliceRandom;

use crate::records::Checked;
use crate::stats::seeded;

/// Up to `count` folds of `rows`, each ascending and none empty.
pub fn dealt(
    cohort: &Checked,
    rows: &[usize],
    had_event: &dyn Fn(usize) -> bool,
    count: usize,
    seed: u64,
) -> Vec<Vec<usize>> {
    let mut places = HashMap::new();
    let mut patients: Vec<Vec<usize>> = Vec::new();
    for &row in rows {
        let place = *places.entry(cohort.id(row).ok_or(row)).or_insert(patients.len());
        if place == patients.len() {
            patients.push(Vec::new());
        }
        patients[place].push(row);
    }
    let mut order: Vec<_> = (0..patients.len()).collect();
    order.shuffle(&mut seeded(seed));
    let (with, without): (Vec<usize>, Vec<usize>) =
        order.into_iter().partition(|&patient| patients[patient].iter().any(|&row| had_event(row)));
    let mut folds = vec![Vec::new(); count.min(patients.len())];
    for (turn, patient) in with.into_iter().chain(without).enumerate() {
        folds[turn % count].extend_from_slice(&patients[patient]);
    }
    for fold in &mut folds {
        fold.sort_unstable();
    }
    folds
}

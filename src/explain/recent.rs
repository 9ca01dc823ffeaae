//! The last patients' Shapley values, finished or part done, so that every method shares them.

use std::rc::Rc;

use ndarray::{ArrayView1, ArrayView2};

use super::agnostic::{Draft, Plan};
use super::{Attribution, ShapOptions};
use crate::format::digest;
use crate::kept::{Kept, Key, MOST_NUMBERS};

/// A moving slider leaves many drafts, and each is far larger than a result. So only four fit.
const DRAFT_SIZE: usize = MOST_NUMBERS / 5;

/// For one model.
#[derive(Default)]
pub struct Recent {
    finished: Kept,
    drafts: Kept,
}

impl Recent {
    /// All that a patient's values depend on, but for the model. The effort counts only through the
    /// `plan`, since two efforts often have the same one.
    pub fn key(
        row: ArrayView1<f64>,
        background: ArrayView2<f64>,
        ShapOptions { scale, seed, output, effort: _ }: ShapOptions,
        plan: Option<Plan>,
    ) -> Key {
        let mut bytes = format!("{scale:?} {seed} {output:?} {plan:?};").into_bytes();
        for value in row.iter().chain(background) {
            bytes.extend(value.to_le_bytes());
        }
        Key::new("patient").text(&digest(&bytes))
    }

    pub fn finished(&self, key: &Key) -> Option<Rc<Attribution>> {
        self.finished.get(key)
    }

    /// The work so far, which may be none.
    pub fn draft(&self, key: &Key) -> Rc<Draft> {
        self.drafts.get_or(key.clone(), DRAFT_SIZE, Draft::default)
    }

    pub fn finish(&self, key: Key, found: Attribution) {
        self.drafts.forget(&key);
        // Each value may have its error.
        self.finished.keep(key, 2 * found.values.len(), found);
    }
}

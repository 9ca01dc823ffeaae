//! Which features had no gaps in training. No file says so, but then every split gives a gap the same side.
//!
//! tests/reference/generator/xgboost_gaps.py measures how often this rule is wrong.

use crate::model::trees::{Ensemble, Test, Tree};
use crate::schema::{Feature, Gaps};

/// With fewer, a side that was learned is too often the same at each.
const FEWEST_SPLITS: usize = 20;
/// Since then the usual method has been `hist`, whose unlearned side is the right. Before, it was
/// `exact`, with the left.
const USES_HIST: [u32; 2] = [2, 0];

/// The splits of one feature that a gap in it can reach.
#[derive(Clone, Default)]
struct Reached {
    thresholds: Vec<f64>,
    lefts: usize,
}

pub fn note_unlearned(ensemble: &Ensemble, version: &[u32], features: &mut [Feature]) {
    let mut reached = vec![Reached::default(); features.len()];
    let mut diverted = vec![0; features.len()];
    for tree in ensemble.trees() {
        gather(tree, &mut reached, &mut diverted);
    }
    let any_left = reached.iter().any(|splits| splits.lefts > 0);
    let any_right = reached.iter().any(|splits| splits.lefts < splits.thresholds.len());
    let unlearned_is_left =
        if any_left && any_right { version < USES_HIST.as_slice() } else { any_left };
    for (feature, splits) in features.iter_mut().zip(reached) {
        if splits.shows_no_gaps(unlearned_is_left) {
            feature.gaps = Gaps::Unlearned;
        }
    }
}

impl Reached {
    fn shows_no_gaps(mut self, is_left: bool) -> bool {
        let count = self.thresholds.len();
        let unlearned_lefts = if is_left { count } else { 0 };
        if count < FEWEST_SPLITS || self.lefts != unlearned_lefts {
            return false;
        }
        self.thresholds.sort_unstable_by(f64::total_cmp);
        self.thresholds.dedup();
        // To part the gaps from every value, XGBoost goes past the last value by that value's own
        // size, and a little more.
        match self.thresholds[..] {
            [lowest, ..] if is_left => lowest > 0.0,
            [_, .., second, highest] => highest <= 1.99 * second,
            // Among fewer thresholds none lies apart, but the little more shows beside a code.
            _ => self.thresholds.iter().all(|&threshold| is_below_a_code(threshold)),
        }
    }
}

/// Whether a split was saved as `x < 1`, `x < 2` or the like, which is at most the `f32` before.
fn is_below_a_code(threshold: f64) -> bool {
    (1..10u8).any(|code| (0.0..1e-6).contains(&(f64::from(code) - threshold)))
}

/// `diverted` counts, for each feature, the splits above at which its gap went the other way. It ends as zeros.
fn gather(tree: &Tree, reached: &mut [Reached], diverted: &mut [usize]) {
    enum Visit {
        Split(usize),
        Divert(usize),
        Restore(usize),
    }
    let mut pending = Vec::from_iter((!tree.splits().is_empty()).then_some(Visit::Split(0)));
    while let Some(visit) = pending.pop() {
        match visit {
            Visit::Divert(feature) => diverted[feature] += 1,
            Visit::Restore(feature) => diverted[feature] -= 1,
            Visit::Split(index) => {
                let split = &tree.splits()[index];
                let feature = split.rule.column as usize;
                let is_left = split.rule.missing_goes_left;
                if let (Test::AtMost(threshold), 0) = (&split.rule.test, diverted[feature]) {
                    reached[feature].thresholds.push(*threshold);
                    reached[feature].lefts += usize::from(is_left);
                }
                pending.extend(split.branches[usize::from(!is_left)].split().map(Visit::Split));
                if let Some(other) = split.branches[usize::from(is_left)].split() {
                    pending.extend([
                        Visit::Restore(feature),
                        Visit::Split(other),
                        Visit::Divert(feature),
                    ]);
                }
            }
        }
    }
}

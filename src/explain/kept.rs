//! The last patients' Shapley values, finished or part done, so that every method shares them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use ndarray::{ArrayView1, ArrayView2};

use super::agnostic::{Draft, Plan};
use super::{Attribution, ShapOptions};
use crate::format::digest;

const MOST_FINISHED: usize = 256;
/// Of all the finished, unless one alone has more.
const MOST_VALUES: usize = 1 << 20;
/// A moving slider leaves many, and each is far larger than a result.
const MOST_DRAFTS: usize = 4;

/// All that a patient's values depend on, but for the model.
#[derive(Clone, PartialEq, Eq)]
pub struct Key(String);

/// For one model. The most recently used are first.
#[derive(Default)]
pub struct Kept {
    finished: RefCell<VecDeque<(Key, Rc<Attribution>)>>,
    drafts: RefCell<VecDeque<(Key, Rc<Draft>)>>,
}

impl Key {
    /// The effort counts only through the `plan`, since two efforts often have the same one.
    pub fn new(
        row: ArrayView1<f64>,
        background: ArrayView2<f64>,
        ShapOptions { scale, seed, output, effort: _ }: ShapOptions,
        plan: Option<Plan>,
    ) -> Self {
        let mut bytes = format!("{scale:?} {seed} {output:?} {plan:?};").into_bytes();
        for value in row.iter().chain(background) {
            bytes.extend(value.to_le_bytes());
        }
        Self(digest(&bytes))
    }
}

impl Kept {
    pub fn finished(&self, key: &Key) -> Option<Rc<Attribution>> {
        recall(&mut self.finished.borrow_mut(), key)
    }

    /// The work so far, which may be none.
    pub fn draft(&self, key: &Key) -> Rc<Draft> {
        let mut drafts = self.drafts.borrow_mut();
        recall(&mut drafts, key).unwrap_or_else(|| {
            drafts.truncate(MOST_DRAFTS - 1);
            drafts.push_front((key.clone(), Rc::default()));
            Rc::clone(&drafts[0].1)
        })
    }

    pub fn finish(&self, key: Key, found: Attribution) {
        self.drafts.borrow_mut().retain(|(other, _)| *other != key);
        let mut finished = self.finished.borrow_mut();
        finished.retain(|(other, _)| *other != key);
        finished.truncate((MOST_VALUES / found.values.len().max(1)).clamp(1, MOST_FINISHED) - 1);
        finished.push_front((key, Rc::new(found)));
    }
}

fn recall<T>(entries: &mut VecDeque<(Key, Rc<T>)>, key: &Key) -> Option<Rc<T>> {
    let entry = entries.remove(entries.iter().position(|(other, _)| other == key)?)?;
    entries.push_front(entry);
    Some(Rc::clone(&entries[0].1))
}

#[cfg(test)]
mod tests {
    use ndarray::{Array1, Array2, Array3};

    use super::*;
    use crate::explain::Provenance;
    use crate::model::estimator::Estimator;
    use crate::model::trees::Ensemble;
    use crate::model::{Link, Model, Pipeline, Scale, Source};
    use crate::schema::{Feature, Kind, Output, Quantity, Schema};
    use crate::words::Text;

    #[test]
    fn only_the_most_recently_used_are_kept() {
        let features = vec![Feature::new("x", Kind::Number)];
        let schema = Schema::new(features, Output::numbered_targets(1, Quantity::Value), true);
        let pipeline = Pipeline::new(Estimator::Trees(Ensemble::constant(0.0)), Link::Identity);
        let model = Model::new(schema.unwrap(), pipeline, Source::default());
        let found = Attribution {
            baseline: Array1::zeros(1),
            values: Array3::zeros((1, 1, 1)),
            errors: None,
            provenance: Provenance::exact(Text::default(), &model, Scale::Margin),
        };
        let key = |number: usize| {
            let row = Array1::from_elem(1, number as f64);
            Key::new(row.view(), Array2::zeros((1, 1)).view(), ShapOptions::default(), None)
        };
        let kept = Kept::default();
        for number in 0..2 * MOST_FINISHED {
            kept.draft(&key(1000 + number));
            kept.finish(key(number), found.clone());
            assert!(kept.finished(&key(0)).is_some());
        }
        assert!(kept.finished(&key(1)).is_none());
        assert_eq!(kept.finished.borrow().len(), MOST_FINISHED);
        assert_eq!(kept.drafts.borrow().len(), MOST_DRAFTS);
    }
}

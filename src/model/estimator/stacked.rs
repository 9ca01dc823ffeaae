//! A model of other models' predictions, and the plain rules that can stand in its place.

use ndarray::{Array2, ArrayView1, ArrayView2};
use serde::{Deserialize, Serialize};

use super::Estimator;
use super::combined::Predict;
use crate::model::{Link, Pipeline, Scale};

/// Scores that differ by less are tied: a forest's even split may be off by its rounding.
const TIE: f64 = 1e-12;

#[derive(Serialize, Deserialize)]
pub struct Stacked {
    pub first: Pipeline,
    /// Its features are `first`'s predictions, and its margins are the whole's.
    pub last: Pipeline,
}

/// An estimator that was not fitted, over so many columns.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Tally {
    pub rule: TallyRule,
    pub columns: usize,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum TallyRule {
    /// The columns as they are.
    Same,
    /// Each as a share of their sum, or equal shares if that is zero.
    Shares,
    /// 1 for the highest and 0 for the others. Of equal ones, the earliest wins.
    Winner,
}

impl Stacked {
    pub fn margins(&self, predict: Predict) -> Array2<f64> {
        self.last.predict(predict(&self.first, Scale::Response).view(), Scale::Margin)
    }
}

impl Tally {
    pub fn margins(self, rows: ArrayView2<f64>) -> Array2<f64> {
        let mut values = rows.to_owned();
        for mut row in values.outer_iter_mut() {
            let total = row.sum();
            match self.rule {
                TallyRule::Same => {}
                _ if total.is_nan() => row.fill(total),
                TallyRule::Shares if total == 0.0 => row.fill(1.0 / self.columns as f64),
                TallyRule::Shares => row /= total,
                TallyRule::Winner => {
                    let winner = winner(row.view());
                    row.fill(0.0);
                    row[winner] = 1.0;
                }
            }
        }
        values
    }
}

fn winner(scores: ArrayView1<f64>) -> usize {
    (1..scores.len())
        .fold(0, |best, next| if scores[next] > scores[best] + TIE { next } else { best })
}

impl Pipeline {
    pub fn tally(rule: TallyRule, columns: usize) -> Self {
        Self::new(Estimator::Tally(Tally { rule, columns }), Link::Identity)
    }

    /// `last`, of this one's predictions.
    pub fn then(self, last: Self) -> Self {
        let link = last.head.link();
        Self::new(Estimator::Stacked(Stacked { first: self, last }.into()), link)
    }

    pub fn tallied(self, rule: TallyRule) -> Self {
        let columns = self.estimator.outputs();
        self.then(Self::tally(rule, columns))
    }

    /// The same margins, through another link.
    pub fn linked(self, link: Link) -> Self {
        Self { head: link.into(), ..self }
    }
}

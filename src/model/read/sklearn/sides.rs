//! What trees' splits show of gaps in training.
//!
//! scikit-learn does not record which columns had gaps. But where it met none, it sends a gap to the
//! child with more rows. One split that does otherwise proves that there were gaps, and many
//! different splits that all do so show that there were hardly any.

use crate::model::read::inputs::{Evidence, Flow};

/// Fewer could all agree by chance.
const FEWEST_SPLITS: usize = 15;
/// A smaller node often holds none of a column's gaps.
const FEWEST_ROWS: f64 = 10.0;

#[derive(Clone, Default)]
struct Column {
    has_learned_side: bool,
    /// The children's rows at different splits. Boosting may repeat one split many times.
    splits: Vec<[f64; 2]>,
}

pub struct Sides(Vec<Column>);

impl Sides {
    pub fn new(columns: usize) -> Self {
        Self(vec![Column::default(); columns])
    }

    /// `rows` are those of the left and the right child.
    pub fn note(&mut self, column: usize, threshold: f64, rows: [f64; 2], missing_goes_left: bool) {
        let Some(column) = self.0.get_mut(column) else { return };
        // An infinite threshold parts the gaps from all the values.
        column.has_learned_side |=
            missing_goes_left != (rows[0] > rows[1]) || threshold == f64::INFINITY;
        if column.splits.len() < FEWEST_SPLITS
            && rows[0] + rows[1] >= FEWEST_ROWS
            && !column.splits.contains(&rows)
        {
            column.splits.push(rows);
        }
    }

    pub fn show(self, flows: &mut [Flow]) {
        for (flow, column) in flows.iter_mut().zip(self.0) {
            flow.shows(match column.splits.len() {
                _ if column.has_learned_side => Evidence::Learned,
                FEWEST_SPLITS => Evidence::Unlearned,
                _ => Evidence::Unknown,
            });
        }
    }
}

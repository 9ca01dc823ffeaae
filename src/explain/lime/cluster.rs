//! DLIME's neighbourhood (Zafar and Khan, 2019): the background is cut in two by Ward's hierarchical
//! clustering, and the patient takes the cluster of the nearest row. Nothing is random.

use bedside_stats::ward::Tree;
use ndarray::{Array2, ArrayView1, ArrayView2, Axis};

use crate::explain::distance::Space;
use crate::schema::Schema;
use crate::stats::{order, spaced};

/// Clustering costs the square of this.
const MOST_ROWS: usize = 1500;
/// A smaller cluster could not support a fit, so the whole background is used.
const FEWEST_ROWS: usize = 50;

pub struct Clusters {
    rows: Array2<f64>,
    space: Space,
    halves: Vec<usize>,
}

impl Clusters {
    pub fn new(schema: &Schema, background: ArrayView2<f64>) -> Self {
        let rows = background.select(Axis(0), &spaced(MOST_ROWS, background.nrows()));
        let space = Space::new(schema, rows.view());
        let count = rows.nrows();
        let mut distances = Vec::with_capacity(count * count / 2);
        for a in 0..count {
            distances.extend((a + 1..count).map(|b| space.distance(rows.row(a), rows.row(b))));
        }
        let halves = Tree::new(&mut distances, count).cut(2);
        Self { rows, space, halves }
    }

    /// The patient, and then the cluster.
    pub fn around(&self, row: ArrayView1<f64>) -> Array2<f64> {
        let nearest = order(&self.space.distances(row, self.rows.view()))[0];
        let everyone = 0..self.rows.nrows();
        let is_member = |&other: &usize| self.halves[other] == self.halves[nearest];
        let mut members: Vec<_> = everyone.clone().filter(is_member).collect();
        if members.len() < FEWEST_ROWS {
            members = everyone.collect();
        }
        let cluster = self.rows.select(Axis(0), &members);
        ndarray::concatenate![Axis(0), row.insert_axis(Axis(0)), cluster]
    }
}

//! Predictions along the way from other rows to the patient's, one feature at a time.

use ndarray::{Array2, ArrayView1, ArrayView2};

use super::{Model, Scale};

/// From one of the starts, switching the features in `order` to the patient's values.
#[derive(Debug, Clone)]
pub struct Walk {
    pub start: usize,
    /// Each at most once. Any others keep the start's values.
    pub order: Vec<usize>,
}

/// What can be worked out once for one patient and some starts.
pub struct Walker<'a> {
    model: &'a Model,
    row: Vec<f64>,
    starts: Array2<f64>,
    scale: Scale,
}

impl Model {
    /// `starts` is `[start][feature]`.
    pub fn walker(
        &self,
        row: ArrayView1<f64>,
        starts: ArrayView2<f64>,
        scale: Scale,
    ) -> Walker<'_> {
        Walker { model: self, row: row.to_vec(), starts: starts.to_owned(), scale }
    }
}

impl Walker<'_> {
    /// `[step][output]`: the prediction after each step of each walk in turn.
    pub fn predict(&self, walks: &[Walk]) -> Array2<f64> {
        let mut rows = Vec::new();
        for Walk { start, order } in walks {
            let mut hybrid = self.starts.row(*start).to_vec();
            for &feature in order {
                hybrid[feature] = self.row[feature];
                rows.extend_from_slice(&hybrid);
            }
        }
        let shape = (walks.iter().map(|walk| walk.order.len()).sum(), self.row.len());
        let rows = Array2::from_shape_vec(shape, rows).expect("they are whole rows");
        self.model.predict(rows.view(), self.scale)
    }
}

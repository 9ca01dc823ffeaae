//! A classifier's scores, mapped to probabilities by fitted curves.

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::combined::Predict;
use crate::model::{Pipeline, Scale};

#[derive(Serialize, Deserialize)]
pub struct Calibrated {
    pub base: Pipeline,
    /// The scale on which the curves take the base's outputs.
    pub scale: Scale,
    /// One for each of the base's outputs.
    pub curves: Vec<Curve>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Curve {
    /// `1 / (1 + exp(a * score + b))`
    Sigmoid { a: f64, b: f64 },
    /// Straight between points of ascending score, and level past the ends. There is at least one.
    Points(Vec<(f64, f64)>),
}

impl Calibrated {
    pub fn probabilities(&self, predict: Predict) -> Array2<f64> {
        let mut values = predict(&self.base, self.scale);
        for mut row in values.outer_iter_mut() {
            for (value, curve) in row.iter_mut().zip(&self.curves) {
                *value = curve.at(*value);
            }
            let total = row.sum();
            let classes = row.len() as f64;
            if classes > 1.0 {
                row.mapv_inplace(|value| if total == 0.0 { 1.0 / classes } else { value / total });
            }
        }
        values
    }
}

impl Curve {
    pub fn at(&self, score: f64) -> f64 {
        match self {
            Self::Sigmoid { a, b } => 1.0 / (1.0 + (a * score + b).exp()),
            Self::Points(_) if score.is_nan() => score,
            Self::Points(points) => {
                let (below, above) = points.split_at(points.partition_point(|&(x, _)| x < score));
                match (below.last(), above.first()) {
                    (Some((x0, y0)), Some((x1, y1))) => y0 + (y1 - y0) / (x1 - x0) * (score - x0),
                    (end, start) => end.or(start).map_or(f64::NAN, |&(_, y)| y),
                }
            }
        }
    }
}

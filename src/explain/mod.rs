//! The algorithms that several methods use, and the results that they share.

pub mod actionable;
mod additive;
mod agnostic;
pub mod background;
pub mod breakdown;
pub mod distance;
mod explainer;
pub mod lime;
mod options;
mod provenance;
mod recent;
mod reference;
pub mod rules;
mod target;
pub(crate) mod treeshap;

use ndarray::{Array1, Array3, Array4};
use serde::Serialize;
use tsify::Tsify;

pub use agnostic::MOST_ENUMERATED;
pub use explainer::{Algorithm, Explainer};
pub use options::{Effort, ShapOptions};
pub use provenance::{Provenance, Setting};
pub use reference::StatedReference;
pub use target::{Target, copies};

/// Contributions that lead from a baseline to each row's prediction, and add up exactly.
#[derive(Debug, Clone)]
pub struct Attribution {
    /// `[output]`
    pub baseline: Array1<f64>,
    /// `[row][output][feature]`
    pub values: Array3<f64>,
    /// An estimate's standard errors, shaped like `values`.
    pub errors: Option<Array3<f64>>,
    pub provenance: Provenance,
}

/// Each pair's joint effect is halved between its two cells; the diagonal holds what is left.
#[derive(Debug, Clone)]
pub struct Interactions {
    /// `[output]`
    pub baseline: Array1<f64>,
    /// `[row][output][feature][feature]`
    pub values: Array4<f64>,
    pub provenance: Provenance,
}

/// A simple model fitted near one patient. Its weights do not add up to the prediction.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct LocalFit {
    pub output: usize,
    /// Largest first.
    pub weights: Vec<Weight>,
    pub intercept: f64,
    /// The share of the model's variation near this patient that the fit reproduces.
    pub r2: f64,
    /// Features left out because no one in the background shares this patient's bin.
    pub unmatched: Vec<String>,
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Weight {
    pub feature: String,
    /// The patient's bin, such as `1.2 < crea <= 1.9`.
    pub condition: String,
    /// How much being in that bin, rather than out of it, changes the prediction.
    pub weight: f64,
    #[serde(skip)]
    pub index: usize,
    #[serde(skip)]
    pub bin: lime::Bin,
}

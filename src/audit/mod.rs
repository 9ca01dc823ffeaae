//! The statistics of a cohort that several methods, or a hand-over page, share.

pub mod counterpart;
pub mod dependence;
pub mod division;
pub mod drift;
mod explained;
pub mod frequencies;
pub mod kernel;
pub mod leak;
pub mod performance;
pub mod recalibration;
mod study;
pub mod suppression;
pub mod variants;
pub mod verdict;

pub use explained::{Explained, Explaining, ShapSample};
pub use study::{Sample, Split, Study};

/// The chance of any false alarm in one comparison of groups or cohorts.
pub const ALPHA: f64 = 0.01;

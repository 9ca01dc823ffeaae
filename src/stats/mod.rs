//! Numerical building blocks that know nothing of models.

pub mod breslow;
mod censoring;
pub mod discrimination;
mod distribution;
pub mod exponential;
pub mod logistic_spline;
pub mod proportion;
pub mod refit;
pub mod significance;
mod span;
pub mod weight;

pub use bedside_stats::rounding::{rounded_to, roundest};
pub use bedside_stats::{
    Random, by_size, correlation, doubled_ranks, extent, mean, mean_and_error, order, quadrature,
    quantile, rank_correlation, ridge, sample, seeded, spaced,
};
pub use distribution::{Distribution, Population};
pub use span::Span;

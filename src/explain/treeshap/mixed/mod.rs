//! Exact Shapley values for trees whose splits may read a few features at once, on the margin scale.
//!
//! The players are the raw features. docs/methods.md defines both games.

mod answers;
mod dividends;
mod interventional;
mod path_dependent;

pub use interventional::interventional;
pub use path_dependent::{Effects, Paths};

/// Trees between two pauses.
const TREES_PER_STEP: usize = 128;

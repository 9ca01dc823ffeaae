//! What is asked of interventional Shapley values.

use crate::model::Scale;

#[derive(Debug, Clone, Copy)]
pub struct ShapOptions {
    pub scale: Scale,
    pub seed: u64,
    pub effort: Effort,
    /// The only one that is wanted. The others' values then mean nothing.
    pub output: Option<usize>,
}

/// How much work values get, if the model's structure does not give them at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Exact for few features, and otherwise an estimate with small errors.
    Sharp,
    /// The same, but an estimate where a large background would make the exact values slow.
    Timely,
    /// An estimate wherever that is much faster. A large background then costs about as much as a
    /// small one, for errors up to twice as large.
    Quick,
    /// So many orders, each with its reverse, whatever the errors: for the many rows of a plot.
    Orders(usize),
}

impl Default for ShapOptions {
    fn default() -> Self {
        Self { scale: Scale::Margin, seed: 0, effort: Effort::Sharp, output: None }
    }
}

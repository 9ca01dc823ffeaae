//! How far a tree stands for its black box.

/// Counts among fresh samples that are independent of each other, so that a binomial interval holds.
#[derive(Debug, Clone, Copy)]
pub struct Fidelity {
    pub agreeing: usize,
    /// How many have the commonest decision: what a tree with no split would get right.
    pub commonest: usize,
    pub samples: usize,
}

impl Fidelity {
    /// For one decision, with `above` of the samples on one side.
    pub fn new(agreeing: usize, above: usize, samples: usize) -> Self {
        Self { agreeing, commonest: above.max(samples - above), samples }
    }
}

//! What the views that explain one side of a threshold share.

use bedside_rules::Fidelity;
use serde::Serialize;
use tsify::Tsify;

use crate::job::Progress;
use crate::methods::rule_interval;
use crate::narrate::share;
use crate::network::CaseContext;
use crate::stats::proportion::wilson;
use crate::words::{Text, say};
use crate::workspace::default_threshold;
use crate::{Error, Result};

/// How often a simple tree decides as the model does, on fresh samples. An estimate.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct TreeFidelity {
    pub value: f64,
    /// Wilson's, at 95%.
    pub interval: [f64; 2],
    /// What always giving the commonest decision would reach.
    pub commonest: f64,
    pub samples: usize,
}

impl TreeFidelity {
    pub fn new(Fidelity { agreeing, commonest, samples }: Fidelity) -> Self {
        let found = wilson(agreeing, samples);
        let commonest = commonest as f64 / samples as f64;
        Self { value: found.value, interval: [found.low, found.high], commonest, samples }
    }

    pub fn sentence(&self) -> Text {
        say!(
            tree_fidelity,
            fidelity = share(self.value),
            count = self.samples,
            interval = rule_interval(self.interval),
            commonest = share(self.commonest),
        )
    }

    /// If the tree does no better than the commonest decision, or is often wrong.
    pub fn warning(&self) -> Option<Text> {
        const FAIR: f64 = 0.8;
        (self.is_idle() || self.value < FAIR)
            .then(|| say!(tree_fidelity_low, is_often_wrong = self.value < FAIR))
    }

    /// It is not clearly better than always giving the commonest decision.
    pub fn is_idle(&self) -> bool {
        self.interval[0] <= self.commonest && self.value < 1.0
    }
}

/// For each output, as a table's rules would have it. A score's is NaN if nothing gives it one.
pub async fn thresholds(context: &CaseContext, progress: &Progress) -> Result<Vec<f64>> {
    let network = &context.network;
    let own = network.respond(&network.scores(context.window(), progress).await?);
    let (mut sums, mut count) = (vec![0.0; own.len()], 0.0);
    for (_, case) in context.reference.iter().flat_map(|cases| cases.sound()) {
        let predictions = network.respond(&case.scores(network, None, progress).await?);
        sums.iter_mut().zip(predictions).for_each(|(sum, prediction)| *sum += prediction);
        count += 1.0;
    }
    let threshold = |output: usize| {
        let shown = context.subject.threshold.filter(|_| output == context.output);
        shown.unwrap_or_else(|| {
            default_threshold(&network.schema, output, own[output], sums[output] / count)
        })
    };
    let all: Vec<_> = (0..own.len()).map(threshold).collect();
    if all[context.output].is_nan() {
        Err(Error::Refused(say!(tree_needs_threshold)))
    } else {
        Ok(all)
    }
}

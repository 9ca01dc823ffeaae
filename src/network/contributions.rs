//! What each item of a history, a text or a sequence adds to its prediction.

use std::rc::Rc;

use bedside_attribution::Options;

use super::{Baseline, CaseContext};
use crate::explain::Provenance;
use crate::job::Progress;
use crate::model::Scale;
use crate::words::{Text, say};
use crate::{Error, Result};

pub struct Contributions {
    /// For each item.
    pub margin: Vec<f64>,
    /// For each item, in the prediction's own terms.
    pub risk: Vec<f64>,
    /// In those terms, what belongs to no item.
    pub rest: f64,
    /// The baseline's prediction. With `risk` and `rest` it adds up to the case's, but for the gap.
    pub start: f64,
    /// As it would stand in a sentence.
    pub baseline: Text,
    /// On the margin.
    pub gap: f64,
    /// An estimate's error, as a share of the values' Euclidean length.
    pub error: Option<f64>,
    pub provenance: Provenance,
}

impl CaseContext {
    pub async fn contributions(&self, progress: &Progress) -> Result<Rc<Contributions>> {
        if !self.network.has_items() {
            return Err(Error::Refused(say!(case_no_items)));
        }
        let baseline = Some(self.baseline(Baseline::Neutral)?);
        let options = Options { baseline, ..self.network.options(self.output) };
        let target = options.target;
        let found = self.attribute(options, progress).await?;
        let by_item = |values: &[Vec<f32>]| {
            let mut sums = vec![0.0; self.items().len() + 1];
            for (&value, &owner) in values.iter().flatten().zip(self.owners().iter().flatten()) {
                sums[self.items().len().min(owner as usize)] += f64::from(value);
            }
            (sums.pop().unwrap_or_default(), sums)
        };
        let (rest, risk) = by_item(found.risk.as_ref().unwrap_or(&found.values));
        let start = found.start.unwrap_or_default();
        let provenance = self.network.provenance(say!(further_method)).sampling(found.steps);
        Ok(Rc::new(Contributions {
            margin: by_item(&found.values).1,
            risk,
            rest,
            start: target.risk(start).unwrap_or(start),
            baseline: self.baseline_name(Baseline::Neutral),
            gap: found.gap.unwrap_or_default(),
            error: found.error,
            provenance: Provenance { exact: false, scale: Scale::Response, ..provenance },
        }))
    }
}

//! A rule that settles which side of the threshold a patient is on.

mod bandit;
mod search;

use serde::Deserialize;
use tsify::Tsify;

pub use search::Anchor;

use super::rule;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::narrate::share;
use crate::present::{AboutPatient, Panel};
use crate::words::say;
use crate::workspace::context::PatientContext;
use crate::{Error, Result};

/// The options of Anchors.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(default)]
pub struct AnchorOptions {
    /// How often the decision must stay the same under the rule. Default 0.95.
    pub precision: f64,
}

impl Default for AnchorOptions {
    fn default() -> Self {
        Self { precision: 0.95 }
    }
}

impl Method for AnchorOptions {
    type Context = PatientContext;
    type Output = Anchor;

    fn place() -> Option<Place> {
        Place::within(Section::Rules, say!(anchor_title))
    }

    fn applies(context: &PatientContext) -> Applies {
        Applies::with_cohort(context, say!(rule_needs_cohort))
    }

    async fn run(&self, context: &PatientContext, progress: &Progress) -> Result<Anchor> {
        if !(0.5..1.0).contains(&self.precision) {
            return Err(Error::Argument("precision must be at least 0.5 and below 1.".to_owned()));
        }
        Ok(search::anchor(context.decision(progress).await?, self.precision, progress).await)
    }

    fn provenance(&self, found: &Anchor, _: &PatientContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Anchor, about: &AboutPatient, panel: &mut Panel) {
        panel.heading(say!(anchor_title));
        if !found.reached {
            panel.warn(say!(anchor_not_reached));
        }
        rule::present(&found.conditions, found.above, about, panel);
        let precision = share(found.precision);
        let held = say!(rule_held, precision = &precision);
        panel.hint(held.then(say!(anchor_coverage, coverage = share(found.coverage))));
        let interval = rule::interval(found.precision_interval);
        panel.error = say!(anchor_error, precision, interval);
    }
}

//! The features whose partial dependence runs against the direction that the card expects.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Result;
use crate::assess::direction::Reversal;
use crate::audit::Study;
use crate::audit::dependence::{GRID_POINTS, curves, observed_grid};
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Method, Place, Section};
use crate::model::Scale;
use crate::narrate;
use crate::present::{AboutCohort, Panel};
use crate::words::{Text, say};
use crate::workspace::context::CohortContext;

const MOST_ROWS: usize = 500;

/// The search for reversals has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct ReversalsOptions {}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Reversals {
    pub reversals: Vec<FeatureReversal>,
    /// How many features have an expected direction, and vary in the cohort.
    pub checked: usize,
    pub patients: usize,
    /// Null if none was checked.
    pub provenance: Option<Provenance>,
    /// The largest standard error of a point of any curve.
    #[serde(skip)]
    error: f64,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct FeatureReversal {
    pub feature: String,
    pub reversal: Reversal,
}

impl Method for ReversalsOptions {
    type Context = CohortContext;
    type Output = Reversals;

    fn place() -> Option<Place> {
        Place::within(Section::Effects, say!(reversals_title))
    }

    async fn run(&self, context: &CohortContext, progress: &Progress) -> Result<Reversals> {
        let study = context.study(progress).await?;
        let checked: Vec<_> =
            study.schema().used().filter(|&feature| is_checkable(study, feature)).collect();
        let sample = study.sample(study.affordable(MOST_ROWS, checked.len() * GRID_POINTS));
        let mut error = 0.0;
        let mut reversals = Vec::new();
        for (done, &feature) in checked.iter().enumerate() {
            let progress = progress.part(done, checked.len());
            let grid = observed_grid(study, feature);
            let found = curves(study, &sample, feature, &grid, &progress).await?;
            error = found.error.max(error);
            if let Some(reversal) = found.reversal {
                reversals.push(FeatureReversal { feature: study.name(feature), reversal });
            }
        }
        let patients = sample.rows.len();
        let provenance =
            (!checked.is_empty()).then(|| study.provenance(say!(method_directions), patients, &[]));
        Ok(Reversals { reversals, checked: checked.len(), patients, provenance, error })
    }

    fn provenance(&self, found: &Reversals, _: &CohortContext) -> Vec<Provenance> {
        found.provenance.iter().cloned().collect()
    }

    fn present(&self, found: &Reversals, about: &AboutCohort, panel: &mut Panel) {
        if found.checked == 0 {
            panel.guide(say!(reversals_none_expected));
            return;
        }
        if let Some(error) = about.largest_error([found.error].into_iter(), Scale::Response) {
            panel.error = say!(dependence_error, error);
        }
        for FeatureReversal { feature, reversal } in &found.reversals {
            panel.warn(warning(feature, *reversal, about));
        }
        panel.guide(say!(
            reversals_summary,
            following = found.checked - found.reversals.len(),
            count = found.checked,
            sample = about.sampled(found.patients)
        ));
    }
}

fn is_checkable(study: Study, feature: usize) -> bool {
    study.feature(feature).card.effect.is_some()
        && study.schema().is_outcome(study.output)
        && observed_grid(study, feature).len() > 1
        && study.cohort.of(feature).has_more_levels_than(1)
}

pub(super) fn warning(feature: &str, reversal: Reversal, about: &AboutCohort) -> Text {
    let feature = about.feature(feature);
    say!(
        reversals_warning,
        feature = feature.label(),
        from = narrate::plain_value(feature, reversal.from),
        to = narrate::plain_value(feature, reversal.to),
        noun = about.noun(),
        change = about.effect(Scale::Response).text(reversal.change)
    )
}

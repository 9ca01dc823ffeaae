//! Sensitivity, specificity and the predictive values: quickly enough to follow a slider.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::evaluate::{bootstrap_provenance, figures_table};
use crate::Result;
use crate::audit::performance::{Figures, Scored, Wanted};
use crate::explain::Provenance;
use crate::explain::Setting;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::narrate::share;
use crate::present::{AboutCohort, Panel};
use crate::schema::Quantity;
use crate::words::say;
use crate::workspace::context::CohortContext;

/// A bootstrap of more could not follow a slider, and would give much the same as Wilson's interval.
const MOST_RESAMPLED: usize = 5000;

/// The threshold is the request's, so there are no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct AtThresholdOptions {}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AtThreshold {
    pub threshold: f64,
    /// Empty unless the outcome is binary.
    #[tsify(type = "Record<string, Estimate>")]
    pub figures: Figures,
    /// The fewest patients, other than none, in a cell of the confusion matrix.
    pub smallest_cell: usize,
    pub provenance: Provenance,
}

impl Method for AtThresholdOptions {
    type Context = CohortContext;
    type Output = AtThreshold;

    fn place() -> Option<Place> {
        Place::within(Section::Performance, say!(at_threshold_title))
    }

    fn applies(context: &CohortContext) -> Applies {
        let quantity = context.schema().outputs[context.output()].quantity;
        let classifies =
            matches!(quantity, Quantity::Probability | Quantity::Score | Quantity::Class);
        Applies::when(
            classifies && context.outcomes.usable().is_some_and(|own| own.times.is_none()),
        )
    }

    async fn run(&self, context: &CohortContext, progress: &Progress) -> Result<AtThreshold> {
        context.outcomes.check()?;
        let study = context.study(progress).await?;
        let scored = Scored::of_cohort(study)?;
        let settings = [(Setting::Threshold, study.threshold)];
        let mut found = AtThreshold {
            threshold: study.threshold,
            figures: scored.figures_at_threshold(),
            smallest_cell: scored.smallest_cell(),
            provenance: study.provenance(say!(method_at_threshold), scored.size(), &settings),
        };
        if !found.figures.is_empty() && scored.size() <= MOST_RESAMPLED {
            let resampled =
                scored.resampled(study.seed, Wanted::WithoutCalibrationLine, progress).await;
            found.figures = resampled.figures();
            found.figures.retain(|figure, _| figure.is_at_threshold());
            found.provenance = bootstrap_provenance(study, &scored);
        }
        Ok(found)
    }

    fn provenance(&self, found: &AtThreshold, _: &CohortContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &AtThreshold, about: &AboutCohort, panel: &mut Panel) {
        panel.error = say!(accuracy_intervals);
        if found.figures.is_empty() {
            return;
        }
        panel.heading(say!(at_threshold_heading, threshold = about.level(found.threshold)));
        if about.audience.allows(found.smallest_cell) {
            panel
                .table(say!(at_threshold_title), figures_table(found.figures.iter(), None, &share));
        } else {
            panel.guide(say!(at_threshold_withheld));
        }
    }
}

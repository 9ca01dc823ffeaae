//! How far the prediction could move once each missing value is measured.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::what_if::grid;
use crate::Result;
use crate::assess::gaps::central_values;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::narrate;
use crate::order::Order;
use crate::plot::Table;
use crate::present::{AboutPatient, Panel};
use crate::stats::extent;
use crate::words::{Number, Text, say};
use crate::workspace::context::PatientContext;

const MOST_SHOWN: usize = 12;

/// It has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct UnmeasuredOptions {}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Unmeasured {
    /// One for each missing value that the model reads, from the one that matters most.
    pub gaps: Vec<GapRange>,
}

/// Both ranges are null where nothing says what the feature's values could be.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct GapRange {
    pub feature: String,
    /// The lowest and the highest that were tried.
    pub values: [f64; 2],
    /// The lowest and the highest that they gave.
    pub predictions: [f64; 2],
}

impl Method for UnmeasuredOptions {
    type Context = PatientContext;
    type Output = Unmeasured;

    fn place() -> Option<Place> {
        Place::within(Section::NotMeasured, say!(section_not_measured))
    }

    fn applies(context: &PatientContext) -> Applies {
        Applies::when(context.schema().used().any(|feature| context.row()[feature].is_nan()))
    }

    async fn run(&self, context: &PatientContext, progress: &Progress) -> Result<Unmeasured> {
        let mut missing = context.target().players();
        missing.retain(|&feature| context.row()[feature].is_nan());
        let mut gaps = Vec::new();
        for &gap in &missing {
            progress.reach(gaps.len(), missing.len()).await;
            gaps.push(GapRange::of(gap, context));
        }
        gaps.order_by(|a, b| b.width().total_cmp(&a.width()));
        Ok(Unmeasured { gaps })
    }

    fn provenance(&self, _: &Unmeasured, _: &PatientContext) -> Vec<Provenance> {
        Vec::new()
    }

    fn present(&self, found: &Unmeasured, about: &AboutPatient, panel: &mut Panel) {
        if found.gaps.is_empty() {
            panel.text(say!(unmeasured_unused));
            return;
        }
        let noun = about.noun();
        let now = about.figure(about.prediction);
        let label = |gap: &GapRange| narrate::label(about.feature(&gap.feature));
        let known = || found.gaps.iter().filter(|gap| gap.width().is_finite());
        if let Some(widest) = known().next().filter(|gap| gap.width() > 0.0 && known().count() > 1)
        {
            panel.text(say!(unmeasured_widest, feature = label(widest), noun));
        }
        let columns = [say!(plot_measure), say!(unmeasured_if), say!(unmeasured_then, noun)];
        let rows = found.gaps.iter().take(MOST_SHOWN).map(|gap| gap.cells(about));
        panel.table(say!(section_not_measured), Table::new(columns, rows));

        if known().any(|gap| !gap.includes(about.prediction)) {
            panel.guide(say!(unmeasured_apart, noun, now));
        }

        let count = found.gaps.len().saturating_sub(MOST_SHOWN);
        let others = (count > 0).then(|| say!(unmeasured_more, count));
        panel.hint(say!(unmeasured_source, has_cohort = about.group.is_some()).then(others));
    }
}

impl GapRange {
    fn of(feature: usize, context: &PatientContext) -> Self {
        let values = match context.seen(feature) {
            Some(seen) if context.schema().features[feature].is_numeric() => central_values(seen),
            _ => grid(context, feature),
        };
        let [values, predictions] =
            context.target().varied(context.row(), feature, &values).map(extent);
        Self { feature: context.name_of(feature), predictions, values }
    }

    fn width(&self) -> f64 {
        let [low, high] = self.predictions;
        high - low
    }

    fn includes(&self, prediction: f64) -> bool {
        let [low, high] = self.predictions;
        (low..=high).contains(&prediction)
    }

    fn cells(&self, about: &AboutPatient) -> Vec<Text> {
        let feature = about.feature(&self.feature);
        let label = narrate::label(feature);
        if !self.width().is_finite() {
            return vec![label, say!(figure_undefined), say!(unmeasured_unknown)];
        }
        let [low, high] = self.values;
        let values = if feature.is_numeric() {
            let high = narrate::plain_value(feature, high);
            say!(figure_range, low = Number::rounded(low, 4), high)
        } else {
            say!(unmeasured_any_category)
        };
        vec![label, values, narrate::range(self.predictions.map(|end| about.figure(end)))]
    }
}

//! LIME, as a cross-check on the bars.

use serde::Deserialize;
use tsify::Tsify;

use crate::explain::lime::{self, Lime, Neighbours};
use crate::explain::{LocalFit, Provenance};
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::model::{Link, Scale};
use crate::plot::local_fit;
use crate::present::{AboutPatient, Panel};
use crate::words::{Number, Text, say};
use crate::workspace::context::PatientContext;
use crate::{Error, Result, limits};

const FEWEST_SAMPLES: usize = 10;

/// The options of LIME.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct LimeOptions {
    /// Default 5,000.
    pub samples: usize,
    /// The most weights to report. Default 10.
    pub max_features: usize,
    /// Default: "margin" under a log link, and otherwise "response".
    pub scale: Option<Scale>,
    /// Fit to the patient's cluster of the background, not to random samples (DLIME). Default false.
    pub deterministic: bool,
}

impl Default for LimeOptions {
    fn default() -> Self {
        Self {
            samples: lime::USUAL_SAMPLES,
            max_features: lime::USUAL_FEATURES,
            scale: None,
            deterministic: false,
        }
    }
}

impl Method for LimeOptions {
    type Context = PatientContext;
    type Output = LocalFit;

    fn place() -> Option<Place> {
        Place::headed(Section::Firmness, say!(lime_title))
    }

    fn applies(context: &PatientContext) -> Applies {
        Applies::with_cohort(context, say!(lime_needs_cohort))
    }

    async fn run(&self, context: &PatientContext, progress: &Progress) -> Result<LocalFit> {
        self.check()?;
        let group = context.required_group()?;
        // A hazard or a count spans orders of magnitude, which no straight line fits.
        let usual_scale =
            if context.model().link() == Link::Exp { Scale::Margin } else { Scale::Response };
        let neighbours = if self.deterministic {
            Neighbours::Cluster(&group.clusters)
        } else {
            Neighbours::Sampled { samples: self.samples, seed: context.seed }
        };
        let lime = Lime {
            target: context.target().on(self.scale.unwrap_or(usual_scale)),
            background: group.patients.population(),
            neighbours,
            max_features: self.max_features,
        };
        lime.fit(context.row(), progress).await
    }

    fn provenance(&self, found: &LocalFit, _: &PatientContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &LocalFit, about: &AboutPatient, panel: &mut Panel) {
        let r2 = Number::fixed(found.r2, 2);
        panel.guide(say!(lime_guide));
        panel.error = say!(accuracy_fit, r2);
        if found.r2 < lime::POOR_FIT {
            panel.warn(say!(lime_poor_fit, r2));
        }
        let link = about.link_from(found.provenance.scale);
        let chart = local_fit(&about.schema, link, found, about.row());
        panel
            .chart(say!(method_lime), chart.captioned(say!(caption_lime, r2), [&found.provenance]));

        let samples = found.provenance.samples.unwrap_or_default();
        let source = match found.provenance.seed {
            Some(seed) => say!(lime_sampled, count = samples, seed = seed.to_string()),
            // The patient is one of the samples.
            None => say!(lime_clustered, count = samples - 1),
        };
        panel.hint(source.then(say!(lime_fit, r2)));
        if !found.unmatched.is_empty() {
            let labels = found.unmatched.iter().map(|name| about.feature(name).label().to_string());
            panel.hint(say!(lime_unmatched, features = Text::listed(labels)));
        }
    }
}

impl LimeOptions {
    fn check(&self) -> Result<()> {
        limits::LIME_SAMPLES.check(self.samples)?;
        if self.samples < FEWEST_SAMPLES {
            return Err(Error::Argument(format!("LIME needs at least {FEWEST_SAMPLES} samples.")));
        }
        if self.max_features == 0 {
            return Err(Error::Argument("maxFeatures must be at least 1.".to_owned()));
        }
        Ok(())
    }
}

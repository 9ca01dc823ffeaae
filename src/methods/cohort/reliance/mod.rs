//! Each feature's mean absolute Shapley value (Lundberg et al., 2020), and its spread over the patients.

mod beeswarm;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Result;
use crate::audit::Explained;
use crate::audit::leak::Leak;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Method, Place, Section};
use crate::narrate::share;
use crate::plot::{Ruler, Style};
use crate::present::estimate::digits;
use crate::present::{AboutCohort, MOST_RANKED, Panel, Ranked, ranking};
use crate::stats::{extent, mean_and_error};
use crate::words::{Text, say};
use crate::workspace::context::CohortContext;
use beeswarm::Beeswarm;

const MOST_LISTED: usize = 200;
/// In a row of the beeswarm, unless all are asked for.
const USUAL_DOTS: usize = 400;

#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct RelianceOptions {
    /// Explains and draws every patient, and up to 200 features. Default: a sample, and the strongest 12.
    pub all: bool,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Reliance {
    /// Strongest first.
    pub features: Vec<FeatureReliance>,
    /// How many were explained.
    pub patients: usize,
    pub beeswarm: Beeswarm,
    pub leak: Option<Leak>,
    pub provenance: Provenance,
    /// Of a bar, if the values are estimates.
    #[serde(skip)]
    error: Option<f64>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct FeatureReliance {
    pub feature: String,
    /// Its mean absolute Shapley value, on the margin scale.
    pub shap: f64,
}

impl Method for RelianceOptions {
    type Context = CohortContext;
    type Output = Reliance;
    const IS_PROMPT: bool = true;

    fn place() -> Option<Place> {
        Place::within(Section::Reliance, say!(reliance_title))
    }

    async fn run(&self, context: &CohortContext, progress: &Progress) -> Result<Reliance> {
        let explaining = context.explaining(progress).await?;
        let count = if self.all { usize::MAX } else { explaining.sample.rows };
        let explained = &*explaining.explain(count, progress).await?;
        let schema = context.schema();
        let strongest = explained.strongest(schema);
        let [features, patients] =
            if self.all { [MOST_LISTED, explained.rows.len()] } else { [MOST_RANKED, USUAL_DOTS] };
        let importance = explained.importance();
        let reliance = |&feature: &usize| FeatureReliance {
            feature: schema.features[feature].name.clone(),
            shap: importance[feature],
        };
        Ok(Reliance {
            features: strongest.iter().map(reliance).collect(),
            patients: explained.rows.len(),
            beeswarm: Beeswarm::new(
                schema,
                explained,
                &strongest[..strongest.len().min(features)],
                patients,
            ),
            leak: Leak::suspected(explained, schema, context.outcomes.usable()),
            error: largest_error(explained),
            provenance: explained.provenance.clone(),
        })
    }

    fn provenance(&self, found: &Reliance, _: &CohortContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &Reliance, about: &AboutCohort, panel: &mut Panel) {
        if let Some(leak) = &found.leak {
            panel.warn(leak_warning(leak, about));
        }
        if let Some(error) = found.error {
            panel.error = say!(accuracy_standard_error, error = digits(error, 2));
        }
        let bar = |own: &FeatureReliance| Ranked::exactly(about.label(&own.feature), own.shap);
        let bars: Vec<_> = found.features.iter().take(MOST_LISTED).map(bar).collect();
        let axis =
            say!(reliance_axis, margin = about.margin(), sample = about.sampled(found.patients));
        let chart = ranking(say!(reliance_chart_title), Ruler::from_zero(axis), Style::Bars, &bars);
        let chart = chart.captioned(say!(caption_reliance), [&found.provenance]);
        panel.chart(say!(reliance_chart), about.titled(chart));
        let Provenance { exact, method, .. } = &found.provenance;
        let method = say!(reliance_method, is_exact = *exact, method);
        panel.of_patients(|panel| {
            let chart = found.beeswarm.chart(method.clone(), about);
            panel.chart(say!(beeswarm_chart), about.titled(chart));
        });
        let compared = found.provenance.background_rows.filter(|&rows| rows < about.cohort.len());
        panel.hint(method.then(compared.map(|count| say!(reliance_compared, count))));
    }
}

/// The spread between patients holds the noise of each one's estimate too.
fn largest_error(explained: &Explained) -> Option<f64> {
    explained.errors.as_ref()?;
    let sizes = explained.values.abs();
    let errors = sizes.columns().into_iter().map(|own| mean_and_error(&own.to_vec()).1);
    Some(extent(errors)[1]).filter(|error| error.is_finite())
}

fn leak_warning(leak: &Leak, about: &AboutCohort) -> Text {
    let feature = about.label(&leak.feature);
    let share = share(leak.share);
    let finding = match leak.auroc {
        Some(auroc) => say!(reliance_leak_with_auroc, feature, share, auroc = digits(auroc, 2)),
        None => say!(reliance_leak, feature, share),
    };
    finding.then(say!(reliance_leak_advice))
}

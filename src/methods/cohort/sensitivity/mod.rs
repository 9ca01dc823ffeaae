//! Morris's screening and Sobol's indices. Both vary each feature over the cohort's values on its own, so
//! they describe the model and ignore which values go together.

mod morris;
mod sobol;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Result;
use crate::audit::Study;
use crate::explain::Provenance;
use crate::explain::Setting;
use crate::job::Progress;
use crate::methods::{Method, Place, Section};
use crate::order::Order;
use crate::plot::{Axis, Ruler, Style, Table};
use crate::present::estimate::{digits, places, with_interval};
use crate::present::{AboutCohort, MOST_RANKED, Panel, Ranked, ranking};
use crate::stats::proportion::Estimate;
use crate::stats::{by_size, seeded};
use crate::words::say;
use crate::workspace::context::CohortContext;
use morris::Screened;
use sobol::Sobol;

/// Only this many, the strongest by screening and by SHAP, get Sobol indices.
const MOST_FEATURES: usize = 30;
const BASE_SAMPLES: usize = 4096;

/// Sensitivity has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct SensitivityOptions {}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Sensitivity {
    /// Strongest first, by the total index.
    pub features: Vec<FeatureSensitivity>,
    /// Of Morris's screening.
    pub paths: usize,
    /// Simulated patients, for Sobol's indices.
    #[serde(skip)]
    base_samples: usize,
    pub provenance: Vec<Provenance>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FeatureSensitivity {
    pub feature: String,
    /// The mean size of its elementary effects, and their standard deviation.
    pub mu_star: Estimate,
    pub sigma: f64,
    /// Its share of the variance alone (Saltelli, 2010), and with its interactions (Jansen, 1999).
    pub first: Estimate,
    pub total: Estimate,
}

impl Method for SensitivityOptions {
    type Context = CohortContext;
    type Output = Sensitivity;

    fn place() -> Option<Place> {
        Place::folded(Section::Reliance, say!(sensitivity_title), Some(say!(sensitivity_hint)))
    }

    async fn run(&self, context: &CohortContext, progress: &Progress) -> Result<Sensitivity> {
        let study = context.study(progress).await?;
        let key = study.key("sensitivity");
        Result::clone(&*study.kept.get_or_run(key, 0, measure(study, progress)).await)
    }

    fn provenance(&self, found: &Sensitivity, _: &CohortContext) -> Vec<Provenance> {
        found.provenance.clone()
    }

    fn present(&self, found: &Sensitivity, about: &AboutCohort, panel: &mut Panel) {
        panel.error = say!(accuracy_intervals);
        panel.guide(say!(sensitivity_guide, noun = about.noun()));
        let total = |own: &FeatureSensitivity| Ranked {
            name: about.label(&own.feature),
            estimate: own.total,
        };
        let totals: Vec<_> = found.features.iter().map(total).collect();
        let axis =
            Ruler::new(say!(sensitivity_axis, count = found.base_samples), Axis::Percent, &[0.0]);
        let chart = ranking(say!(sensitivity_chart_title), axis, Style::Markers, &totals);
        let chart = chart.captioned(say!(caption_sensitivity), found.provenance.last());
        panel.chart(say!(sensitivity_chart), about.titled(chart));
        panel.table(say!(sensitivity_table), table(&found.features, about));
        panel.hint(say!(sensitivity_note, paths = found.paths));
    }
}

async fn measure(study: Study<'_>, progress: &Progress) -> Result<Sensitivity> {
    let mut random = seeded(study.seed);
    let players = study.target().players();
    let paths = morris::paths_for(study, players.len());
    let screened = morris::screen(study, &players, paths, &mut random, &progress.part(0, 4)).await;
    let progress = progress.rest(1, 4);
    let chosen = strongest(study, &screened, &progress.still()).await?;

    let base_samples = study.affordable(BASE_SAMPLES, chosen.len() + 2);
    let sobol = Sobol::new(study, base_samples, &mut random, &progress.still()).await?;
    let mut features = Vec::new();
    for (done, own) in chosen.iter().enumerate() {
        let indices = sobol.indices(own.feature, &progress.part(done, chosen.len())).await;
        features.push(FeatureSensitivity {
            feature: study.name(own.feature),
            mu_star: own.mu_star,
            sigma: own.sigma,
            first: indices.first,
            total: indices.total,
        });
    }
    features.order_by(|a, b| b.total.value.total_cmp(&a.total.value));

    let rows = study.cohort.size();
    let screening = [(Setting::Paths, paths as f64), (Setting::Levels, morris::LEVELS as f64)];
    let sampling = [(Setting::BaseSamples, base_samples as f64)];
    let provenance = vec![
        study.provenance(say!(method_morris), rows, &screening),
        study.provenance(say!(method_sobol), rows, &sampling),
    ];
    Ok(Sensitivity { features, paths, base_samples, provenance })
}

/// By screening. That cannot see what a feature does by being missing, so the strongest by SHAP are kept too.
async fn strongest<'a>(
    study: Study<'_>,
    screened: &'a [Screened],
    progress: &Progress,
) -> Result<Vec<&'a Screened>> {
    let sizes: Vec<_> = screened.iter().map(|own| own.mu_star.value).collect();
    let mut ranked = by_size(&sizes);
    if ranked.len() > MOST_FEATURES {
        let explained = study.explained(progress).await?;
        let importance = explained.importance();
        let shap: Vec<_> = screened.iter().map(|own| importance[own.feature]).collect();
        let kept = &by_size(&shap)[..MOST_FEATURES / 2];
        ranked.order_by_key(|place| !kept.contains(place));
    }
    Ok(ranked.into_iter().take(MOST_FEATURES).map(|place| &screened[place]).collect())
}

fn table(features: &[FeatureSensitivity], about: &AboutCohort) -> Table {
    let columns = [
        say!(cohort_feature),
        say!(sensitivity_first),
        say!(sensitivity_total),
        say!(sensitivity_mu_star),
        say!(sensitivity_sigma),
    ];
    let cells = |own: &FeatureSensitivity| {
        vec![
            about.label(&own.feature),
            with_interval(own.first, &|value| places(value, 2)),
            with_interval(own.total, &|value| places(value, 2)),
            with_interval(own.mu_star, &|value| digits(value, 2)),
            digits(own.sigma, 2),
        ]
    };
    Table::new(columns, features.iter().take(MOST_RANKED).map(cells))
}

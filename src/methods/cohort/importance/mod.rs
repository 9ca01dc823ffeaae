//! Four measures of each feature's importance, and how well they agree.

mod permutation;
mod splits;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Result;
use crate::audit::leak::Leak;
use crate::explain::Provenance;
use crate::explain::Setting;
use crate::job::Progress;
use crate::methods::{Method, Place, Section};
use crate::order::Order;
use crate::plot::{Ruler, Style, Table};
use crate::present::estimate::{digits, places};
use crate::present::{AboutCohort, MOST_RANKED, Panel, Ranked, ranking};
use crate::stats::proportion::Estimate;
use crate::stats::rank_correlation;
use crate::words::{Text, say};
use crate::workspace::context::CohortContext;
use permutation::{Permuter, REPEATS, Rises};

/// Only this many, the strongest by SHAP, are permuted.
const MOST_FEATURES: usize = 60;

/// Importance has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct ImportanceOptions {}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Importance {
    /// Strongest first, by SHAP.
    pub features: Vec<FeatureImportance>,
    /// Whether a loss is squared error against the outcomes, or else against the model's own predictions.
    pub supervised: bool,
    /// How many had their values shuffled.
    pub patients: usize,
    /// Two measures, and Spearman's correlation between them.
    pub agreement: Vec<(ImportanceMeasure, ImportanceMeasure, f64)>,
    pub leak: Option<Leak>,
    pub provenance: Vec<Provenance>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct FeatureImportance {
    pub feature: String,
    /// Its mean absolute Shapley value, on the margin scale.
    pub shap: f64,
    /// The rise in loss when it is shuffled among patients.
    pub permutation: Estimate,
    /// The rise in loss when everyone is given its median, or its commonest category.
    pub ablation: f64,
    /// Its share of the variance that the trees' splits explain, by their covers.
    pub splits: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ImportanceMeasure {
    Shap,
    Permutation,
    Ablation,
    Splits,
}

impl Method for ImportanceOptions {
    type Context = CohortContext;
    type Output = Importance;

    fn place() -> Option<Place> {
        Place::folded(Section::Reliance, say!(importance_title), Some(say!(importance_hint)))
    }

    async fn run(&self, context: &CohortContext, progress: &Progress) -> Result<Importance> {
        let study = context.study(progress).await?;
        let explained = &*study.explained(&progress.part(0, 8)).await?;
        let shap = explained.importance();
        let splits = splits::variance_shares(study);
        let mut strongest = explained.strongest(study.schema());
        strongest.truncate(MOST_FEATURES);

        let mut permuter = Permuter::new(study, strongest.len());
        let mut features = Vec::new();
        for (done, &feature) in strongest.iter().enumerate() {
            let progress = progress.rest(1, 8).part(done, strongest.len());
            let Rises { permuted, ablated } = permuter.rises(feature, &progress).await;
            features.push(FeatureImportance {
                feature: study.name(feature),
                shap: shap[feature],
                permutation: permuted,
                ablation: ablated,
                splits: splits.as_ref().map(|shares| shares[feature]),
            });
        }
        let settings = [(Setting::Repeats, REPEATS as f64)];
        let permuted = study.provenance(say!(method_importance), permuter.patients(), &settings);
        Ok(Importance {
            agreement: agreement(&features),
            features,
            supervised: permuter.is_supervised,
            patients: permuter.patients(),
            leak: Leak::suspected(explained, study.schema(), study.outcomes),
            provenance: vec![explained.provenance.clone(), permuted],
        })
    }

    fn provenance(&self, found: &Importance, _: &CohortContext) -> Vec<Provenance> {
        found.provenance.clone()
    }

    fn present(&self, found: &Importance, about: &AboutCohort, panel: &mut Panel) {
        panel.error = say!(accuracy_intervals);
        panel.guide(say!(importance_guide, supervised = found.supervised));
        let row = |own: &FeatureImportance| Ranked {
            name: about.label(&own.feature),
            estimate: own.permutation,
        };
        let mut rows: Vec<_> = found.features.iter().map(row).collect();
        rows.order_by(|a, b| b.estimate.value.total_cmp(&a.estimate.value));
        let axis = Ruler::from_zero(say!(importance_axis, sample = about.sampled(found.patients)));
        let chart = ranking(say!(importance_chart), axis, Style::Markers, &rows);
        let chart = chart.captioned(say!(caption_importance), found.provenance.last());
        panel.chart(say!(importance_chart), about.titled_with_outcomes(chart));
        panel.table(say!(importance_table), table(&found.features, about));

        let has_splits = found.features.iter().any(|own| own.splits.is_some());
        let pairs = found.agreement.iter().map(|&(first, second, rho)| {
            say!(
                importance_pair,
                first = first.name(),
                second = second.name(),
                rho = places(rho, 2)
            )
        });
        let splits = if has_splits { say!(importance_splits_note) } else { Text::default() };
        panel.hint(splits.then(say!(importance_agreement, pairs = Text::semicolons(pairs))));
    }
}

impl ImportanceMeasure {
    /// Those that the features have.
    fn among(features: &[FeatureImportance]) -> Vec<Self> {
        let mut measures = vec![Self::Shap, Self::Permutation, Self::Ablation];
        if features.iter().any(|own| own.splits.is_some()) {
            measures.push(Self::Splits);
        }
        measures
    }

    fn of(self, feature: &FeatureImportance) -> f64 {
        match self {
            Self::Shap => feature.shap,
            Self::Permutation => feature.permutation.value,
            Self::Ablation => feature.ablation,
            Self::Splits => feature.splits.unwrap_or_default(),
        }
    }

    fn name(self) -> Text {
        match self {
            Self::Shap => say!(importance_shap),
            Self::Permutation => say!(importance_permutation),
            Self::Ablation => say!(importance_ablation),
            Self::Splits => say!(importance_splits),
        }
    }

    fn heading(self) -> Text {
        match self {
            Self::Shap => say!(importance_shap),
            Self::Permutation => say!(importance_permutation_column),
            Self::Ablation => say!(importance_ablation_column),
            Self::Splits => say!(importance_splits_column),
        }
    }
}

fn agreement(features: &[FeatureImportance]) -> Vec<(ImportanceMeasure, ImportanceMeasure, f64)> {
    let measures = ImportanceMeasure::among(features);
    let values =
        |measure: ImportanceMeasure| features.iter().map(|own| measure.of(own)).collect::<Vec<_>>();
    let mut pairs = Vec::new();
    for (place, &first) in measures.iter().enumerate() {
        for &second in &measures[place + 1..] {
            pairs.push((first, second, rank_correlation(&values(first), &values(second))));
        }
    }
    pairs
}

fn table(features: &[FeatureImportance], about: &AboutCohort) -> Table {
    let measures = ImportanceMeasure::among(features);
    let cells = |own: &FeatureImportance| {
        let mut cells = vec![about.label(&own.feature)];
        for measure in &measures {
            let value = measure.of(own);
            let rank = 1 + features.iter().filter(|other| measure.of(other) > value).count();
            cells.push(say!(importance_ranked, value = digits(value, 2), rank));
        }
        cells
    };
    let headings = measures.iter().map(|measure| measure.heading());
    Table::new(
        [say!(cohort_feature)].into_iter().chain(headings),
        features.iter().take(MOST_RANKED).map(cells),
    )
}

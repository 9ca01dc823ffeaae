//! Which features act together? On the margin scale, where the link adds no interaction of its own.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::explain::Provenance;
use crate::job::Progress;
use crate::order::Order;
use crate::workspace::context::CohortContext;
use ndarray::{Array1, Array2, ArrayView2, Axis, aview_mut1};

use crate::Result;
use crate::audit::Study;
use crate::explain::{Setting, Target};
use crate::methods::{Method, Place, Section};
use crate::model::Scale;
use crate::narrate::share;
use crate::plot::{Chart, Drawing, Heat, HeatCell, Table};
use crate::present::estimate::amount;
use crate::present::{AboutCohort, Panel};
use crate::stats::mean;
use crate::words::{Text, say};

const MOST_FEATURES: usize = 8;
/// Each pair costs the square of this in predictions.
const H_ROWS: usize = 80;
const SHAP_ROWS: usize = 200;
const MOST_SHAP_FEATURES: usize = 200;
const MOST_LISTED: usize = 5;
/// A weaker pair is only rounding.
const LEAST_STRENGTH: f64 = 1e-9;

/// The search for pairs has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct PairsOptions {}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Pairs {
    /// The strongest features, by SHAP.
    pub features: Vec<String>,
    /// Strongest first.
    pub pairs: Vec<Pair>,
    /// How many were used for H², and then for SHAP interactions if the model has them.
    pub patients: Vec<usize>,
    /// In the same order.
    pub provenance: Vec<Provenance>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Pair {
    pub features: [String; 2],
    /// The mean absolute SHAP interaction, both halves together. For a model that has none, the root mean
    /// square of what the pair's partial dependence adds to its two parts.
    pub strength: f64,
    /// Friedman and Popescu's H² (2008): the share of the pair's variance that is interaction.
    pub h2: f64,
}

impl Method for PairsOptions {
    type Context = CohortContext;
    type Output = Pairs;

    fn place() -> Option<Place> {
        Place::folded(Section::Effects, say!(pairs_title), None)
    }

    async fn run(&self, context: &CohortContext, progress: &Progress) -> Result<Pairs> {
        let study = context.study(progress).await?;
        Result::clone(&*study.kept.get_or_run(study.key("pairs"), 0, search(study, progress)).await)
    }

    fn provenance(&self, found: &Pairs, _: &CohortContext) -> Vec<Provenance> {
        found.provenance.clone()
    }

    fn present(&self, found: &Pairs, about: &AboutCohort, panel: &mut Panel) {
        match found.pairs.first().filter(|pair| pair.strength >= LEAST_STRENGTH) {
            None => panel.text(say!(pairs_none)),
            Some(strongest) => {
                let guide = say!(caption_pairs, margin = about.margin());
                let chart = found.chart(strongest, about).captioned(guide, found.provenance.last());
                panel.chart(say!(pairs_chart), about.titled(chart));
                let listed = &found.pairs[..found.pairs.len().min(MOST_LISTED)];
                panel.table(say!(pairs_table), table(listed, about));
            }
        }
        let methods = found.provenance.iter().zip(&found.patients).map(|(made, &patients)| {
            say!(pairs_method, method = &made.method, sample = about.sampled(patients))
        });
        panel.hint(say!(pairs_note, methods = Text::semicolons(methods)));
    }
}

async fn search(study: Study<'_>, progress: &Progress) -> Result<Pairs> {
    let explained = study.explained(&progress.part(0, 4)).await?;
    let importance = explained.importance();
    let mut strongest = explained.ranked();
    strongest.retain(|&feature| importance[feature] > 0.0);
    strongest.truncate(MOST_FEATURES);

    let curves = strongest.len() * (strongest.len() + 1) / 2;
    let rows = study.sample(study.affordable(H_ROWS * H_ROWS, curves).isqrt()).values;
    let of_h = study.provenance(say!(method_friedmans_h), rows.nrows(), &[]);
    let mut patients = vec![rows.nrows()];
    let mut provenance = vec![Provenance { scale: Scale::Margin, ..of_h }];
    let mut shap = None;
    if has_shap_interactions(study) {
        let sample = study.sample(SHAP_ROWS).values;
        let found = study
            .explainer
            .interactions_of(sample.view(), Some(study.output), &progress.part(1, 4))
            .await?;
        shap = found.values.index_axis(Axis(1), study.output).abs().mean_axis(Axis(0));
        patients.push(sample.nrows());
        provenance.push(found.provenance.with(&[(Setting::Rows, sample.nrows() as f64)]));
    }
    let pairs = pairs_among(study, &strongest, rows.view(), shap, &progress.rest(2, 4)).await;
    let features = strongest.into_iter().map(|feature| study.name(feature)).collect();
    Ok(Pairs { features, pairs, patients, provenance })
}

fn has_shap_interactions(study: Study) -> bool {
    let values = study.schema().features.len() * study.schema().outputs.len();
    study.explainer.has_covers() && values <= MOST_SHAP_FEATURES
}

/// Strongest first. `shap` is `[feature][feature]`, with a pair's interaction halved between its two cells.
async fn pairs_among(
    study: Study<'_>,
    features: &[usize],
    rows: ArrayView2<'_, f64>,
    shap: Option<Array2<f64>>,
    progress: &Progress,
) -> Vec<Pair> {
    let target = study.target().on(Scale::Margin);
    let mut alone = Vec::new();
    let mut pairs = Vec::new();
    for (place, &weaker) in features.iter().enumerate() {
        let progress = progress.part(place, features.len());
        alone.push(centred_dependence(target, rows, &[weaker], &progress.still()).await);
        for (other, &stronger) in features[..place].iter().enumerate() {
            let both =
                centred_dependence(target, rows, &[weaker, stronger], &progress.part(other, place))
                    .await;
            let interaction = (&both - &alone[place] - &alone[other]).pow2().sum();
            let strength = match &shap {
                Some(shap) => 2.0 * shap[(weaker, stronger)],
                None => (interaction / rows.nrows() as f64).sqrt(),
            };
            pairs.push(Pair {
                features: [study.name(stronger), study.name(weaker)],
                strength,
                h2: interaction / both.pow2().sum().max(f64::MIN_POSITIVE),
            });
        }
    }
    pairs.order_by(|a, b| b.strength.total_cmp(&a.strength));
    pairs
}

/// The partial dependence on `features` at each row's own values of them, less its mean.
async fn centred_dependence(
    target: Target<'_>,
    rows: ArrayView2<'_, f64>,
    features: &[usize],
    progress: &Progress,
) -> Array1<f64> {
    let size = rows.nrows();
    let is_like = |a: usize, b: usize| {
        features.iter().all(|&feature| rows[(a, feature)].to_bits() == rows[(b, feature)].to_bits())
    };
    // Rows that have the same values share a point of the curve.
    let mut distinct: Vec<usize> = Vec::new();
    let mut points = Vec::new();
    for row in 0..size {
        let known = distinct.iter().position(|&other| is_like(row, other));
        points.push(known.unwrap_or(distinct.len()));
        distinct.extend(known.is_none().then_some(row));
    }
    let mut fill = |index: usize, row: &mut [f64]| {
        aview_mut1(row).assign(&rows.row(index % size));
        for &feature in features {
            row[feature] = rows[(distinct[index / size], feature)];
        }
    };
    let count = distinct.len() * size;
    let predictions = target.predict_made(rows.row(0), count, &mut fill, progress).await;
    let means: Vec<_> = predictions.chunks(size).map(|run| mean(run.iter().copied())).collect();
    let curve: Array1<f64> = points.into_iter().map(|point| means[point]).collect();
    &curve - mean(curve.iter().copied())
}

impl Pairs {
    fn chart(&self, strongest: &Pair, about: &AboutCohort) -> Chart {
        let line_of = |name: &String| {
            self.features
                .iter()
                .position(|other| other == name)
                .expect("a pair is of these features")
        };
        let mut cells = Vec::new();
        for pair in &self.pairs {
            let [row, column] = pair.features.each_ref().map(line_of);
            let strength = pair.strength / strongest.strength;
            let tooltip =
                say!(cohort_named_value, name = pair.name(about), value = amount(pair.strength));
            cells.push(HeatCell { row, column, strength, tooltip: tooltip.clone() });
            cells.push(HeatCell { row: column, column: row, strength, tooltip });
        }
        let names = self.features.iter().map(|name| about.label(name)).collect();
        let patients = self.patients.last().copied().unwrap_or_default();
        Chart {
            caption: Text::default(),
            title: say!(pairs_chart_title, sample = about.sampled(patients)),
            summary: say!(pairs_summary, pair = strongest.name(about)),
            table: table(&self.pairs, about),
            drawing: Drawing::Heat(Heat { names, cells, greatest: amount(strongest.strength) }),
        }
    }
}

impl Pair {
    fn name(&self, about: &AboutCohort) -> Text {
        let [first, second] = self.features.each_ref().map(|name| about.label(name));
        say!(pairs_name, first, second)
    }
}

fn table(pairs: &[Pair], about: &AboutCohort) -> Table {
    let columns = [say!(pairs_pair), say!(pairs_strength, margin = about.margin()), say!(pairs_h2)];
    Table::new(
        columns,
        pairs.iter().map(|pair| vec![pair.name(about), amount(pair.strength), share(pair.h2)]),
    )
}

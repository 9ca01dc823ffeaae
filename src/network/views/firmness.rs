//! How firm is the map? Five checks, each with a plain verdict.

use bedside_attribution::firmness::{self as checks, Deletion};
use bedside_attribution::{Method as MapMethod, Options, Subject as Checked};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::atlas::Atlas;
use super::other_maps::{name, options};
use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Method, Place, Section};
use crate::narrate::share;
use crate::network::{AboutCase, Baseline, CaseContext};
use crate::plot::{Axis, Chart, Drawing, Graph, Point, Ruler, Series, Style, Table, Tone};
use crate::present::estimate::{amount, places};
use crate::present::{Panel, Subject};
use crate::stats::{by_size, mean, quantile};
use crate::words::{Text, say};

/// The correlation from which two maps count as alike. It is a rule of thumb.
pub const ALIKE: f64 = 0.6;
/// One that follows the layers, and one that only asks the model.
const SECOND_OPINIONS: [MapMethod; 2] = [MapMethod::DeepLift, MapMethod::Occlusion];
const STAGES: usize = 8;

/// The checks have no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct MapFirmnessOptions {}

/// Each likeness is the correlation of another map with the default one, over `parts` parts.
#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MapFirmness {
    pub parts: usize,
    pub deletion: DeletionCheck,
    pub with_noise: f64,
    pub from_other_baseline: f64,
    pub with_random_weights: f64,
    pub methods: Vec<MethodLikeness>,
    pub provenance: Provenance,
    #[serde(skip)]
    baselines: [Text; 2],
}

#[derive(Clone, Serialize, Tsify)]
pub struct DeletionCheck {
    pub passed: bool,
    /// How many of the random orders moved the score less.
    pub beaten: usize,
    /// How much is gone at each point.
    pub shares: Vec<f64>,
    /// The raw score at each point.
    pub highlighted: Vec<f64>,
    /// The same for each random order.
    pub random: Vec<Vec<f64>>,
}

#[derive(Clone, Serialize, Tsify)]
pub struct MethodLikeness {
    pub name: Text,
    pub likeness: f64,
}

impl Method for MapFirmnessOptions {
    type Context = CaseContext;
    type Output = MapFirmness;

    fn place() -> Option<Place> {
        Place::within(Section::Firmness, say!(firmness_title))
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<MapFirmness> {
        let stage = |index| progress.part(index, STAGES);
        let (network, inputs) = (&context.network, context.inputs());
        let atlas = Atlas::of(context);
        let segments = atlas.segments(context);
        let path = context.integrated(Baseline::Neutral, &stage(0)).await?;
        let found = &path.attribution;

        let own = options(MapMethod::IntegratedGradients, &atlas, context)?;
        let checked = Checked::new(&network.graph, inputs, &own)?;
        let deletion = checks::deletion(&checked, &found.values, &segments, &stage(1)).await?;
        let noise = checks::under_noise(&checked, found, &segments, &stage(2)).await?;
        // Beats that do not line up average to a flat line, which would be no other start.
        let has_average = atlas.is_picture() && context.reference.is_some();
        let other = if has_average { Baseline::Average } else { Baseline::Blurred };
        let start = context.baseline(other)?;
        let moved = checks::from_baseline(&checked, found, &start, &segments, &stage(3)).await?;
        let redrawn = checks::randomised(&checked, found, &segments, &progress.part(2, 4)).await?;

        // One draw can be alike by luck, so the middle one counts.
        let untrained = redrawn.iter().filter(|draw| draw.layers == draw.of);
        let untrained: Vec<_> = untrained.map(|draw| draw.similarity.regions).collect();
        let middle = by_size(&untrained).get(untrained.len() / 2).map(|&draw| untrained[draw]);

        let mut methods = Vec::new();
        for (index, method) in SECOND_OPINIONS.into_iter().enumerate() {
            let asked =
                Options { segments: Some(segments.clone()), ..options(method, &atlas, context)? };
            let progress = stage(STAGES - SECOND_OPINIONS.len() + index);
            let second = context.attribute(asked, &progress).await?;
            let likeness = checks::similarity(&found.values, &second.values, &segments)?.regions;
            methods.push(MethodLikeness { name: name(method), likeness });
        }
        Ok(MapFirmness {
            parts: segments.sizes().iter().filter(|&&size| size > 0.0).count(),
            deletion: DeletionCheck::of(deletion),
            with_noise: noise.regions,
            from_other_baseline: moved.regions,
            with_random_weights: middle.unwrap_or(1.0),
            methods,
            provenance: Provenance {
                exact: false,
                seed: Some(context.seed),
                ..network.provenance(say!(method_firmness))
            },
            baselines: [Baseline::Neutral, other].map(|baseline| context.baseline_name(baseline)),
        })
    }

    fn provenance(&self, found: &MapFirmness, _: &CaseContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &MapFirmness, _: &AboutCase, panel: &mut Panel) {
        let detail = found.deletion.tell(panel);

        let (passed, likeness) = judged(found.with_noise);
        panel.verdict(
            passed,
            say!(map_firmness_noise, passed),
            say!(map_firmness_noise_detail, likeness),
        );

        let (passed, likeness) = judged(found.from_other_baseline);
        let [own, other] = &found.baselines;
        let moved = say!(map_firmness_baseline_detail, own, other, likeness);
        panel.verdict(passed, say!(map_firmness_baseline, passed), moved);

        // The same pattern with its sign turned is still the input's, and not the model's.
        let passed = !judged(found.with_random_weights.abs()).0;
        let likeness = judged(found.with_random_weights).1;
        panel.verdict(
            passed,
            say!(map_firmness_weights, passed),
            say!(map_firmness_weights_detail, likeness),
        );

        MethodLikeness::tell(&found.methods, panel);

        panel.hint(say!(map_firmness_guide, count = found.parts, alike = places(ALIKE, 1)));
        panel.chart(say!(map_firmness_chart), found.deletion.chart(detail, None));
    }
}

/// Whether two maps are alike, by their correlation as it is written.
pub fn judged(correlation: f64) -> (bool, Text) {
    ((100.0 * correlation).round() >= 100.0 * ALIKE, places(correlation, 2))
}

impl MethodLikeness {
    pub(super) fn tell(methods: &[Self], panel: &mut Panel) {
        let passed = methods.iter().all(|method| judged(method.likeness).0);
        let matches = Text::all_of(methods.iter().map(|method| {
            say!(
                map_firmness_method_match,
                likeness = judged(method.likeness).1,
                method = &method.name
            )
        }));
        panel.verdict(
            passed,
            say!(map_firmness_methods, passed),
            say!(map_firmness_methods_detail, matches),
        );
    }
}

impl DeletionCheck {
    pub(super) fn of(found: Deletion) -> Self {
        let reach = |curve: &[f64]| -found.direction * mean(curve.iter().copied());
        let own = reach(&found.highlighted);
        let beaten = found.random.iter().filter(|curve| reach(curve) < own).count();
        let Deletion { shares, highlighted, random, beats_chance, .. } = found;
        Self { passed: beats_chance, beaten, shares, highlighted, random }
    }

    /// It gives the verdict's detail back.
    pub(super) fn tell(&self, panel: &mut Panel) -> Text {
        let Self { passed, beaten, ref random, .. } = *self;
        let detail = say!(map_firmness_deletion_detail, beaten, orders = random.len());
        panel.verdict(passed, say!(map_firmness_deletion, passed), detail.clone());
        detail
    }

    /// Its scores are raw, unless they are predictions of a `subject`.
    pub(super) fn chart(&self, summary: Text, subject: Option<&Subject>) -> Chart {
        let amount = |score: f64| subject.map_or_else(|| amount(score), |own| own.figure(score));
        let (mut highlighted, mut random, mut rows) = (Vec::new(), Vec::new(), Vec::new());
        let names = [say!(map_firmness_highlighted), say!(map_firmness_random)];
        for (point, (&gone, &own)) in self.shares.iter().zip(&self.highlighted).enumerate() {
            let mut scores: Vec<_> = self.random.iter().map(|curve| curve[point]).collect();
            let usual = mean(scores.iter().copied());
            let span = Some([0.025, 0.975].map(|share| quantile(&mut scores, share)));
            let placed = |name: &Text, score: f64| {
                let label = say!(plot_label_and_detail, label = name, detail = share(gone));
                Point::at(gone, score).saying(say!(plot_branch, label, figure = amount(score)))
            };
            highlighted.push(placed(&names[0], own));
            random.push(Point { span, ..placed(&names[1], usual) });
            rows.push(vec![share(gone), amount(own), amount(usual)]);
        }
        let [first, second] = names;
        let series = vec![
            Series::new(
                say!(map_firmness_band, name = &second),
                Style::Banded,
                Tone::Nth(2),
                random,
            ),
            Series::new(first.clone(), Style::Line, Tone::Warm, highlighted),
        ];
        let x = Ruler::new(say!(map_firmness_removed), Axis::Percent, &[0.0]);
        let y = match subject {
            Some(own) => Ruler::new(own.predicted().capitalised(), super::steps::axis(own), &[]),
            None => Ruler::new(say!(map_firmness_score), Axis::Linear, &[]),
        };
        Chart {
            title: say!(map_firmness_chart),
            summary,
            caption: Text::default(),
            table: Table::new([say!(map_firmness_removed), first, second], rows),
            drawing: Drawing::graph(Graph::new(x, y, series)),
        }
    }
}

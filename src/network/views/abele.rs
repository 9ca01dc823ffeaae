//! Generated cases that the model decides as it does this one, and others that it decides otherwise.

use std::rc::Rc;

use bedside_rules::abele::{self, Abele, Explanation, Generated, Local, Predictor, Withheld};
use bedside_rules::genetic::{self, Pending};
use bedside_rules::lore::GROWTH;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::atlas::Atlas;
use super::decided::{TreeFidelity, thresholds};
use super::drawn::{self, Shading};
use super::miniature::{Focus, MOST_LANES, miniature};
use super::shares::{self, RegionShare};
use crate::explain::{Provenance, Setting};
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::narrate::share;
use crate::network::{AboutCase, CaseContext};
use crate::plot::{Chart, Miniature, ShadeKey, Shelf, Table, Tile, Tone};
use crate::present::Panel;
use crate::stats::by_size;
use crate::words::{Text, say};
use crate::{Error, Result};

/// Of each kind.
const MOST_SHOWN: usize = 4;
/// A copy that keeps less has lost detail that may matter.
const GOOD_LIKENESS: f64 = 0.8;
/// With less in any one region, a change is said to be spread widely.
const CLEAR_SHARE: f64 = 1.0 / 3.0;

/// ABELE has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct AbeleOptions {}

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct GeneratedExamples {
    pub threshold: f64,
    /// Whether this case is at or above it.
    pub above: bool,
    /// The scale that the encoder and decoder were found to work in.
    #[tsify(type = "'prepared' | 'unscaled' | 'bytes' | 'signed'")]
    pub scale: abele::Scale,
    pub reconstruction: GeneratedCase,
    /// The share of this case's variance that the reconstruction keeps.
    pub likeness: f64,
    /// Why there is no explanation, if there is none.
    pub withheld: Option<Text>,
    pub explanation: Option<LatentExplanation>,
    pub provenance: Provenance,
    #[serde(skip)]
    own: Miniature,
    #[serde(skip)]
    atlas: Rc<Atlas>,
}

/// It is no patient's.
#[derive(Clone, Serialize, Tsify)]
pub struct GeneratedCase {
    /// Always true.
    pub generated: bool,
    /// Prepared input, in the model's layout.
    pub values: Vec<f32>,
    pub prediction: f64,
    #[serde(skip)]
    miniature: Miniature,
}

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct LatentExplanation {
    pub exemplars: Vec<GeneratedCase>,
    pub counter_exemplars: Vec<GeneratedCase>,
    /// The reconstruction less the nearest cases that were generated on the other side, in the model's layout.
    pub contrast: Option<Vec<f32>>,
    /// Each region's share of that change, largest first.
    pub regions: Vec<RegionShare>,
    /// The paper's map: the reconstruction less the exemplars' median.
    pub saliency: Option<Vec<f32>>,
    pub fidelity: TreeFidelity,
    /// How often the model decides as it does this case, among fresh samples that meet the exemplars' rule.
    pub precision: f64,
}

impl Predictor for CaseContext {
    fn predict<'a>(&'a self, input: Vec<f32>, progress: &'a Progress) -> Pending<'a, f64> {
        Box::pin(async move {
            let mut inputs = self.inputs().to_vec();
            inputs[self.network.input] = input;
            self.network.predict(&inputs, progress).await.map_or(f64::NAN, |all| all[self.output])
        })
    }

    fn work(&self) -> u64 {
        self.network.graph.cost().work
    }
}

impl Method for AbeleOptions {
    type Context = CaseContext;
    type Output = GeneratedExamples;

    fn place() -> Option<Place> {
        Place::within(Section::Generated, say!(abele_question))
    }

    fn applies(context: &CaseContext) -> Applies {
        match context.generator {
            Some(_) => Applies::Yes,
            None if context.is_handed_over => Applies::No,
            None => Applies::Needs(say!(abele_needs_pair)),
        }
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<GeneratedExamples> {
        let generator = context.generator.as_ref();
        let generator = generator.ok_or_else(|| Error::Refused(say!(abele_needs_pair)))?;
        let (network, reference) = (&context.network, context.reference.as_deref());
        let threshold = thresholds(context, &progress.still()).await?[context.output];
        let calibration = generator.calibration(network, reference, &progress.part(0, 20)).await?;
        let (input, above) = (&context.inputs()[network.input], context.prediction >= threshold);
        let abele = Abele {
            autoencoder: &generator.autoencoder(network),
            calibration: calibration.as_ref(),
            model: context,
            input,
            threshold,
            is_above: above,
            seed: context.seed,
        };
        let Explanation { scale, reconstruction, likeness, local } =
            abele.explain(&progress.rest(1, 20)).await?;

        let atlas = Atlas::of(context);
        let channels =
            most_changed(local.as_ref().ok().and_then(|own| own.contrast.as_deref()), &atlas);
        let focus = Focus { channels: &channels, ..Focus::default() };
        let small = |input: &[f32]| miniature(network, &network.unscaled(input), &focus);
        let case = |made: &Generated| GeneratedCase {
            generated: true,
            values: made.input.clone(),
            prediction: made.prediction,
            miniature: small(&made.input),
        };
        let mut provenance = Provenance::estimate(say!(abele_method), &network.head, context.seed);
        provenance = provenance.with(&[(Setting::Threshold, threshold)]);
        provenance.background_rows = calibration.map(|own| own.cases);
        if let Ok(local) = &local {
            provenance = provenance.sampling(local.fidelity.samples).with(&[
                (Setting::Population, local.population as f64),
                (Setting::Generations, genetic::GENERATIONS as f64),
                (Setting::Depth, GROWTH.depth as f64),
            ]);
        }
        Ok(GeneratedExamples {
            threshold,
            above,
            scale,
            reconstruction: case(&reconstruction),
            likeness,
            withheld: local.as_ref().err().map(|&why| reason(why, likeness)),
            explanation: local.ok().map(|local| LatentExplanation::new(local, &atlas, &case)),
            provenance,
            own: small(input),
            atlas,
        })
    }

    fn provenance(&self, found: &GeneratedExamples, _: &CaseContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &GeneratedExamples, about: &AboutCase, panel: &mut Panel) {
        let tile = |made: &GeneratedCase| Tile {
            label: say!(abele_tile, figure = figure(made.prediction, found, about)),
            miniature: made.miniature.clone(),
            patient: None,
        };
        let label = say!(abele_own_tile, figure = figure(about.prediction, found, about));
        let own = Tile { label, miniature: found.own.clone(), patient: None };
        let tiles = vec![own, tile(&found.reconstruction)];
        let mut shelves = vec![Shelf { heading: say!(abele_copy_shelf), tiles }];
        let gallery = |shelves| {
            Chart::gallery(say!(abele_gallery), shelves)
                .captioned(say!(abele_caution), [&found.provenance])
        };
        let Some(local) = &found.explanation else {
            panel.verdict(false, say!(abele_withheld), found.withheld.clone().unwrap_or_default());
            return panel.chart(say!(abele_gallery), gallery(shelves));
        };

        let (noun, threshold) = (about.noun(), about.level(found.threshold));
        panel.text(match local.regions.first() {
            Some(RegionShare { name, share: part, .. }) => {
                say!(
                    abele_sentence,
                    noun,
                    above = !found.above,
                    threshold = &threshold,
                    region = name,
                    is_spread = *part < CLEAR_SHARE,
                    share = share(*part)
                )
            }
            None => say!(abele_no_crossing, noun, above = !found.above, threshold = &threshold),
        });
        panel.warn(say!(abele_caution));
        let likeness = share(found.likeness);
        if found.likeness < GOOD_LIKENESS {
            panel.warn(say!(abele_rough_copy, likeness = &likeness));
        }
        if let Some(warning) = local.fidelity.warning() {
            panel.warn(warning);
        }
        for (cases, above) in
            [(&local.exemplars, found.above), (&local.counter_exemplars, !found.above)]
        {
            let heading =
                say!(abele_shelf, is_same = above == found.above, above, threshold = &threshold);
            shelves.extend(
                (!cases.is_empty())
                    .then(|| Shelf { heading, tiles: cases.iter().map(tile).collect() }),
            );
        }
        panel.chart(say!(abele_gallery), gallery(shelves));
        for (map, is_contrast) in [(&local.contrast, true), (&local.saliency, false)] {
            if let Some(map) = map {
                let title = say!(abele_map, is_contrast);
                panel.guide(say!(abele_map_guide, is_contrast));
                panel.chart(title.clone(), map_chart(title, map, found));
            }
        }
        let assumed =
            found.provenance.background_rows.is_none().then(|| say!(abele_assumed_spread));
        panel.hint(say!(abele_copy, likeness).then(local.fidelity.sentence()).then(assumed));
        panel.error = local.fidelity.sentence();
    }
}

impl LatentExplanation {
    fn new(local: Local, atlas: &Atlas, case: &dyn Fn(&Generated) -> GeneratedCase) -> Self {
        let shown = |all: &[Generated]| all.iter().take(MOST_SHOWN).map(case).collect();
        Self {
            exemplars: shown(&local.exemplars),
            counter_exemplars: shown(&local.counter_exemplars),
            regions: local
                .contrast
                .as_ref()
                .map(|own| regions(&sizes(own, atlas), atlas))
                .unwrap_or_default(),
            contrast: local.contrast,
            saliency: local.saliency,
            fidelity: TreeFidelity::new(local.fidelity),
            precision: local.rule.precision,
        }
    }
}

fn reason(why: Withheld, likeness: f64) -> Text {
    match why {
        Withheld::Unlike => say!(abele_unlike, likeness = share(likeness.max(0.0))),
        Withheld::OtherSide => say!(abele_other_side),
        Withheld::UnknownSpread => say!(abele_unknown_spread),
        Withheld::NotFinite => say!(abele_not_finite),
    }
}

/// It stays on its side of the threshold.
fn figure(prediction: f64, found: &GeneratedExamples, about: &AboutCase) -> Text {
    crate::narrate::figure(&about.schema, about.output, prediction, &[found.threshold])
}

/// A change's sign is that of brightness or voltage, and would be taken for the risk's.
fn sizes(change: &[f32], atlas: &Atlas) -> Shading {
    Shading::of_input(&Vec::from_iter(change.iter().map(|value| value.abs())), atlas)
}

/// Each one's share of the squared change.
fn regions(sizes: &Shading, atlas: &Atlas) -> Vec<RegionShare> {
    let mut sums = vec![0.0; atlas.rows() * atlas.part_count()];
    for (region, &size) in atlas.labels().zip(&sizes.values) {
        sums[region] += f64::from(size).powi(2);
    }
    let total = sums.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    shares::ranked(atlas, &Vec::from_iter(sums.iter().map(|sum| sum / total)))
}

/// The channels of a signal that its miniatures show.
fn most_changed(contrast: Option<&[f32]>, atlas: &Atlas) -> Vec<usize> {
    let sizes = contrast.map(|own| sizes(own, atlas).values).unwrap_or_default();
    let sums: Vec<f64> =
        sizes.chunks(atlas.length()).map(|own| own.iter().sum::<f32>().into()).collect();
    let ranked = by_size(&sums);
    (0..sums.len())
        .filter(|channel| ranked.iter().take(MOST_LANES).any(|own| own == channel))
        .collect()
}

fn map_chart(title: Text, change: &[f32], found: &GeneratedExamples) -> Chart {
    let (atlas, sizes) = (&found.atlas, sizes(change, &found.atlas));
    let regions = regions(&sizes, atlas);
    let cells = |own: &RegionShare| vec![own.name.clone().capitalised(), share(own.share)];
    let told = |own: &RegionShare| say!(plot_branch, label = &own.name, figure = share(own.share));
    let key =
        ShadeKey { positive: (Tone::Accent, say!(abele_map_key)), negative: None, is_marks: false };
    let chart = Chart {
        title,
        summary: Text::semicolons(regions.iter().take(MOST_SHOWN).map(told)).capitalised(),
        caption: Text::default(),
        table: Table::new([say!(region_column), say!(abele_map_column)], regions.iter().map(cells)),
        drawing: drawn::drawing(atlas, &sizes, key, &[], true),
    };
    chart.captioned(say!(abele_caution), [&found.provenance])
}

//! The other methods' maps. Each is computed only when it is asked for.

use std::rc::Rc;

use bedside_attribution::{Error as MapError, Method as MapMethod, Options, Subject as Checked};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::atlas::Atlas;
use super::drawn::{self, Shading};
use super::items::others as of_items;
use super::shares;
use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Method, Place, Section};
use crate::narrate::share;
use crate::network::{AboutCase, Baseline, CaseContext};
use crate::plot::{Chart, ShadeKey, Table, Tone};
use crate::present::{Panel, Subject};
use crate::stats::by_size;
use crate::words::{Number, Text, say};

/// By the passes through the network that each takes.
const CHEAPEST_FIRST: [MapMethod; 17] = {
    use MapMethod::*;
    [
        GradCam,
        GradCamPlusPlus,
        Cam,
        EigenCam,
        Gradient,
        GradientTimesInput,
        GuidedBackprop,
        Deconvolution,
        DeepLift,
        Lrp,
        ContrastiveLrp,
        DeepShap,
        SmoothGrad,
        Occlusion,
        IGos,
        Lime,
        Shapley,
    ]
};

/// The list of methods has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct OtherMapsOptions {}

#[derive(Clone, Serialize, Tsify)]
pub struct OtherMaps {
    /// Cheapest first.
    pub methods: Vec<OfferedMap>,
}

#[derive(Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct OfferedMap {
    #[tsify(type = "string")]
    pub method: MapMethod,
    pub name: Text,
    /// What its map shows.
    pub about: Text,
    /// Why it has no meaning for this network, if so.
    pub obstacle: Option<Text>,
}

/// The options of one other map.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(default)]
pub struct OtherMapOptions {
    /// As in `attribute`. Default "gradCam".
    #[tsify(type = "string")]
    pub method: MapMethod,
}

impl Default for OtherMapOptions {
    fn default() -> Self {
        Self { method: MapMethod::GradCam }
    }
}

#[derive(Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct OtherMap {
    /// Why there is no map, if there is none.
    pub obstacle: Option<Text>,
    /// Each region's share of the whole map's size, largest first. A coarse map of a signal names no channel.
    /// A history's, a text's or a sequence's regions are its items.
    pub regions: Vec<shares::RegionShare>,
    /// An estimate's error, as a share of the map's length.
    pub error: Option<f64>,
    pub provenance: Provenance,
    #[serde(skip)]
    pub(super) drawn: Option<(Rc<Atlas>, Shading)>,
}

impl OtherMap {
    pub(super) fn barred(obstacle: Text, provenance: Provenance) -> Self {
        Self { obstacle: Some(obstacle), regions: Vec::new(), error: None, provenance, drawn: None }
    }
}

impl OfferedMap {
    fn new(method: MapMethod, obstacle: Option<Text>) -> Self {
        let about = say!(other_map_about, method = key_of(method));
        Self { method, name: name(method).capitalised(), about, obstacle }
    }
}

impl Method for OtherMapsOptions {
    type Context = CaseContext;
    type Output = OtherMaps;

    fn place() -> Option<Place> {
        Place::within(Section::OtherMaps, say!(section_other_maps))
    }

    fn is_reported(&self) -> bool {
        false
    }

    async fn run(&self, context: &CaseContext, _: &Progress) -> Result<OtherMaps> {
        if context.network.has_items() {
            let offer = |method| OfferedMap::new(method, of_items::obstacle(method, context));
            return Ok(OtherMaps {
                methods: of_items::offered(context).into_iter().map(offer).collect(),
            });
        }
        let mut methods = Vec::new();
        let atlas = Atlas::of(context);
        for method in CHEAPEST_FIRST {
            let asked = options(method, &atlas, context)?;
            let checked = Checked::new(&context.network.graph, context.inputs(), &asked)?;
            methods.push(OfferedMap::new(method, checked.obstacle().as_ref().map(obstacle)));
        }
        Ok(OtherMaps { methods })
    }

    fn provenance(&self, _: &OtherMaps, _: &CaseContext) -> Vec<Provenance> {
        Vec::new()
    }

    fn present(&self, _: &OtherMaps, _: &AboutCase, panel: &mut Panel) {
        panel.guide(say!(other_maps_guide));
    }
}

impl Method for OtherMapOptions {
    type Context = CaseContext;
    type Output = OtherMap;

    fn place() -> Option<Place> {
        None
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<OtherMap> {
        let method = self.method;
        if context.network.has_items() {
            return of_items::run(method, context, progress).await;
        }
        let mut provenance = context.network.provenance(name(method));
        let (network, atlas) = (&context.network, Atlas::of(context));
        let asked = options(method, &atlas, context)?;
        let found = match context.attribute(asked.clone(), progress).await {
            Err(error) if error.does_not_apply() => {
                return Ok(OtherMap::barred(obstacle(&error), provenance));
            }
            found => found?,
        };
        provenance.exact = found.steps <= 1 || method == MapMethod::Occlusion;
        provenance.samples = (found.steps > 1).then_some(found.steps);
        provenance.seed = method.uses_seed().then_some(context.seed);
        let fine = Shading::of_input(&found.on_inputs(&asked.layouts)?[network.input], &atlas);
        let regions = regions(method, fine.values.clone(), &atlas);
        // A signal that is read as a picture has channels along one side of its layer.
        let is_plain = method.is_coarse() && found.shape.len() == atlas.form.extent.len();
        let map = if is_plain {
            Shading { values: found.values.concat(), extent: found.shape.clone() }
        } else {
            fine
        };
        Ok(OtherMap {
            obstacle: None,
            regions,
            error: found.error,
            provenance,
            drawn: Some((atlas, map)),
        })
    }

    fn provenance(&self, found: &OtherMap, _: &CaseContext) -> Vec<Provenance> {
        Vec::from_iter(found.obstacle.is_none().then(|| found.provenance.clone()))
    }

    fn present(&self, found: &OtherMap, about: &AboutCase, panel: &mut Panel) {
        if let Some(obstacle) = &found.obstacle {
            return panel.text(obstacle.clone());
        }
        if found.regions.is_empty() {
            return panel.text(say!(other_map_blank));
        }
        match &found.drawn {
            Some((atlas, map)) => self.draw(found, atlas, map, about, panel),
            None => {
                panel.guide(say!(other_map_about, method = key_of(self.method)));
                of_items::draw(self.method, &found.regions, about, panel);
            }
        }
        if let Some(error) = found.error {
            panel.error = say!(other_map_error, error = share(error));
            panel.hint(panel.error.clone());
        }
    }
}

impl OtherMapOptions {
    fn draw(
        &self,
        found: &OtherMap,
        atlas: &Atlas,
        map: &Shading,
        about: &AboutCase,
        panel: &mut Panel,
    ) {
        let figure = |share: f64| {
            let percent = Number::fixed(100.0 * share, 1).percent();
            Text::from(if is_summed(self.method) { percent.signed() } else { percent })
        };
        let mention = |it: &shares::RegionShare| {
            say!(other_map_share, region = it.name.clone().capitalised(), share = figure(it.share))
        };
        let mut tooltips =
            vec![Text::default(); found.regions.iter().map(|it| it.region + 1).max().unwrap_or(0)];
        found.regions.iter().for_each(|it| tooltips[it.region] = mention(it));
        let known = if self.method.is_coarse() { atlas.part_count() } else { atlas.count() };
        tooltips.resize(known, Text::default());
        let count = if atlas.is_picture() { known } else { atlas.count() };
        let tooltips: Vec<_> = tooltips.into_iter().cycle().take(count).collect();

        let drawing = drawn::drawing(atlas, map, key(self.method, about), &tooltips, true);
        let title = name(self.method).capitalised();
        let row = |it: &shares::RegionShare| vec![it.name.clone().capitalised(), figure(it.share)];
        let largest = Text::semicolons(found.regions.iter().take(3).map(mention));
        let meaning = say!(other_map_about, method = key_of(self.method));
        let chart = Chart {
            title: say!(cohort_chart_title, title = &title, subject = about.predicted()),
            summary: say!(map_summary, largest),
            caption: Text::default(),
            table: Table::new(
                [say!(region_column), say!(other_map_column)],
                found.regions.iter().map(row),
            ),
            drawing,
        };
        panel.chart(
            title,
            chart.captioned(meaning.then(shares::caution(atlas)), [&found.provenance]),
        );
        if self.method.is_coarse() && atlas.rows() > 1 {
            panel.hint(say!(other_map_no_channel));
        }
    }
}

/// From the default map's baseline, and on its regions.
pub fn options(method: MapMethod, atlas: &Atlas, context: &CaseContext) -> Result<Options> {
    Ok(Options {
        method,
        seed: context.seed,
        baseline: Some(context.baseline(Baseline::Neutral)?),
        segments: method.uses_segments().then(|| atlas.segments(context)),
        references: if method == MapMethod::DeepShap { context.references() } else { Vec::new() },
        ..context.network.options(context.output)
    })
}

fn obstacle(error: &MapError) -> Text {
    let lack = match error {
        MapError::NoFeatureMap => "featureMap",
        MapError::NoPooledHead => "pooledHead",
        MapError::NoOtherClass => "otherClass",
        MapError::NoReferences => "references",
        MapError::NoDifference => "difference",
        _ => "other",
    };
    say!(other_map_obstacle, lack)
}

pub fn name(method: MapMethod) -> Text {
    say!(other_map_name, method = key_of(method))
}

/// In the catalogue.
fn key_of(method: MapMethod) -> String {
    serde_json::to_value(method).unwrap_or_default().as_str().unwrap_or_default().to_owned()
}

/// Slopes of either sign would cancel in a sum, so their sizes are counted.
fn is_summed(method: MapMethod) -> bool {
    method.is_signed() && !method.is_slope()
}

/// None if the map is blank.
fn regions(method: MapMethod, mut values: Vec<f32>, atlas: &Atlas) -> Vec<shares::RegionShare> {
    if !is_summed(method) {
        values.iter_mut().for_each(|value| *value = value.abs());
    }
    let mut sums = atlas.sums(&values);
    let is_pooled = method.is_coarse() && atlas.rows() > 1;
    if is_pooled {
        sums.truncate(atlas.part_count());
    }
    let whole: f64 = sums.iter().map(|sum| sum.abs()).sum();
    let named = |region: usize| shares::RegionShare {
        region,
        name: if is_pooled { atlas.part_name(region) } else { atlas.name(region) },
        share: sums[region] / whole,
    };
    by_size(&sums)
        .into_iter()
        .filter(|&region| whole > 0.0 && atlas.has(region))
        .map(named)
        .collect()
}

fn key(method: MapMethod, about: &Subject) -> ShadeKey {
    let mut key = shares::key(about);
    if !method.is_signed() {
        key = ShadeKey {
            positive: (Tone::Accent, say!(other_map_highlighted)),
            negative: None,
            ..key
        };
    } else if method.is_slope() {
        let name = |raises: bool| say!(other_map_slope, raises, noun = about.noun());
        key.positive.1 = name(true);
        key.negative = key.negative.map(|(tone, _)| (tone, name(false)));
    }
    key
}

//! The default map, and each named region's share of it. Most views start from these.

use std::rc::Rc;

use serde::Serialize;
use tsify::Tsify;

use super::atlas::Atlas;
use super::drawn::{Shading, usual_order};
use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::model::{Link, Scale};
use crate::narrate::{self, Effect};
use crate::network::{Baseline, CaseContext};
use crate::plot::{Chart, Drawing, Matrix, MatrixCell, ShadeKey, Table, Tone};
use crate::present::Subject;
use crate::stats::by_size;
use crate::words::{Number, Text, say};

/// In a summary.
const MOST_MENTIONED: usize = 3;

/// From the baseline's prediction to the patient's, region by region.
#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Shares {
    /// What the case is compared with, such as a flat line.
    pub against: Text,
    /// Its prediction.
    pub baseline: f64,
    pub prediction: f64,
    /// Largest first, in the prediction's own unit.
    pub regions: Vec<RegionShare>,
    /// How far the estimate is from adding up, in the same unit.
    pub gap: f64,
    /// The map's estimated error, as a share of its length.
    pub error: f64,
    pub provenance: Provenance,
    #[serde(skip)]
    pub atlas: Rc<Atlas>,
    #[serde(skip)]
    pub map: Shading,
    /// In the atlas's order.
    #[serde(skip)]
    pub sums: Vec<f64>,
}

#[derive(Clone, Serialize, Tsify)]
pub struct RegionShare {
    /// Its number: parts within channels.
    pub region: usize,
    pub name: Text,
    pub share: f64,
}

impl Shares {
    pub async fn of(context: &CaseContext, progress: &Progress) -> Result<Self> {
        Self::against(Baseline::Neutral, context, progress).await
    }

    pub async fn against(
        from: Baseline,
        context: &CaseContext,
        progress: &Progress,
    ) -> Result<Self> {
        let path = context.integrated(from, progress).await?;
        let atlas = Atlas::of(context);
        let map = Shading::of_input(&path.risk, &atlas);
        let sums = atlas.sums(&map.values);
        let against = context.baseline_name(from);
        let method = say!(map_method_from, baseline = &against);
        let provenance = Provenance {
            exact: false,
            scale: Scale::Response,
            rough: !path.is_final,
            ..context.network.provenance(method).sampling(path.steps)
        };
        Ok(Self {
            against,
            baseline: path.start,
            prediction: context.prediction,
            regions: ranked(&atlas, &sums),
            gap: context.prediction - path.start - sums.iter().sum::<f64>(),
            error: path.attribution.error.unwrap_or_default(),
            provenance,
            atlas,
            map,
            sums,
        })
    }

    pub fn chart(&self, title: Text, drawing: Drawing, about: &Subject) -> Chart {
        Chart {
            title,
            summary: summary(&self.regions, about),
            caption: caution(&self.atlas).then(Provenance::caption([&self.provenance])),
            table: table(&self.regions, about),
            drawing,
        }
    }

    /// How exact it is, and by which method.
    pub fn small_print(&self, about: &Subject) -> Text {
        let steps = self.provenance.samples.unwrap_or_default();
        let own = say!(map_own_error, error = narrate::share(self.error));
        say!(map_small_print, steps, baseline = &self.against)
            .then(error(self.gap, about))
            .then(own)
    }
}

/// Rounded up, and to no less than the bars' own rounding.
pub fn error(gap: f64, about: &Subject) -> Text {
    let tenths = |gap: f64| (1000.0 * gap).ceil().max(1.0) / 1000.0;
    let gap = if effect(about) == Effect::Points { tenths(gap.abs()) } else { gap.abs() };
    say!(map_error, gap = effect(about).error(gap))
}

/// What a map is not.
pub fn caution(atlas: &Atlas) -> Text {
    if atlas.is_picture() { say!(map_no_lesion) } else { say!(map_as_seen) }
}

pub fn ranked(atlas: &Atlas, sums: &[f64]) -> Vec<RegionShare> {
    let present = by_size(sums).into_iter().filter(|&region| atlas.has(region));
    present
        .map(|region| RegionShare { region, name: atlas.name(region), share: sums[region] })
        .collect()
}

/// How a share is told: in points of risk, or else as an amount.
pub fn effect(about: &Subject) -> Effect {
    Effect::of(Link::Identity, about.shown_quantity())
}

pub fn tone(change: f64, about: &Subject) -> Tone {
    Tone::of(change, &about.schema, about.output)
}

pub fn mention(name: Text, share: f64, about: &Subject) -> Text {
    say!(plot_branch, label = name, figure = effect(about).text(share))
}

/// In the atlas's order, as `sums` are.
pub fn tooltips(atlas: &Atlas, sums: &[f64], about: &Subject) -> Vec<Text> {
    let told = |(region, &share)| mention(atlas.name(region), share, about).capitalised();
    sums.iter().enumerate().map(told).collect()
}

pub fn summary(regions: &[RegionShare], about: &Subject) -> Text {
    let first = regions.iter().take(MOST_MENTIONED);
    let largest = Text::semicolons(first.map(|it| mention(it.name.clone(), it.share, about)));
    say!(map_summary, largest)
}

pub fn table(regions: &[RegionShare], about: &Subject) -> Table {
    let full = regions.first().map_or(0.0, |it| it.share);
    let row = |it: &RegionShare| {
        vec![it.name.clone().capitalised(), effect(about).text_among(it.share, full)]
    };
    Table::new([say!(region_column), say!(plot_effect)], regions.iter().map(row))
}

/// A map needs two colours even while the card has yet to say which way is bad.
pub fn key(about: &Subject) -> ShadeKey {
    let is_good = tone(1.0, about) == Tone::Cool;
    let [more, less] = if is_good { [Tone::Cool, Tone::Warm] } else { [Tone::Warm, Tone::Cool] };
    let name = |raises: bool| {
        say!(reasons_main_effect, raises, is_shared = false, noun = about.noun()).capitalised()
    };
    ShadeKey { positive: (more, name(true)), negative: Some((less, name(false))), is_marks: false }
}

/// Channels by parts. `full` is the share that has the most colour.
pub fn matrix(title: Text, atlas: &Atlas, sums: &[f64], full: f64, about: &Subject) -> Chart {
    let parts = atlas.part_count();
    let order = usual_order(&atlas.channels).unwrap_or_else(|| (0..atlas.rows()).collect());
    let figure = |share: f64| match effect(about) {
        Effect::Points => Number::fixed((1000.0 * share).round() / 10.0, 1).signed(),
        _ => Number::rounded(share, 2).signed(),
    };
    let cell = |region: usize| {
        let share = sums[region];
        MatrixCell {
            shade: if full > 0.0 { (share / full) as f32 } else { 0.0 },
            figure: figure(share).into(),
            tooltip: mention(atlas.name(region), share, about).capitalised(),
        }
    };
    let is_shown = |&part: &usize| {
        atlas.has(part) || sums.iter().skip(part).step_by(parts).any(|&it| it != 0.0)
    };
    let shown: Vec<_> = (0..parts).filter(is_shown).collect();
    let regions = order.iter().flat_map(|row| shown.iter().map(move |part| row * parts + part));
    let cells: Vec<_> = regions.map(cell).collect();
    let rows: Vec<_> = order.iter().map(|&row| atlas.row_name(row)).collect();
    let columns: Vec<_> = shown.iter().map(|&part| atlas.part_name(part)).collect();

    let line = |(name, cells): (&Text, &[MatrixCell])| {
        [name].into_iter().chain(cells.iter().map(|cell| &cell.figure)).cloned().collect()
    };
    let heads = [say!(region_channel, is_lead = atlas.is_ecg)].into_iter().chain(columns.clone());
    Chart {
        title,
        summary: summary(&ranked(atlas, sums), about),
        caption: Text::default(),
        table: Table::new(heads, rows.iter().zip(cells.chunks(shown.len())).map(line)),
        drawing: Drawing::Matrix(Matrix { rows, columns, cells, key: key(about) }),
    }
}

/// The size of the largest.
pub fn largest(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |most, value| value.abs().max(most))
}

/// What a table's figures are in.
pub fn unit_note(about: &Subject) -> Text {
    say!(map_unit, in_points = effect(about) == Effect::Points, noun = about.noun())
}

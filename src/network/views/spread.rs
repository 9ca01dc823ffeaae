//! How far several models agree on the regions.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::firmness::judged;
use super::shares::{self, Shares, effect};
use super::steps::axis;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::network::{AboutCase, CaseContext};
use crate::plot::{Axis, Chart, Drawing, Graph, Point, Ruler, Series, Style, Table, Tone};
use crate::present::{FileRole, Panel};
use crate::stats::{by_size, correlation, extent};
use crate::words::{Text, say};
use crate::{Error, Result};

const MOST_ROWS: usize = 8;

/// The spread has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct MapSpreadOptions {}

#[derive(Clone, Serialize, Tsify)]
pub struct MapSpread {
    /// The open model first.
    pub models: Vec<ModelShares>,
    /// Models whose regions are others, since they read other channels or another length.
    pub unlike: Vec<Text>,
}

#[derive(Clone, Serialize, Tsify)]
pub struct ModelShares {
    pub name: Text,
    pub shares: Shares,
    /// Of its regions' shares with the open model's.
    pub correlation: f64,
    /// In the order of the open model's regions.
    #[serde(skip)]
    matched: Vec<f64>,
}

impl Method for MapSpreadOptions {
    type Context = CaseContext;
    type Output = MapSpread;
    const COMPARES: Option<FileRole> = Some(FileRole::Compared);

    fn place() -> Option<Place> {
        Place::folded(Section::Firmness, say!(spread_question), None)
    }

    fn applies(context: &CaseContext) -> Applies {
        if context.rivals.is_empty() { Applies::Needs(say!(spread_needed)) } else { Applies::Yes }
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<MapSpread> {
        if context.rivals.is_empty() {
            return Err(Error::Refused(say!(spread_needed)));
        }
        let count = context.rivals.len() + 1;
        let own = Shares::of(context, &progress.part(0, count)).await?;
        let sums: Vec<_> = own.regions.iter().map(|region| region.share).collect();
        let mut found = MapSpread { models: Vec::new(), unlike: Vec::new() };
        for (index, (name, rival)) in (1..).zip(context.rivals()?) {
            let shares = Shares::of(&rival, &progress.part(index, count)).await?;
            let share_of = |region: &shares::RegionShare| {
                shares.regions.iter().find(|it| it.name == region.name).map(|it| it.share)
            };
            match own.regions.iter().map(share_of).collect::<Option<Vec<_>>>() {
                Some(matched) => {
                    let correlation = correlation(&sums, &matched);
                    found.models.push(ModelShares { name, shares, correlation, matched });
                }
                None => found.unlike.push(name),
            }
        }
        let name = say!(spread_this_model);
        found.models.insert(0, ModelShares { name, shares: own, correlation: 1.0, matched: sums });
        Ok(found)
    }

    fn provenance(&self, found: &MapSpread, _: &CaseContext) -> Vec<Provenance> {
        found.models.iter().map(|model| model.shares.provenance.clone()).collect()
    }

    fn present(&self, found: &MapSpread, about: &AboutCase, panel: &mut Panel) {
        if !found.unlike.is_empty() {
            panel.warn(say!(spread_unlike, names = Text::all_of(found.unlike.iter().cloned())));
        }
        let [_, rivals @ ..] = &found.models[..] else { return };
        if rivals.is_empty() {
            return;
        }
        let [least, _] = extent(rivals.iter().map(|model| model.correlation));
        let predictions = found.models.iter().map(|model| model.shares.prediction);
        let range = crate::narrate::range(extent(predictions).map(|end| about.figure(end)));
        let (passed, least) = judged(least);
        let detail = say!(spread_detail, least, range);
        panel.verdict(passed, say!(spread_verdict, passed), detail.clone());
        panel.chart(say!(spread_chart), chart(&found.models, detail, about));
        panel.hint(shares::unit_note(about).then(say!(spread_caution)));
    }
}

fn chart(models: &[ModelShares], summary: Text, about: &AboutCase) -> Chart {
    let regions = &models[0].shares.regions;
    let across = |place: usize| Vec::from_iter(models.iter().map(|model| model.matched[place]));
    let sizes: Vec<_> = (0..regions.len()).map(|place| shares::largest(&across(place))).collect();
    let order = by_size(&sizes);
    let drawn = &order[..order.len().min(MOST_ROWS)];
    let name = |place: usize| regions[place].name.clone().capitalised();
    let in_points = axis(about) == Axis::Percent;
    let series = |(index, model): (usize, &ModelShares)| {
        let point = |(row, &place): (usize, &usize)| {
            let share = model.matched[place];
            let label = say!(plot_label_and_detail, label = name(place), detail = &model.name);
            // So that equal shares do not hide each other.
            let offset = 0.5 * ((index as f64 + 0.5) / models.len() as f64 - 0.5);
            Point::at(if in_points { 100.0 * share } else { share }, row as f64 + offset)
                .saying(shares::mention(label, share, about))
        };
        Series::new(
            model.name.clone(),
            Style::Markers,
            Tone::Nth(index),
            drawn.iter().enumerate().map(point),
        )
    };
    let label = if in_points {
        say!(local_fit_axis_points, noun = about.noun())
    } else {
        say!(local_fit_axis_change, noun = about.noun())
    };
    let rows = Ruler::named(drawn.iter().map(|&place| name(place)));
    let graph =
        Graph::new(Ruler::from_zero(label), rows, models.iter().enumerate().map(series).collect());
    let columns = [say!(region_column)].into_iter().chain(models.iter().map(|it| it.name.clone()));
    let row = |&place: &usize| {
        let figures = across(place).into_iter().map(|share| effect(about).text(share));
        [name(place)].into_iter().chain(figures).collect()
    };
    Chart {
        title: say!(cohort_chart_title, title = say!(spread_chart), subject = about.predicted()),
        summary,
        caption: Text::default(),
        table: Table::new(columns, order.iter().map(row)),
        drawing: Drawing::graph(graph),
    }
}

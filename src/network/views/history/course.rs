//! The prediction after each visit, from what had been recorded by then.

use bedside_codes::{Clock, History};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{history_of, own, required};
use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::model::Scale;
use crate::network::views::shares::effect;
use crate::network::views::windows::threshold_line;
use crate::network::visits::visit_name;
use crate::network::{AboutCase, CaseContext, Content};
use crate::plot::{Axis, Chart, Drawing, Graph, Point, Ruler, Series, Style, Table, Tone};
use crate::present::Panel;
use crate::stats::by_size;
use crate::words::{Text, say};

/// Each costs a run of the network, so only the latest are scored.
const MOST_VISITS: usize = 200;
/// More dots than this would hide the line.
const MOST_MARKED: usize = 60;

/// The prediction after each visit has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct AfterVisitsOptions {}

#[derive(Clone, Serialize, Tsify)]
pub struct AfterVisits {
    /// The visit of the first prediction, from 0. Only the latest 200 have one.
    pub first: usize,
    /// Each is of the history up to one visit.
    pub predictions: Vec<f64>,
    #[serde(skip)]
    has_others: bool,
}

impl Method for AfterVisitsOptions {
    type Context = CaseContext;
    type Output = AfterVisits;

    fn place() -> Option<Place> {
        Place::within(Section::Course, say!(after_visits_chart))
    }

    fn applies(context: &CaseContext) -> Applies {
        Applies::when(history_of(&context.case).is_some_and(|history| history.visits.len() > 1))
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<AfterVisits> {
        let history = required(context)?;
        let count = history.visits.len();
        let first = count.saturating_sub(MOST_VISITS);
        let mut predictions = Vec::new();
        for last in first..count {
            let so_far = History { visits: history.visits[..=last].to_vec(), ..*history };
            let progress = progress.part(last - first, count - first);
            predictions.push(context.predict_content(&Content::History(so_far), &progress).await?);
        }
        Ok(AfterVisits { first, predictions, has_others: context.network.others.is_some() })
    }

    fn provenance(&self, _: &AfterVisits, context: &CaseContext) -> Vec<Provenance> {
        let own = context.network.provenance(say!(after_visits_method));
        vec![Provenance { scale: Scale::Response, ..own }]
    }

    fn present(&self, found: &AfterVisits, about: &AboutCase, panel: &mut Panel) {
        let (history, predictions) = (own(&about.case), &found.predictions);
        let name = |place: usize| visit_name(history, found.first + place);
        let changes: Vec<_> = predictions.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let (mut rows, mut points) = (Vec::new(), Vec::new());
        for (place, &prediction) in predictions.iter().enumerate() {
            let (label, figure) = (name(place).capitalised(), about.figure(prediction));
            let point = Point::at(history.visits[found.first + place].time, prediction);
            points.push(point.saying(say!(plot_branch, label = &label, figure = &figure)));
            let change = place.checked_sub(1).map(|before| effect(about).text(changes[before]));
            rows.push(vec![label, figure, change.unwrap_or_default()]);
        }
        let unnamed = |style, points| Series::new(Text::default(), style, Tone::Total, points);
        // The result stands until the next visit.
        let held =
            points.windows(2).flat_map(|pair| [pair[0].clone(), Point::at(pair[1].x, pair[0].y)]);
        let mut series =
            vec![unnamed(Style::Line, Vec::from_iter(held.chain(points.last().cloned())))];
        let ends = [points[0].x, points[points.len() - 1].x];
        if points.len() <= MOST_MARKED {
            series.push(unnamed(Style::Markers, points));
        }
        series.extend(threshold_line(about, ends));
        let x = match history.clock {
            Clock::Dates => Ruler::new(Text::default(), Axis::Dates, &[]),
            clock => {
                Ruler::new(say!(timeline_axis, in_days = clock == Clock::Days), Axis::Linear, &[])
            }
        };
        let y = Ruler::predicted(&about.schema, about.output);

        let Some(&largest) = by_size(&changes).first() else {
            panel.text(say!(history_view_one_visit));
            return;
        };
        let [from, to] = [largest, largest + 1].map(|place| about.figure(predictions[place]));
        let summary = say!(after_visits_summary, visit = name(largest + 1), from, to);
        let title = say!(after_visits_chart);
        let guide =
            say!(after_visits_guide).then(found.has_others.then(|| say!(after_visits_others)));
        let columns = [say!(timeline_visit), about.noun().heading(), say!(after_visits_change)];
        let chart = Chart {
            title: say!(cohort_chart_title, title = &title, subject = about.predicted()),
            summary: summary.clone(),
            caption: guide.clone(),
            table: Table::new(columns, rows),
            drawing: Drawing::graph(Graph::new(x, y, series)),
        };
        panel.text(summary);
        panel.chart(title, chart);
        panel.hint(
            guide.then((found.first > 0).then(|| say!(after_visits_latest, count = MOST_VISITS))),
        );
    }
}

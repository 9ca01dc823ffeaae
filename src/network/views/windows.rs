//! A long recording's prediction, window by window.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::model::Scale;
use crate::narrate;
use crate::network::{AboutCase, CaseContext};
use crate::plot::{Axis, Chart, Drawing, Graph, Point, Ruler, Series, Style, Table, Tone};
use crate::present::Panel;
use crate::stats::extent;
use crate::words::{Number, Text, say};

/// A longer recording's axis is in minutes.
const MOST_SECONDS: f64 = 300.0;
/// More dots than this would hide the line.
const MOST_MARKED: usize = 60;

/// The windows have no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct WindowsOptions {}

#[derive(Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct WindowCourse {
    /// Each window's, in seconds.
    pub starts: Vec<f64>,
    /// Null for a window that fails the input check.
    pub predictions: Vec<Option<f64>>,
}

impl Method for WindowsOptions {
    type Context = CaseContext;
    type Output = WindowCourse;

    fn place() -> Option<Place> {
        Place::folded(Section::Where, say!(windows_question), Some(say!(windows_chart)))
    }

    fn applies(context: &CaseContext) -> Applies {
        Applies::when(context.case.windows.len() > 1)
    }

    async fn run(&self, context: &CaseContext, _: &Progress) -> Result<WindowCourse> {
        let starts = context.case.windows.iter().map(|window| window.start).collect();
        Ok(WindowCourse { starts, predictions: context.window_predictions.clone() })
    }

    fn provenance(&self, _: &WindowCourse, context: &CaseContext) -> Vec<Provenance> {
        let own = context.network.provenance(say!(windows_method));
        vec![Provenance { scale: Scale::Response, ..own }]
    }

    fn present(&self, found: &WindowCourse, about: &AboutCase, panel: &mut Panel) {
        let last = found.starts.last().copied().unwrap_or_default();
        let in_minutes = last > MOST_SECONDS;
        let unit = if in_minutes { 60.0 } else { 1.0 };
        let mut rows = Vec::new();
        let mut points = Vec::new();
        for (&start, prediction) in found.starts.iter().zip(&found.predictions) {
            let label = say!(windows_from, start = Number::rounded(start, 6));
            let figure = prediction.map_or_else(|| say!(count_withheld), |it| about.figure(it));
            let point = Point::at(start / unit, prediction.unwrap_or(f64::NAN));
            points.push(point.saying(say!(plot_branch, label = &label, figure = &figure)));
            rows.push(vec![label, figure]);
        }
        let unnamed = |style, points| Series::new(Text::default(), style, Tone::Total, points);
        let mut series = vec![unnamed(Style::Line, points.clone())];
        // A window between two that are withheld has no line to be on.
        let is_drawn = |at: usize| points.get(at).is_some_and(Point::is_drawn);
        let is_marked = |&at: &usize| {
            points.len() <= MOST_MARKED || !(is_drawn(at.wrapping_sub(1)) || is_drawn(at + 1))
        };
        let marked = (0..points.len()).filter(is_marked).map(|at| points[at].clone());
        series.push(unnamed(Style::Dots, marked.collect()));
        let shown = [points[about.window].clone()];
        series.push(Series::new(say!(windows_shown), Style::Markers, Tone::Warm, shown));
        series.extend(threshold_line(about, [0.0, last / unit]));
        let x = Ruler::new(say!(windows_axis, in_minutes), Axis::Linear, &[0.0]);
        let y = Ruler::predicted(&about.schema, about.output);

        let scored = found.predictions.iter().flatten();
        let range = narrate::range(extent(scored.clone().copied()).map(|end| about.figure(end)));
        let withheld = found.starts.len() - scored.clone().count();
        let summary = say!(windows_summary, count = scored.count(), range)
            .then((withheld > 0).then(|| say!(windows_withheld, count = withheld)));
        panel.text(summary.clone());
        let chart = Chart {
            title: say!(
                cohort_chart_title,
                title = say!(windows_chart),
                subject = about.predicted()
            ),
            summary,
            caption: Text::default(),
            table: Table::new([say!(windows_column), about.noun().heading()], rows),
            drawing: Drawing::graph(Graph::new(x, y, series)),
        };
        panel.chart(say!(windows_chart), chart);
    }
}

/// The threshold that is in use, if there is one, between two places along x.
pub(super) fn threshold_line(about: &AboutCase, ends: [f64; 2]) -> Option<Series> {
    let cards = about.schema.threshold_for(about.output, about.prediction);
    let level = about.threshold.or(cards.map(|(level, _)| level))?;
    let name = say!(gauge_threshold, is_chosen = false, figure = about.level(level));
    Some(Series::through(name, Style::Dashed, Tone::Faint, ends.map(|x| (x, level))))
}

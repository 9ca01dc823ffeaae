//! One figure for each concept, along one axis.

use crate::network::AboutCases;
use crate::network::views::shares;
use crate::plot::{Axis, Chart, Drawing, Graph, Point, Ruler, Series, Style, Table, Tone};
use crate::present::estimate::with_interval;
use crate::stats::proportion::Estimate;
use crate::words::{Number, Text, say};

pub struct Row {
    pub name: Text,
    pub value: f64,
    pub span: Option<[f64; 2]>,
    pub tone: Tone,
    /// The first is its figure.
    pub cells: Vec<Text>,
}

impl Row {
    /// A change in the prediction. It has a colour only if its interval leaves out zero.
    pub fn of_change(name: Text, change: Estimate, about: &AboutCases) -> Self {
        let scale = if about.is_probability() { 100.0 } else { 1.0 };
        Self {
            name,
            value: scale * change.value,
            span: Some([scale * change.low, scale * change.high]),
            tone: if change.covers(0.0) { Tone::Total } else { shares::tone(change.value, about) },
            cells: vec![change_text(change, about)],
        }
    }

    fn mention(&self) -> Text {
        say!(plot_branch, label = &self.name, figure = &self.cells[0])
    }
}

/// "+12.0 points (95% interval +9.1 to +14.9)"
pub fn change_text(change: Estimate, about: &AboutCases) -> Text {
    let effect = shares::effect(about);
    let end = |end: f64| -> Text {
        let points = Number::fixed((1000.0 * end).round() / 10.0, 1).signed();
        if about.is_probability() { points.into() } else { effect.text(end) }
    };
    let [low, high] = [change.low, change.high].map(end);
    say!(concepts_with_interval, value = effect.text(change.value), low, high)
}

pub fn share_text(share: Estimate) -> Text {
    with_interval(share, &crate::narrate::share)
}

pub fn change_ruler(label: Text, about: &AboutCases) -> Ruler {
    let label = say!(concepts_axis, label, is_in_points = about.is_probability());
    Ruler::new(label, Axis::Linear, &[0.0])
}

/// `columns` head the rows' cells. What is `behind` is drawn first.
pub fn chart(
    title: Text,
    ruler: Ruler,
    columns: Vec<Text>,
    rows: Vec<Row>,
    behind: Option<Series>,
    about: &AboutCases,
) -> Chart {
    let ends = [(0.0, -0.5), (0.0, rows.len() as f64 - 0.5)];
    let mut series = vec![Series::through(Text::default(), Style::Dashed, Tone::Faint, ends)];
    series.extend(behind);
    for (place, row) in rows.iter().enumerate() {
        let point = Point { span: row.span, ..Point::at(row.value, place as f64) };
        let points = [point.saying(row.mention())];
        series.push(Series::new(Text::default(), Style::Markers, row.tone, points));
    }
    let names = Ruler::named(rows.iter().map(|row| row.name.clone()));
    let summary = Text::semicolons(rows.iter().map(Row::mention));
    let cells = rows.into_iter().map(|row| [vec![row.name], row.cells].concat());
    Chart {
        title: say!(cohort_chart_title, title, subject = about.predicted()),
        summary,
        caption: Text::default(),
        table: Table::new([vec![say!(concepts_concept)], columns].concat(), cells),
        drawing: Drawing::graph(Graph::new(ruler, names, series)),
    }
}

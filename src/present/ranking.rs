//! A chart with a row for each feature or group.

use super::estimate::{amount, with_interval};
use crate::plot::{Axis, Chart, Drawing, Graph, Point, Ruler, Series, Style, Table, Tone};
use crate::stats::proportion::Estimate;
use crate::words::{Number, Text, say};

/// A plot has room for so many rows.
pub const MOST_RANKED: usize = 12;
const MOST_MENTIONED: usize = 4;

pub struct Ranked {
    pub name: Text,
    pub estimate: Estimate,
}

impl Ranked {
    /// With no interval.
    pub fn exactly(name: Text, value: f64) -> Self {
        Self { name, estimate: Estimate::around(value, f64::NAN) }
    }
}

/// It draws the first few rows, and has them all in its table.
pub fn ranking(title: Text, along: Ruler, style: Style, rows: &[Ranked]) -> Chart {
    let written = if along.axis == Axis::Percent { percentage } else { amount };
    let value = |row: &Ranked| with_interval(row.estimate, &written);
    let point = |(line, row): (usize, &Ranked)| Point {
        span: Some([row.estimate.low, row.estimate.high]),
        tooltip: say!(cohort_named_value, name = &row.name, value = value(row)),
        ..Point::at(row.estimate.value, line as f64)
    };
    let drawn = &rows[..rows.len().min(MOST_RANKED)];
    let names = Ruler::named(drawn.iter().map(|row| row.name.clone()));
    let points = drawn.iter().enumerate().map(point);
    let series = Series::new(Text::default(), style, Tone::Accent, points);

    let mention = |row: &Ranked| say!(ranking_mention, name = &row.name, value = value(row));
    let first = Text::semicolons(rows.iter().take(MOST_MENTIONED).map(mention));
    Chart {
        caption: Text::default(),
        summary: say!(ranking_summary, title = &title, first),
        table: Table::new(
            [say!(ranking_name), title.clone()],
            rows.iter().map(|row| vec![row.name.clone(), value(row)]),
        ),
        drawing: Drawing::graph(Graph::new(along, names, vec![series])),
        title,
    }
}

fn percentage(share: f64) -> Text {
    Number::rounded(100.0 * share, 3).percent().into()
}

//! A dot for each patient and feature.

use ndarray::aview1;
use serde::Serialize;
use tsify::Tsify;

use crate::audit::{Explained, Study};
use crate::plot::{Chart, Drawing, Graph, Point, Ruler, Series, Style, Table, Tone};
use crate::present::estimate::amount;
use crate::present::{AboutCohort, jitter};
use crate::stats::{Distribution, extent, order, spaced};
use crate::words::{Text, say};

const MOST_DOTS: usize = 400;
/// Dots crowd each other within this part of the axis.
const CROWDING_PARTS: f64 = 100.0;
/// So many of them fill a line's height.
const FULL_CROWD: f64 = 40.0;

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Beeswarm {
    /// The patients who are drawn.
    pub rows: Vec<usize>,
    /// One for each of the strongest features.
    pub lines: Vec<BeeswarmLine>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct BeeswarmLine {
    pub feature: String,
    /// Its Shapley value in each of the rows.
    pub values: Vec<f64>,
    /// The 5th, 50th and 95th, over everyone who was explained.
    pub centiles: [f64; 3],
    #[serde(skip)]
    index: usize,
}

impl Beeswarm {
    pub(super) fn new(study: Study, explained: &Explained, features: &[usize]) -> Self {
        let places = spaced(MOST_DOTS, explained.rows.len());
        let line = |&index: &usize| {
            let values = explained.values.column(index);
            let seen = Distribution::new(values);
            BeeswarmLine {
                feature: study.name(index),
                values: places.iter().map(|&place| values[place]).collect(),
                centiles: [0.05, 0.5, 0.95].map(|share| seen.quantile(share)),
                index,
            }
        };
        Self {
            rows: places.iter().map(|&place| explained.rows[place]).collect(),
            lines: features.iter().map(line).collect(),
        }
    }

    pub(super) fn chart(&self, about: &AboutCohort) -> Chart {
        let [low, high] = extent(self.lines.iter().flat_map(|line| &line.values).copied());
        let dots = self.dots((high - low) / CROWDING_PARTS, about);
        let axis =
            say!(beeswarm_axis, margin = about.margin(), sample = about.sampled(self.rows.len()));
        let mut graph = Graph::new(
            Ruler::from_zero(axis),
            Ruler::named(self.lines.iter().map(|line| about.label(&line.feature))),
            vec![Series::new(Text::default(), Style::Dots, Tone::Accent, dots)],
        );
        graph.shade = Some(say!(beeswarm_shade));

        let columns =
            [say!(cohort_feature), say!(beeswarm_low), say!(beeswarm_median), say!(beeswarm_high)];
        let cells = |line: &BeeswarmLine| {
            [about.label(&line.feature)].into_iter().chain(line.centiles.map(amount)).collect()
        };
        Chart {
            caption: Text::default(),
            title: say!(beeswarm_title),
            summary: say!(beeswarm_summary, low = amount(low), high = amount(high)),
            table: Table::new(columns, self.lines.iter().map(cells)),
            drawing: Drawing::graph(graph),
        }
    }

    /// Dots within `reach` of many others spread out from their line.
    fn dots(&self, reach: f64, about: &AboutCohort) -> Vec<Point> {
        let mut dots = Vec::new();
        for (height, line) in self.lines.iter().enumerate() {
            let seen = Distribution::new(aview1(&line.values));
            for (rank, place) in order(&line.values).into_iter().enumerate() {
                let value = line.values[place];
                let [before, _] = seen.ranks(value - reach);
                let [_, through] = seen.ranks(value + reach);
                let spread = ((through - before) as f64 / FULL_CROWD).sqrt().min(1.0);
                let mut point = Point::at(value, height as f64 + 0.8 * jitter(rank) * spread);
                point.shade = about.shade(self.rows[place], line.index);
                dots.push((jitter(place), about.dot(point, self.rows[place], line.index)));
            }
        }
        // Drawn in no order of value, so that neither colour hides the other.
        dots.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        dots.into_iter().map(|(_, dot)| dot).collect()
    }
}

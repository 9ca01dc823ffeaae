//! A dot for each patient and feature. Each category has a row of its own.

use std::cmp::Reverse;
use std::collections::HashSet;

use ndarray::{Array1, aview1};
use serde::Serialize;
use tsify::Tsify;

use crate::audit::Explained;
use crate::narrate;
use crate::order::Order;
use crate::plot::{Chart, Drawing, Graph, Point, Ruler, Series, Style, Table, Tone};
use crate::present::estimate::amount;
use crate::present::{AboutCohort, jitter};
use crate::schema::Schema;
use crate::stats::{Distribution, extent, order, spaced};
use crate::words::{Text, say};

/// Dots crowd each other within this part of the axis.
const CROWDING_PARTS: f64 = 100.0;
/// So large a share of the patients fills a row's height.
const FULL_CROWD: f64 = 0.1;
/// Dots that share a cell of this grid, along the axis and across a row, would hide each other.
const CELLS: [f64; 2] = [500.0, 16.0];
/// Of one feature's. The rarer ones share a row.
const MOST_CATEGORIES: usize = 8;

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Beeswarm {
    /// The patients who are drawn.
    pub rows: Vec<usize>,
    /// One for each feature that is drawn, the strongest first.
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

/// One row of the plot: a number's, or a category's.
struct Swarm<'a> {
    name: Text,
    line: &'a BeeswarmLine,
    /// In the line's values.
    places: Vec<usize>,
    is_category: bool,
}

impl Beeswarm {
    pub(super) fn new(
        schema: &Schema,
        explained: &Explained,
        features: &[usize],
        patients: usize,
    ) -> Self {
        let places = spaced(patients, explained.rows.len());
        let line = |&index: &usize| {
            let values = explained.values.column(index);
            BeeswarmLine {
                feature: schema.features[index].name.clone(),
                values: places.iter().map(|&place| values[place]).collect(),
                centiles: centiles(&Distribution::new(values)),
                index,
            }
        };
        Self {
            rows: places.iter().map(|&place| explained.rows[place]).collect(),
            lines: features.iter().map(line).collect(),
        }
    }

    /// `method` is that of the Shapley values, as a sentence.
    pub(super) fn chart(&self, method: Text, about: &AboutCohort) -> Chart {
        let [low, high] = extent(self.lines.iter().flat_map(|line| &line.values).copied());
        let swarms: Vec<_> = self.lines.iter().flat_map(|line| self.swarms(line, about)).collect();
        let mut numbers = Series::new(Text::default(), Style::Dots, Tone::Accent, []);
        let mut categories = Series::new(say!(beeswarm_category), Style::Dots, Tone::Nth(2), []);
        for (height, swarm) in swarms.iter().enumerate() {
            let series = if swarm.is_category { &mut categories } else { &mut numbers };
            series.points.extend(self.dots(swarm, height as f64, high - low, about));
        }
        let shade = (!numbers.points.is_empty()).then(|| say!(beeswarm_shade));
        let series = [numbers, categories].into_iter().filter(|own| !own.points.is_empty());
        let graph = Graph::new(
            Ruler::from_zero(say!(beeswarm_axis, margin = about.margin())),
            Ruler::named(swarms.iter().map(|swarm| swarm.name.clone())),
            series.collect(),
        );

        let columns =
            [say!(cohort_feature), say!(beeswarm_low), say!(beeswarm_median), say!(beeswarm_high)];
        let cells = |swarm: &Swarm| {
            let spread = centiles(&Distribution::new(swarm.values().view()));
            [swarm.name.clone()].into_iter().chain(spread.map(amount)).collect()
        };
        let used = about.schema.used().count();
        let caption = say!(
            beeswarm_caption,
            sample = about.sampled(self.rows.len()),
            is_all = self.lines.len() == used,
            drawn = self.lines.len(),
            count = used
        );
        Chart {
            title: say!(beeswarm_title),
            summary: say!(beeswarm_summary, low = amount(low), high = amount(high)),
            caption: caption.then(method),
            table: Table::new(columns, swarms.iter().map(cells)),
            drawing: Drawing::graph(Graph { shade, ..graph }),
        }
    }

    /// One for a number, and for a category one for each that a patient has.
    fn swarms<'a>(&self, line: &'a BeeswarmLine, about: &AboutCohort) -> Vec<Swarm<'a>> {
        let feature = &about.schema.features[line.index];
        let label = narrate::label(feature);
        if feature.is_numeric() {
            let places = (0..self.rows.len()).collect();
            return vec![Swarm { name: label, line, places, is_category: false }];
        }
        let own: Array1<_> =
            self.rows.iter().map(|&row| about.cohort.row(row)[line.index]).collect();
        let mut levels: Vec<_> = Distribution::new(own.view()).levels().collect();
        if levels.len() > MOST_CATEGORIES {
            levels.order_by_key(|&(_, count)| Reverse(count));
            levels.truncate(MOST_CATEGORIES - 1);
        }
        let names = levels.iter().map(|&(level, _)| narrate::value(feature, level));
        let names = names.chain([say!(beeswarm_others), narrate::value(feature, f64::NAN)]);
        let swarm = |category| Swarm {
            name: say!(beeswarm_row, feature = &label, category),
            line,
            places: Vec::new(),
            is_category: true,
        };
        let mut swarms: Vec<_> = names.map(swarm).collect();
        for (place, value) in own.into_iter().enumerate() {
            let listed = levels.iter().position(|&(level, _)| level == value);
            swarms[listed.unwrap_or(levels.len() + usize::from(value.is_nan()))].places.push(place);
        }
        swarms.retain(|swarm| !swarm.places.is_empty());
        swarms
    }

    /// Dots near many others spread out from their row. `span` is that of the axis.
    fn dots(&self, swarm: &Swarm, height: f64, span: f64, about: &AboutCohort) -> Vec<Point> {
        let values = swarm.values().to_vec();
        let seen = Distribution::new(aview1(&values));
        let reach = span / CROWDING_PARTS;
        let full = FULL_CROWD * self.rows.len() as f64;
        let mut dots = Vec::new();
        for (rank, own) in order(&values).into_iter().enumerate() {
            let [before, _] = seen.ranks(values[own] - reach);
            let [_, through] = seen.ranks(values[own] + reach);
            let spread = ((through - before) as f64 / full).sqrt().min(1.0);
            dots.push((swarm.places[own], values[own], 0.8 * jitter(rank) * spread));
        }
        // In no order of value, so that neither colour hides the other.
        dots.order_by(|(a, ..), (b, ..)| jitter(*a).total_cmp(&jitter(*b)));
        let mut taken = HashSet::new();
        let cell = |x: f64, offset: f64| {
            [x / span * CELLS[0], offset * CELLS[1]].map(|at| at.round() as i64)
        };
        dots.retain(|&(_, x, offset)| taken.insert(cell(x, offset)));
        let dot = |(place, x, offset): (usize, f64, f64)| {
            let row = self.rows[place];
            let shade = about.shade(row, swarm.line.index);
            about.dot(Point { shade, ..Point::at(x, height + offset) }, row, swarm.line.index)
        };
        dots.into_iter().map(dot).collect()
    }
}

impl Swarm<'_> {
    fn values(&self) -> Array1<f64> {
        self.places.iter().map(|&place| self.line.values[place]).collect()
    }
}

fn centiles(seen: &Distribution) -> [f64; 3] {
    [0.05, 0.5, 0.95].map(|share| seen.quantile(share))
}

//! Patients divided by one column: into groups, or into an earlier and a later period. No groups are pooled.

mod cells;
mod numbers;
mod periods;

pub use numbers::Numbers;
pub use periods::Period;

use super::suppression::Suppression;
use crate::Result;
use crate::explain::rules;
use crate::narrate;
use crate::records::{Checked, Column};
use crate::schema::{Feature, Schema};
use crate::stats::Distribution;
use crate::words::{Text, say};

/// Amounts with more distinct values than this are cut at their quartiles.
const MOST_LEVELS: usize = 12;

pub struct Division {
    pub groups: Vec<Group>,
    /// If the model uses the column.
    pub feature: Option<usize>,
    /// How its numbers were taken, if they are too many for that to make no difference.
    pub numbers: Option<Numbers>,
    is_ordered: bool,
    /// Whether its names could be a patient's own: record numbers, or single dates.
    is_identifying: bool,
}

pub struct Group {
    pub name: Text,
    /// Ascending.
    pub rows: Vec<usize>,
    /// The user's own text, if the column is of labels or categories.
    label: String,
    /// What a band starts above.
    start: Option<Edge>,
    is_gap: bool,
}

struct Edge {
    value: Text,
    is_date: bool,
}

/// How a column's values are worded.
struct Spelling<'a> {
    is_date: bool,
    value: &'a dyn Fn(f64) -> Text,
    /// Above one value, and at most another.
    band: &'a dyn Fn(f64, f64) -> Text,
    /// Moves a quartile to where a band may end.
    edge: &'a dyn Fn(f64) -> f64,
}

impl Group {
    fn new(name: Text) -> Self {
        Self { name, rows: Vec::new(), label: String::new(), start: None, is_gap: false }
    }

    fn not_recorded() -> Self {
        Self { is_gap: true, ..Self::new(say!(value_not_recorded)) }
    }

    pub fn has(&self, row: usize) -> bool {
        self.rows.binary_search(&row).is_ok()
    }
}

impl Division {
    /// By one of the model's features, or any other column. Without `numbers`, the column is judged.
    pub fn new(
        patients: &Checked,
        schema: &Schema,
        column: &Column,
        numbers: Option<Numbers>,
    ) -> Result<Self> {
        let name = match column {
            Column::Named(name) => name,
            Column::Given(cells) => return Self::of_given(cells, numbers),
        };
        match schema.used().find(|&feature| schema.features[feature].name == *name) {
            Some(feature) => Ok(Self::of_feature(patients, schema, feature, numbers)),
            None => {
                Self::of_cells(name, &patients.written(name)?, patients.numbers(name).ok(), numbers)
            }
        }
    }

    fn of_feature(
        patients: &Checked,
        schema: &Schema,
        index: usize,
        numbers: Option<Numbers>,
    ) -> Self {
        let feature = &schema.features[index];
        let seen = patients.population().of(index);
        let numbers = (feature.is_numeric() && seen.has_more_levels_than(MOST_LEVELS))
            .then(|| numbers.unwrap_or_else(|| Numbers::judge(&feature.name, Some(feature), seen)));
        let spelling = Spelling {
            is_date: false,
            value: &|value| match numbers {
                Some(Numbers::Codes) => Text::verbatim(feature.cell(value)),
                _ => narrate::plain_value(feature, value),
            },
            band: &|low, high| rules::band(schema, index, low, high),
            edge: &|edge| edge,
        };
        let values = patients.rows().column(index).to_vec();
        let mut division = Self::of_values(&values, seen, numbers, &spelling);
        division.feature = Some(index);
        division.is_ordered = feature.is_numeric();
        if !division.is_ordered {
            for group in division.groups.iter_mut().filter(|group| !group.is_gap) {
                group.label = category_label(feature, values[group.rows[0]]);
            }
        }
        division
    }

    /// A band for each quarter of amounts, or else a group for each value. Missing comes last.
    fn of_values(
        values: &[f64],
        seen: &Distribution,
        numbers: Option<Numbers>,
        spelling: &Spelling,
    ) -> Self {
        let is_banded = numbers == Some(Numbers::Amounts);
        let ends = if is_banded { spelling.band_ends(seen) } else { seen.distinct() };
        let mut groups = Vec::new();
        let mut low = f64::NEG_INFINITY;
        for &high in &ends {
            groups.push(if is_banded { spelling.band(low, high) } else { spelling.level(high) });
            low = high;
        }
        groups.push(Group::not_recorded());
        for (row, &value) in values.iter().enumerate() {
            let place =
                if value.is_nan() { ends.len() } else { ends.partition_point(|&end| end < value) };
            groups[place].rows.push(row);
        }
        groups.retain(|group| !group.rows.is_empty());
        Self { groups, feature: None, numbers, is_ordered: true, is_identifying: false }
    }

    fn must_conceal(&self, suppression: Suppression) -> bool {
        let is_identifier =
            self.feature.is_some_and(|feature| suppression.identifiers.contains(&feature));
        !suppression.shows_patients() && (self.is_identifying || is_identifier)
    }

    /// Numbers the groups, if their names could identify a patient and that is not allowed.
    pub fn conceal(&mut self, suppression: Suppression) {
        if !self.must_conceal(suppression) {
            return;
        }
        let is_band = self.groups.iter().any(|group| group.start.is_some());
        for (place, group) in self.groups.iter_mut().filter(|group| !group.is_gap).enumerate() {
            group.name = say!(division_numbered, is_band, number = place + 1);
        }
    }
}

impl Spelling<'_> {
    fn band_ends(&self, seen: &Distribution) -> Vec<f64> {
        let mut ends = [0.25, 0.5, 0.75].map(|share| (self.edge)(seen.quantile(share))).to_vec();
        ends.dedup();
        ends.push(f64::INFINITY);
        ends
    }

    fn band(&self, low: f64, high: f64) -> Group {
        let start =
            low.is_finite().then(|| Edge { value: (self.value)(low), is_date: self.is_date });
        Group { start, ..Group::new((self.band)(low, high)) }
    }

    fn level(&self, value: f64) -> Group {
        Group::new((self.value)(value))
    }
}

/// What the card calls a category, or else how a file spells it.
fn category_label(feature: &Feature, code: f64) -> String {
    let cell = feature.cell(code);
    feature.card.categories.get(&cell).and_then(|known| known.label.clone()).unwrap_or(cell)
}

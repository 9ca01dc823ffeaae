//! Invented patients who resemble a cohort. This is not a formal privacy guarantee.
//!
//! 1. Round each value as a chart would, pull the ten most extreme at each end in to the tenth,
//!    and leave out any category that fewer than ten patients have.
//! 2. Draw each feature from patients who are alike in the prediction and in the features drawn so
//!    far, as a tree groups them (Reiter's sequential CART). So are gaps, unless they are rare.
//!    A derived input is then worked out from its sources, where they were drawn.
//! 3. Drop any row that fails the input check, or that equals a real one that under ten patients share.
//! 4. Keep the rows whose predictions best match the cohort's quantiles, and its mean for every output.

mod blur;
mod draw;
mod goal;

use std::collections::{HashMap, HashSet};

use ndarray::{Array2, ArrayView1, ArrayView2, Axis};

use super::FEWEST_TO_DISCLOSE;
use crate::job::Progress;
use crate::model::relations::Relations;
use crate::model::{Model, Scale, check_finite};
use crate::records::{Answers, Checked, RecordOptions, Records};
use crate::schema::{Gaps, Schema};
use crate::stats::{order, seeded, spaced};
use crate::words::say;
use crate::{Error, Result, format};
use goal::Goal;

const ROWS: usize = 1000;
const DRAWN_ROWS: usize = 4 * ROWS;
pub const SMALLEST_COHORT: usize = 50;
const MOST_DONORS: usize = 10_000;

/// The `cohort` may have values that the `model` no longer uses.
pub async fn synthesise(
    model: &Model,
    cohort: &Checked,
    seed: u64,
    progress: &Progress,
) -> Result<Array2<f64>> {
    like(model, cohort, &model.predict(cohort.rows(), Scale::Response), seed, progress).await
}

/// The same, for a cohort whose `predictions` are known.
pub async fn like(
    model: &Model,
    cohort: &Checked,
    predictions: &Array2<f64>,
    seed: u64,
    progress: &Progress,
) -> Result<Array2<f64>> {
    let rows = cohort.rows();
    let schema = &model.schema;
    let owners = owners(cohort);
    let patients: Vec<_> = (0..owners.len()).filter(|&row| owners[row] == row).collect();
    if patients.len() < SMALLEST_COHORT {
        return Err(Error::Refused(say!(synthetic_too_few, count = SMALLEST_COHORT)));
    }
    check_finite(predictions)?;
    let goal = Goal::new(schema, predictions);
    let mut blurred = blur::blurred(&schema.features, rows, &patients)?;

    let mut random = seeded(seed);
    let ranks = spaced(MOST_DONORS, cohort.len());
    let donors: Vec<_> = ranks.into_iter().map(|rank| goal.ranked[rank]).collect();
    let donors = blurred.select(Axis(0), &donors);
    let mut drawn = draw::drawn(&schema.features, donors, DRAWN_ROWS, &mut random, progress).await;
    // The real rows too, so that an invented one which equals them is still found.
    for row in drawn.outer_iter_mut().chain(blurred.outer_iter_mut()) {
        model.relations().refill(row);
    }

    let real = RealRows::new(blurred.view(), &owners);
    let safe: Vec<_> = (0..drawn.nrows()).filter(|&row| real.allow(drawn.row(row))).collect();
    let pool = sound_part(model, drawn.select(Axis(0), &safe), cohort.answers_on_model())?;

    let kept = goal.choose(&model.predict(pool.view(), Scale::Response), &mut random);
    let mut group = pool.select(Axis(0), &kept);
    for feature in schema.used().filter(|&feature| has_real_gaps(rows.column(feature))) {
        show_gaps(&mut group, feature, &real, model.relations());
    }
    if !goal.is_met_by(&model.predict(group.view(), Scale::Response)) {
        return Err(Error::Refused(say!(synthetic_no_match)));
    }
    Ok(group)
}

/// The cohort's blurred rows, each with the patients who share it.
struct RealRows(HashMap<Vec<u64>, HashSet<usize>>);

impl RealRows {
    fn new(blurred: ArrayView2<f64>, owners: &[usize]) -> Self {
        let mut sharers = HashMap::<_, HashSet<_>>::new();
        for (row, &owner) in blurred.outer_iter().zip(owners) {
            sharers.entry(key(row)).or_default().insert(owner);
        }
        Self(sharers)
    }

    /// Whether an invented row has a value, and is nobody's or else many patients'.
    fn allow(&self, row: ArrayView1<f64>) -> bool {
        let is_rare =
            self.0.get(&key(row)).is_some_and(|sharers| sharers.len() < FEWEST_TO_DISCLOSE);
        !is_rare && row.iter().any(|value| !value.is_nan())
    }
}

/// The rows that pass the input check. Values drawn one by one can make a patient who could not be.
fn sound_part(model: &Model, rows: Array2<f64>, answers: Answers) -> Result<Array2<f64>> {
    if rows.is_empty() {
        return Ok(rows);
    }
    let options = RecordOptions { answers, ..RecordOptions::default() };
    let read = Records::read(model, table(&model.schema, rows.view()).as_bytes(), &options)?;
    match read.sound() {
        Ok(sound) => Ok(sound.rows().to_owned()),
        Err(error) => Err(Error::Refused(say!(synthetic_no_result, reason = error.text()))),
    }
}

fn count_gaps(values: ArrayView1<f64>) -> usize {
    values.iter().filter(|value| value.is_nan()).count()
}

/// Whether the input check, beside this cohort, would let a patient lack the value.
fn has_real_gaps(column: ArrayView1<f64>) -> bool {
    count_gaps(column) as f64 / column.len() as f64 >= Gaps::FEWEST_SHARE
}

/// Blanks a feature in the fullest rows, until the group clearly has real gaps there too.
fn show_gaps(group: &mut Array2<f64>, feature: usize, real: &RealRows, relations: &Relations) {
    let wanted = (1.2 * Gaps::FEWEST_SHARE * ROWS as f64).ceil() as usize;
    let mut lacking = wanted.saturating_sub(count_gaps(group.column(feature)));
    let gaps: Vec<_> = group.outer_iter().map(|row| count_gaps(row) as f64).collect();
    for row in order(&gaps) {
        if lacking == 0 {
            return;
        }
        let mut blanked = group.row(row).to_owned();
        blanked[feature] = f64::NAN;
        // It would be worked out again from them.
        for formula in relations.formulas.iter().filter(|formula| formula.feature == feature) {
            for source in formula.own_sources() {
                blanked[source] = f64::NAN;
            }
        }
        if !group[(row, feature)].is_nan() && real.allow(blanked.view()) {
            group.row_mut(row).assign(&blanked);
            lacking -= 1;
        }
    }
}

fn key(row: ArrayView1<f64>) -> Vec<u64> {
    row.iter().map(|value| if value.is_nan() { u64::MAX } else { value.to_bits() }).collect()
}

/// For each row, the first row of the same patient: by identifier or, where most rows are unique, by
/// being the same in every value.
fn owners(cohort: &Checked) -> Vec<usize> {
    let mut by_values = HashMap::new();
    let mut first_twins = Vec::new();
    let mut repeated = HashSet::new();
    for (row, values) in cohort.rows().outer_iter().enumerate() {
        let first = *by_values.entry(key(values)).or_insert(row);
        first_twins.push(first);
        if first != row {
            repeated.insert(first);
        }
    }
    let are_unique = 2 * repeated.len() < by_values.len();
    let mut by_id = HashMap::new();
    let owner = |row: usize| match cohort.id(row) {
        Some(id) => *by_id.entry(id).or_insert(row),
        None if are_unique => first_twins[row],
        None => row,
    };
    (0..cohort.len()).map(owner).collect()
}

/// As a cohort file, marked as synthetic. Programs read it, so it is the same in every language.
pub fn table(schema: &Schema, rows: ArrayView2<f64>) -> String {
    let names = schema.entered().map(|index| schema.features[index].header());
    let header = names.chain([Records::INVENTED.to_owned()]).collect();
    let line = |row: ArrayView1<f64>| {
        let cells = schema.entered().map(|index| schema.features[index].cell(row[index]));
        cells.chain(["yes".to_owned()]).collect()
    };
    format::table::lines([header].into_iter().chain(rows.outer_iter().map(line)))
}

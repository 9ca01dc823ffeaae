//! Invented patients who resemble a cohort. This is not a formal privacy guarantee.
//!
//! 1. Round each value as a chart would, pull the ten most extreme at each end in to the tenth,
//!    and leave out any category that fewer than ten patients have.
//! 2. Draw each feature from patients who are alike in the prediction and in the features drawn so
//!    far, as a tree groups them (Reiter's sequential CART). So are gaps, unless they are rare.
//! 3. Drop any row that fails the input check, or that equals a real one that under ten patients share.
//! 4. Keep the rows whose predictions best match the cohort's quantiles, and its mean for every output.

use std::collections::{HashMap, HashSet};

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::FEWEST_PATIENTS;
use crate::explain::rules::cart::{Cart, Growth};
use crate::job::Progress;
use crate::model::{Model, Scale};
use crate::records::{Answers, RecordOptions, Records};
use crate::schema::{Feature, Gaps, Kind, Quantity, Schema};
use crate::stats::{Distribution, Random, doubled_ranks, mean, order, rounded_to, seeded, spaced};
use crate::{Error, Result};

pub const ROWS: usize = 1000;
const FEWEST_ROWS: usize = 50;
const MOST_ROWS: usize = 10_000;
const DRAWN_PER_KEPT: usize = 4;
/// A feature is drawn given at most this many of the earlier ones: those that go with it most.
const MOST_GIVEN: usize = 10;
const GROWTH: Growth = Growth { depth: 12, leaves: 200, fewest_rows: 2 * FEWEST_PATIENTS };

pub async fn synthesise(
    model: &Model,
    records: &Records,
    seed: u64,
    progress: &Progress,
) -> Result<Array2<f64>> {
    like(model, records, records.checked(&model.schema)?, seed, progress).await
}

/// `cohort` are the checked rows of `records`, which may have values that `model` no longer uses.
pub(super) async fn like(
    model: &Model,
    records: &Records,
    cohort: ArrayView2<'_, f64>,
    seed: u64,
    progress: &Progress,
) -> Result<Array2<f64>> {
    let owners = owners(records, cohort);
    let firsts: Vec<_> = (0..owners.len()).filter(|&row| owners[row] == row).collect();
    if firsts.len() < FEWEST_ROWS {
        return Err(Error::Argument(format!(
            "A synthetic group needs a cohort of at least {FEWEST_ROWS} patients, or it would be too like them."
        )));
    }
    let (features, mut random) = (&model.schema.features, seeded(seed));
    let all_scores = model.predict(cohort, Scale::Response);
    crate::model::check_finite(&all_scores)?;
    let scores = summarised(&model.schema, &all_scores);
    let ranked = order(&scores);
    let learned: Vec<_> =
        spaced(MOST_ROWS, ranked.len()).into_iter().map(|rank| ranked[rank]).collect();

    // The last column is the prediction's rank.
    let (mut blurred, last) = (Array2::zeros((cohort.nrows(), features.len())), features.len());
    for (index, feature) in features.iter().enumerate() {
        blurred.column_mut(index).assign(&blur(feature, cohort.column(index), &firsts)?);
    }
    let mut real = blurred.select(Axis(0), &learned);
    real.push_column(Array1::linspace(0.0, 1.0, learned.len()).view())
        .expect("there is one for each row");
    let mut drawn = Array2::zeros((ROWS * DRAWN_PER_KEPT, last + 1));
    drawn.column_mut(last).mapv_inplace(|_| random.random());
    let standard: Vec<_> = real.columns().into_iter().map(standardised).collect();
    for (index, feature) in features.iter().enumerate() {
        progress.reach(index, last).await;
        let likeness: Vec<_> = (0..index)
            .map(|other| {
                (0..4)
                    .map(|k| -standard[index][k / 2].dot(&standard[other][k % 2]).abs())
                    .fold(0.0, f64::min)
            })
            .collect();
        let earlier = order(&likeness).into_iter().enumerate().filter(|&(rank, f)| {
            rank < MOST_GIVEN || (rank < 3 * MOST_GIVEN && !features[f].is_numeric())
        });
        let given: Vec<_> =
            earlier.map(|(_, f)| (f, features[f].is_numeric())).chain([(last, true)]).collect();
        let (own, alike) = (real.column(index), |rows: ArrayView2<f64>, targets: &[f64]| {
            Cart::fit(rows, targets, &given, GROWTH)
        });
        let gaps = alike(real.view(), &own.mapv(|value| f64::from(value.is_nan())).to_vec());
        let is_usable = |&row: &usize| own[row].is_finite();
        let present = real.select(Axis(0), &(0..own.len()).filter(is_usable).collect::<Vec<_>>());
        let values =
            alike(present.view(), &numbered(feature, present.column(index), present.column(last)));
        for mut row in drawn.outer_iter_mut() {
            let is_gap = random.random_bool(gaps.leaf(row.view()).mean);
            let donor = values.leaf(row.view()).rows.choose(&mut random).filter(|_| !is_gap);
            row[index] = donor.map_or(f64::NAN, |&donor| present[(donor, index)]);
        }
    }

    let mut sharers = HashMap::<_, HashSet<_>>::new();
    for (row, owner) in blurred.outer_iter().zip(&owners) {
        sharers.entry(key(row)).or_default().insert(owner);
    }
    let is_new = |row: ArrayView1<f64>| {
        sharers.get(&key(row)).is_none_or(|patients| patients.len() >= FEWEST_PATIENTS)
            && row.iter().any(|value| !value.is_nan())
    };
    let drawn = drawn.slice_move(ndarray::s![.., ..last]);
    let pool = drawn.select(
        Axis(0),
        &(0..drawn.nrows()).filter(|&row| is_new(drawn.row(row))).collect::<Vec<_>>(),
    );
    let pool = sound_part(model, pool.view(), records.answers_on_model())?;
    let offered = model.predict(pool.view(), Scale::Response);
    let mut kept = matching(&summarised(&model.schema, &offered), &scores, &ranked);
    kept.shuffle(&mut random);
    let wanted = all_scores.mean_axis(Axis(0)).expect("there are patients");
    let allowed = match model.schema.outputs[0].quantity {
        Quantity::Probability => Array1::from_elem(wanted.len(), 0.005),
        _ => 0.02 * all_scores.std_axis(Axis(0), 0.0) + 1e-12,
    };
    balance(&mut kept, ((&offered - &wanted) / &allowed).view(), &mut random);
    let mut group = pool.select(Axis(0), &kept);
    for feature in model.schema.used().filter(|&feature| has_real_gaps(cohort.column(feature))) {
        show_gaps(&mut group, feature, is_new);
    }
    let means = model.predict(group.view(), Scale::Response).mean_axis(Axis(0));
    if kept.len() == ROWS
        && means
            .is_some_and(|means| ((means - wanted) / allowed).iter().all(|gap| gap.abs() <= 1.0))
    {
        return Ok(group);
    }
    Err(Error::Argument("No group could be invented that both matches this cohort and copies none of its patients. Use a larger cohort, or none.".to_owned()))
}

/// The rows that pass the input check. Values drawn one by one can make a patient who could not be.
fn sound_part(model: &Model, rows: ArrayView2<f64>, answers: Answers) -> Result<Array2<f64>> {
    if rows.is_empty() {
        return Ok(rows.to_owned());
    }
    let options = RecordOptions { answers, ..RecordOptions::default() };
    let read = Records::read(model, table(&model.schema, rows).as_bytes(), &options)?;
    let sound = read.sound_rows();
    match read.blocker(0).filter(|_| sound.is_empty()) {
        Some(reason) => Err(Error::Records(format!(
            "Patients like this cohort's would get no result. {reason}"
        ))),
        None => Ok(read.unscreened().select(Axis(0), &sound)),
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
fn show_gaps(group: &mut Array2<f64>, feature: usize, is_new: impl Fn(ArrayView1<f64>) -> bool) {
    let wanted = (1.2 * Gaps::FEWEST_SHARE * ROWS as f64).ceil() as usize;
    let mut lacking = wanted.saturating_sub(count_gaps(group.column(feature)));
    let gaps: Vec<_> = group.outer_iter().map(|row| count_gaps(row) as f64).collect();
    for row in order(&gaps) {
        if lacking == 0 {
            return;
        }
        let mut blanked = group.row(row).to_owned();
        if !std::mem::replace(&mut blanked[feature], f64::NAN).is_nan() && is_new(blanked.view()) {
            group[(row, feature)] = f64::NAN;
            lacking -= 1;
        }
    }
}

fn key(row: ArrayView1<f64>) -> Vec<u64> {
    row.iter().map(|value| if value.is_nan() { u64::MAX } else { value.to_bits() }).collect()
}

/// For each row, the first row of the same patient: by identifier or, where most rows are unique, by
/// being the same in every value.
fn owners(records: &Records, rows: ArrayView2<f64>) -> Vec<usize> {
    let (mut by_id, mut by_values) = (HashMap::new(), HashMap::new());
    let twins: Vec<_> = rows
        .outer_iter()
        .enumerate()
        .map(|(row, values)| *by_values.entry(key(values)).or_insert(row))
        .collect();
    let repeated: HashSet<_> = twins
        .iter()
        .enumerate()
        .filter(|&(row, &first)| row != first)
        .map(|(_, first)| first)
        .collect();
    let are_unique = 2 * repeated.len() < by_values.len();
    let owner = |row: usize| {
        records
            .id(row)
            .map_or(if are_unique { twins[row] } else { row }, |id| *by_id.entry(id).or_insert(row))
    };
    (0..rows.nrows()).map(owner).collect()
}

/// One number for each row's predictions. With several classes: the likeliest, and then its chance.
fn summarised(schema: &Schema, predictions: &Array2<f64>) -> Vec<f64> {
    let leading = |row: ArrayView1<f64>| {
        let class = order(&row.to_vec())[row.len() - 1];
        if schema.outputs[0].quantity == Quantity::Probability {
            class as f64 + row[class]
        } else {
            row[0]
        }
    };
    predictions.outer_iter().map(leading).collect()
}

/// Swaps kept rows for others until every output's mean is well within bounds. `gaps` are from the
/// cohort's means, in units of what is allowed.
fn balance(kept: &mut [usize], gaps: ArrayView2<f64>, random: &mut Random) {
    let mut free: Vec<_> = (0..gaps.nrows()).filter(|row| !kept.contains(row)).collect();
    let mut total = gaps.select(Axis(0), kept).sum_axis(Axis(0));
    for _ in 0..20 * free.len() {
        if kept.is_empty() || total.iter().all(|gap| gap.abs() < 0.2 * ROWS as f64) {
            return;
        }
        let (out, into) = (
            random.random_range(0..kept.len() as u32) as usize,
            random.random_range(0..free.len() as u32) as usize,
        );
        let swapped = &total - &gaps.row(kept[out]) + gaps.row(free[into]);
        if swapped.dot(&swapped) < total.dot(&total) {
            total = swapped;
            std::mem::swap(&mut kept[out], &mut free[into]);
        }
    }
}

/// As a cohort file, marked as synthetic.
pub fn table(schema: &Schema, rows: ArrayView2<f64>) -> String {
    let used = || schema.used().map(|index| (index, &schema.features[index]));
    let header = used()
        .map(|(_, feature)| feature.name.clone())
        .chain([Records::INVENTED.to_owned()])
        .collect();
    let line = |row: ArrayView1<f64>| {
        used().map(|(index, feature)| feature.cell(row[index])).chain(["yes".to_owned()]).collect()
    };
    crate::format::table::lines([header].into_iter().chain(rows.outer_iter().map(line)))
}

/// A rare category or a rare gap becomes infinite, which is never drawn.
fn blur(feature: &Feature, column: ArrayView1<f64>, firsts: &[usize]) -> Result<Array1<f64>> {
    let seen = Distribution::new(column.select(Axis(0), firsts).view());

    let (power, length) = (seen.precision(), seen.sorted.len());
    let gap = if has_real_gaps(column) { f64::NAN } else { f64::INFINITY };
    let blurred = column.mapv(|value| match value {
        _ if feature.kind == Kind::Unused => f64::NAN,
        _ if length < 2 * FEWEST_PATIENTS => f64::NAN,
        _ if value.is_nan() => gap,
        _ if seen.count(value) >= FEWEST_PATIENTS => value,
        _ if feature.is_numeric() => {
            let [low, high] =
                [FEWEST_PATIENTS - 1, length - FEWEST_PATIENTS].map(|rank| seen.sorted[rank]);
            let [least, most] = feature.card.possible.unwrap_or([f64::MIN, f64::MAX]);
            let (rounded, step) = (rounded_to(value.clamp(low, high), power), 10f64.powi(power));
            let inward = f64::from(rounded < low) - f64::from(rounded > high);
            rounded_to(rounded + inward * step, power).clamp(least, most)
        }
        _ => f64::INFINITY,
    });
    if feature.required && !blurred.iter().any(|value| value.is_finite()) {
        return Err(Error::Argument(format!(
            "Every value of {} is too rare in this cohort to hand over. Use a larger cohort, or none.",
            crate::error::quoted(&feature.name)
        )));
    }
    Ok(blurred)
}

/// The values, and the gaps, each of mean 0 and length 1.
fn standardised(column: ArrayView1<f64>) -> [Array1<f64>; 2] {
    [column.to_owned(), column.mapv(|value| f64::from(value.is_nan()))].map(|values| {
        let centre = mean(values.iter().copied().filter(|value| value.is_finite()));
        let centred = values.mapv(|value| if value.is_finite() { value - centre } else { 0.0 });
        &centred / centred.dot(&centred).sqrt().max(f64::MIN_POSITIVE)
    })
}

/// What a tree is fitted to: a number's rank, or a category's place in order of mean prediction.
fn numbered(feature: &Feature, column: ArrayView1<f64>, scores: ArrayView1<f64>) -> Vec<f64> {
    let mut values = column.to_owned();
    if !feature.is_numeric() {
        let mut sums = HashMap::<u64, (f64, f64)>::new();
        for (value, score) in column.iter().zip(scores) {
            let (sum, count) = sums.entry(value.to_bits()).or_default();
            (*sum, *count) = (*sum + score, *count + 1.0);
        }
        values.mapv_inplace(|value| sums[&value.to_bits()].0 / sums[&value.to_bits()].1);
    }
    doubled_ranks(values.view())
}

/// For each quantile of `wanted`, the unused one of `offered` that is nearest. What each misses by is
/// carried on to the next, from the tails to the middle, so that the means agree.
fn matching(offered: &[f64], wanted: &[f64], ranked: &[usize]) -> Vec<usize> {
    let mut free: Vec<_> =
        order(offered).into_iter().filter(|&row| offered[row].is_finite()).collect();
    let edge = |i: usize| i * ranked.len() / ROWS;
    let stratum = |i: usize| {
        mean(ranked[edge(i)..edge(i + 1).max(edge(i) + 1)].iter().map(|&row| wanted[row]))
    };
    let (mut owed, mut kept) =
        (ROWS as f64 * (mean(wanted.iter().copied()) - mean((0..ROWS).map(stratum))), Vec::new());
    for (done, i) in (0..ROWS / 2).flat_map(|i| [i, ROWS - 1 - i]).enumerate().take(free.len()) {
        let target = stratum(i) + owed / (ROWS - done) as f64;
        let above = free.partition_point(|&row| offered[row] < target).min(free.len() - 1);
        let is_nearer_below =
            above > 0 && target - offered[free[above - 1]] < offered[free[above]] - target;
        let row = free.remove(above - usize::from(is_nearer_below));
        owed += stratum(i) - offered[row];
        kept.push(row);
    }
    kept
}

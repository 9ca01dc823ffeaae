//! Invented patients who resemble a cohort. This is not a formal privacy guarantee.
//!
//! 1. Round each value as a chart would, pull the ten most extreme at each end in to the tenth,
//!    and leave out any category that fewer than ten patients have.
//! 2. Draw each feature from patients who are alike in the prediction and in the features drawn so
//!    far, as a tree groups them (Reiter's sequential CART). Gaps are drawn the same way.
//! 3. Drop any row that equals a real one, unless ten or more real patients share it.
//! 4. Keep the rows whose predictions best match the cohort's quantiles.

use std::collections::HashMap;

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::FEWEST_PATIENTS;
use crate::explain::rules::cart::{Cart, Growth};
use crate::job::Progress;
use crate::model::{Model, Scale};
use crate::schema::{Feature, Kind, Quantity, Schema};
use crate::stats::{Distribution, mean, order, rounded_to, seeded, spaced};
use crate::{Error, Result};

pub const ROWS: usize = 1000;
/// Its presence marks a file's patients as invented.
pub const MARK: &str = "synthetic";
const FEWEST_ROWS: usize = 50;
const MOST_ROWS: usize = 10_000;
const DRAWN_PER_KEPT: usize = 4;
/// A feature is drawn given at most this many of the earlier ones: those that go with it most.
const MOST_GIVEN: usize = 10;
const GROWTH: Growth = Growth { depth: 12, leaves: 200, fewest_rows: 2 * FEWEST_PATIENTS };

pub async fn synthesise(
    model: &Model,
    cohort: ArrayView2<'_, f64>,
    seed: u64,
    progress: &Progress,
) -> Result<Array2<f64>> {
    if cohort.nrows() < FEWEST_ROWS {
        return Err(Error::Argument(format!(
            "A synthetic group needs a cohort of at least {FEWEST_ROWS} patients, or it would be too like them."
        )));
    }
    let (features, mut random) = (&model.schema.features, seeded(seed));
    let all_scores = model.predict(cohort, Scale::Response);
    crate::model::check_finite(&all_scores)?;
    let scores = all_scores.column(0).to_vec();
    let ranked = order(&scores);
    let learned: Vec<_> =
        spaced(MOST_ROWS, ranked.len()).into_iter().map(|rank| ranked[rank]).collect();

    // The last column is the prediction's rank.
    let (mut blurred, last) = (Array2::zeros((cohort.nrows(), features.len())), features.len());
    for (index, feature) in features.iter().enumerate() {
        blurred.column_mut(index).assign(&blur(feature, cohort.column(index))?);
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

    let key = |row: ArrayView1<f64>| {
        row.iter()
            .take(last)
            .map(|value| if value.is_nan() { u64::MAX } else { value.to_bits() })
            .collect::<Vec<_>>()
    };
    let mut counts = HashMap::new();
    blurred.outer_iter().for_each(|row| *counts.entry(key(row)).or_insert(0) += 1);
    let is_new = |&row: &usize| {
        counts.get(&key(drawn.row(row))).is_none_or(|&count| count >= FEWEST_PATIENTS)
            && drawn.row(row).iter().take(last).any(|value| !value.is_nan())
    };
    let pool = drawn
        .select(Axis(0), &(0..drawn.nrows()).filter(is_new).collect::<Vec<_>>())
        .slice_move(ndarray::s![.., ..last]);
    let mut kept =
        matching(&model.predict(pool.view(), Scale::Response).column(0).to_vec(), &scores, &ranked);
    kept.shuffle(&mut random);
    let group = pool.select(Axis(0), &kept);
    let gap = (mean(model.predict(group.view(), Scale::Response).column(0).iter().copied())
        - mean(scores))
    .abs();
    let allowed = if model.schema.outputs[0].quantity == Quantity::Probability {
        0.005
    } else {
        0.02 * all_scores.column(0).std(0.0) + 1e-12
    };
    if kept.len() == ROWS && gap <= allowed {
        return Ok(group);
    }
    Err(Error::Argument("No group could be invented that both matches this cohort and copies none of its patients. Use a larger cohort, or none.".to_owned()))
}

/// As a cohort file, marked as synthetic.
pub fn table(schema: &Schema, rows: ArrayView2<f64>) -> String {
    let used =
        || schema.features.iter().enumerate().filter(|(_, feature)| feature.kind != Kind::Unused);
    let header = used().map(|(_, feature)| feature.name.clone()).chain([MARK.to_owned()]).collect();
    let line = |row: ArrayView1<f64>| {
        used().map(|(index, feature)| feature.cell(row[index])).chain(["yes".to_owned()]).collect()
    };
    crate::format::table::lines([header].into_iter().chain(rows.outer_iter().map(line)))
}

/// A rare category becomes infinite: it is neither drawn nor taken for a gap.
fn blur(feature: &Feature, column: ArrayView1<f64>) -> Result<Array1<f64>> {
    let seen = Distribution::new(column);
    let count = |value| seen.ranks(value)[1] - seen.ranks(value)[0];
    let (power, length) = (seen.precision(), seen.sorted.len());
    let blurred = column.mapv(|value| match value {
        _ if value.is_nan() || length < 2 * FEWEST_PATIENTS => f64::NAN,
        _ if count(value) >= FEWEST_PATIENTS => value,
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
    let seen = Distribution::new(values.view());
    values.iter().map(|&value| seen.ranks(value).iter().sum::<usize>() as f64).collect()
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

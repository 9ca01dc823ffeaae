//! The quick ways to predict, against the definitions.

use std::rc::Rc;

use ndarray::{Array2, ArrayView1, Axis};
use proptest::prelude::*;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::random_models::KERNELS;
use super::random_trees::Draw;
use super::seeded;
use crate::format::compact;
use crate::model::encoder::{Column, Encoder, Map, Step};
use crate::model::estimator::{Estimator, Kernel, Metric, Neighbours, Readout, SupportVectors};
use crate::model::imputer::{Donors, Imputer, Imputing};
use crate::model::{Link, Pipeline, Scale, Stage, Walk};

#[track_caller]
fn assert_near(found: &Array2<f64>, expected: &Array2<f64>, tolerance: f64) {
    assert_eq!(found.dim(), expected.dim());
    for ((place, &found), &expected) in found.indexed_iter().zip(expected) {
        let is_near =
            expected.is_finite() && (found - expected).abs() <= tolerance * expected.abs().max(1.0);
        let is_same = found == expected || (found.is_nan() && expected.is_nan());
        assert!(is_near || is_same, "at {place:?}: {found} for {expected}");
    }
}

/// Some of the walks are short, and some empty. The last of `rows` is the patient.
fn check_walks(draw: &mut Draw, pipeline: &Pipeline, rows: &Array2<f64>, count: usize) {
    let patient = rows.row(rows.nrows() - 1);
    let mut walks = Vec::new();
    let mut hybrids = Array2::zeros((0, rows.ncols()));
    for _ in 0..count {
        let start = draw.random.random_range(0..rows.nrows());
        let mut order: Vec<_> = (0..rows.ncols()).collect();
        order.shuffle(&mut draw.random);
        order.truncate(draw.random.random_range(0..3 * rows.ncols()));
        let mut hybrid = rows.row(start).to_owned();
        for &feature in &order {
            hybrid[feature] = patient[feature];
            hybrids.push_row(hybrid.view()).unwrap();
        }
        walks.push(Walk { start, order });
    }
    for scale in [Scale::Margin, Scale::Response] {
        let walked = pipeline.walker(patient, rows.view(), scale).predict(&walks);
        assert!(walked.is_standard_layout());
        assert_near(&walked, &pipeline.predict(hybrids.view(), scale), 1e-11);
    }
}

fn kernel_value(kernel: Kernel, a: ArrayView1<f64>, b: ArrayView1<f64>) -> f64 {
    match kernel {
        Kernel::Polynomial { gamma, offset, degree } => (gamma * a.dot(&b) + offset).powi(degree),
        Kernel::Sigmoid { gamma, offset } => (gamma * a.dot(&b) + offset).tanh(),
        Kernel::Gaussian { gamma } => (-gamma * (&a - &b).pow2().sum()).exp(),
        Kernel::Laplacian { gamma } => (-gamma * (&a - &b).abs().sum()).exp(),
        Kernel::Cosine => a.dot(&b) / (a.dot(&a) * b.dot(&b)).sqrt().max(1e-300),
    }
}

/// `donors` is `[column][patient]`. Of equally near ones, the earlier counts.
fn filled(donors: &Array2<f64>, count: usize, row: ArrayView1<f64>, column: usize) -> f64 {
    if !row[column].is_nan() {
        return row[column];
    }
    let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
    let distance = |donor: &ArrayView1<f64>| {
        mean((donor - &row).pow2().into_iter().filter(|square| !square.is_nan()).collect())
    };
    let mut able: Vec<_> = donors.columns().into_iter().filter(|it| !it[column].is_nan()).collect();
    if able.iter().any(|donor| !distance(donor).is_nan()) {
        able.retain(|donor| !distance(donor).is_nan());
        able.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        able.truncate(count);
    }
    mean(able.iter().map(|donor| donor[column]).collect())
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_walk_predicts_as_its_rows_do(seed: u64, features in 2..8usize, outputs in 1..5usize) {
        let mut draw = Draw::new(seed, features, 12);
        let pipeline = if outputs > 2 { draw.fitted(outputs) } else { draw.pipeline(2) };
        let mut rows = draw.rows(4);
        if let Some(&extreme) = [f64::INFINITY, -1e15, 1e200].get(seed as usize % 12) {
            rows[(draw.random.random_range(0..4), 0)] = extreme;
        }
        check_walks(&mut draw, &pipeline, &rows, 8);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn many_walks_predict_as_their_rows_do(seed: u64) {
        let mut draw = Draw::new(seed, 3, 12);
        let (pipeline, rows) = (draw.fitted(1), draw.rows(5));
        check_walks(&mut draw, &pipeline, &rows, 700);
    }

    #[test]
    fn long_walks_predict_as_their_rows_do(seed: u64, features in prop_oneof![126..131usize, 250..270usize]) {
        let mut draw = Draw::new(seed, features, 12);
        let (pipeline, rows) = (draw.fitted(1), draw.rows(2));
        check_walks(&mut draw, &pipeline, &rows, 3);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_layer_is_a_matrix_product(seed: u64, rows in 0..70usize, inputs in 1..9usize, units in 1..40usize) {
        let mut draw = Draw::new(seed, inputs, 12);
        let layer = draw.layer(inputs, units);
        let rows = draw.rows(rows);
        assert_near(&layer.apply(rows.view()), &(rows.dot(&layer.weights) + &layer.biases), 1e-13);
    }

    #[test]
    fn a_machine_sums_its_kernel(seed: u64, kernel in 0..KERNELS.len(), size in 1..40usize) {
        let mut draw = Draw::new(seed, 4, 12);
        let (vectors, rows, layer) = (draw.matrix(size, 4), draw.matrix(70, 4), draw.layer(size, 1));
        let values = Array2::from_shape_fn((70, size), |(row, vector)| {
            kernel_value(KERNELS[kernel], rows.row(row), vectors.row(vector))
        });
        let expected = values.dot(&layer.weights) + &layer.biases;
        let machine = SupportVectors::new(vectors, KERNELS[kernel], layer, 2, Readout::Value);
        assert_near(&machine.margins(rows.view()), &expected, 1e-13);
    }

    #[test]
    fn neighbours_found_in_strips_are_those_found_in_turn(seed: u64, size in 3..50usize) {
        // The same distance, but only the first is worked out in strips.
        let metrics = [Metric::Manhattan, Metric::Minkowski { power: 1.0, weights: vec![1.0; 3] }];
        let rows = Draw::new(seed, 3, 6).rows(70);
        let [in_strips, in_turn] =
            metrics.map(|it| Draw::new(seed, 3, 6).neighbours(size, 3, 2, it).margins(rows.view()));
        assert_near(&in_strips, &in_turn, 0.0);
    }

    #[test]
    fn a_walk_finds_its_neighbours_far_from_zero(seed: u64, count in 1..30usize, power in 0..15i32) {
        let mut draw = Draw::new(seed, 6, 12);
        let [known, rows] = [100, 4].map(|size| draw.matrix(size, 6) + 10f64.powi(power));
        let targets = draw.matrix(100, 1);
        let model = Neighbours::new(known, targets, count, Metric::Euclidean, false, Vec::new());
        let pipeline = Pipeline::new(Estimator::Neighbours(model), Link::Identity);
        check_walks(&mut draw, &pipeline, &rows, 6);
    }

    #[test]
    fn gaps_take_the_nearest_donors(seed: u64, size in 1..120usize, count in 1..7usize) {
        let mut draw = Draw::new(seed, 5, 12);
        // Whole numbers, so that many donors are equally near.
        let mut whole = |_| f64::from(draw.random.random_range(0..5u8));
        let [values, rows] = [(5, size), (4, 5)].map(|shape| {
            Array2::from_shape_fn(shape, &mut whole).mapv(|it| if it < 4.0 { it } else { f64::NAN })
        });
        let expected = Array2::from_shape_fn(rows.dim(), |(row, column)| {
            filled(&values, count, rows.row(row), column)
        });
        let imputer = Rc::new(Imputer::Neighbours(Donors::new(values, count, false)));
        let imputing = Imputing { imputer, passed: 0 };
        assert_near(&imputing.apply(rows.view()), &expected, 1e-14);

        let mut pipeline = Pipeline::new(Estimator::Network(vec![draw.layer(5, 1)]), Link::Identity);
        pipeline.stages.push(Stage::Imputing(imputing));
        check_walks(&mut draw, &pipeline, &rows, 8);
    }

    #[test]
    fn columns_encoded_together_are_those_encoded_alone(seed: u64, fills: bool) {
        let mut draw = Draw::new(seed, 6, 12);
        let (mut encoder, rows) = (draw.encoder(fills, true), draw.rows(130));
        let _ = encoder.columns[2..].partial_shuffle(&mut draw.random, seed as usize % 3);
        let alone = Array2::from_shape_fn((130, encoder.columns.len()), |(row, column)| {
            encoder.columns[column].at(rows.index_axis(Axis(0), row))
        });
        assert_near(&encoder.encode(rows.view()), &alone, 0.0);
        let reopened: Encoder = compact::from_bytes(&compact::to_bytes(&encoder).unwrap()).unwrap();
        assert_near(&reopened.encode(rows.view()), &alone, 0.0);
    }
}

#[test]
fn a_walk_too_long_to_hold_predicts_as_its_rows_do() {
    let mut draw = Draw::new(1, 1100, 12);
    let pipeline = Pipeline::new(Estimator::Network(vec![draw.layer(1100, 1)]), Link::LOGISTIC);
    let rows = draw.matrix(2, 1100);
    check_walks(&mut draw, &pipeline, &rows, 4);
}

#[test]
fn a_one_hot_encoding_is_stored_in_proportion_to_its_categories() {
    let codes = Map::step((0..1000).map(|code| (code.into(), code.into())).collect(), -1.0, -1.0);
    let column = |code: i32| Column::From {
        input: 0,
        steps: vec![codes.clone(), Step::Equals(code.into())],
    };
    let bytes = compact::to_bytes(&Encoder { columns: (0..1000).map(column).collect() }).unwrap();
    let reopened: Encoder = compact::from_bytes(&bytes).unwrap();
    assert!(bytes.len() < 40_000);
    assert_eq!(compact::to_bytes(&reopened).unwrap(), bytes);
}

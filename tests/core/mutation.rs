//! Damaged files give an error or a usable model. They never panic.

use std::rc::Rc;

use bedside::explain::treeshap::TreeShap;
use bedside::job::{Progress, finish};
use bedside::model::read::ReadOptions;
use bedside::model::{Model, Scale};
use bedside::records::{RecordOptions, Records};
use ndarray::Array2;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::case_file;

const MODELS: [&str; 9] = [
    "xgboost-categorical/model.json",
    "xgboost-vector-leaf/model.json",
    "xgboost-v17-dart/model.json",
    "xgboost-v17-wrapper/model.json",
    "xgboost-binary-ubj/model.ubj",
    "lightgbm-categorical/model.txt",
    "lightgbm-ordered-category/model.txt",
    "lightgbm-single-leaf/model.txt",
    "lightgbm-json-dump/model.json",
];

fn mutated(bytes: &[u8], random: &mut ChaCha8Rng) -> Vec<u8> {
    let words: [&[u8]; 14] = [
        b"0",
        b"1",
        b"-1",
        b"7",
        b"4294967295",
        b"18446744073709551615",
        b"1e999",
        b"NaN",
        b"",
        b"\"",
        b"\n",
        b",",
        b"\xff\xff\xff\x7f",
        b"\xc3\xa9",
    ];
    let mut bytes = bytes.to_vec();
    for _ in 0..random.random_range(1..4) {
        let start = random.random_range(0..bytes.len());
        let digits = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        match random.random_range(0..3) {
            0 => bytes[start] = random.random(),
            _ => drop(
                bytes.splice(start..start + digits, words.choose(random).unwrap().iter().copied()),
            ),
        }
    }
    bytes
}

#[test]
fn a_mutated_model_is_refused_or_explains_consistently() {
    let (mut random, mut opened) = (ChaCha8Rng::seed_from_u64(1), 0);
    for path in MODELS {
        let original = case_file(path);
        for _ in 0..600 {
            let Ok(model) = Model::read(&mutated(&original, &mut random), &ReadOptions::default())
            else {
                continue;
            };
            opened += 1;
            let rows = Array2::from_shape_fn((16, model.schema.features.len()), |(r, f)| {
                ((r * 7 + f) % 9) as f64
            });
            let margins = model.predict(rows.view(), Scale::Margin);
            let (explainer, progress) = (TreeShap::new(Rc::new(model)), Progress::default());
            let path_dependent = finish(explainer.path_dependent(rows.view(), &progress));
            let interventional =
                finish(explainer.interventional(rows.view(), rows.view(), &progress));
            for result in path_dependent.into_iter().chain([interventional.unwrap()]) {
                let scale = 1.0
                    + result
                        .values
                        .iter()
                        .chain(&margins)
                        .chain(&result.baseline)
                        .fold(0.0, |most, v| v.abs().max(most));
                let gaps = result.values.sum_axis(ndarray::Axis(2)) + result.baseline - &margins;
                assert!(gaps.iter().all(|gap| gap.abs() < 1e-6 * scale), "{path}");
            }
        }
    }
    assert!(opened > 500, "too few mutants got past the parser to test the kernels");
}

#[test]
fn a_model_cut_anywhere_is_refused() {
    for path in MODELS {
        let whole = case_file(path);
        // What follows LightGBM's trees is optional, but without its labels a category is a code.
        let end = whole.windows(17).position(|w| w == b"end of parameters").unwrap_or(whole.len());
        for length in (0..end).step_by(53) {
            assert!(
                Model::read(&whole[..length], &ReadOptions::default()).is_err(),
                "{path} at {length}"
            );
        }
    }
}

#[test]
fn mutated_records_are_refused_or_described() {
    let model =
        Model::read(&case_file("lightgbm-categorical/model.txt"), &ReadOptions::default()).unwrap();
    let (original, mut random) =
        (case_file("lightgbm-categorical/rows.csv"), ChaCha8Rng::seed_from_u64(2));
    for _ in 0..3000 {
        let Ok(records) = Records::read(
            &model.schema,
            &mutated(&original, &mut random),
            RecordOptions::default(),
        ) else {
            continue;
        };
        assert!(records.findings().all(|finding| !finding.message.is_empty()));
        let sound = records.sound_rows();
        assert!(sound.is_empty() || records.select(&sound).unwrap().checked(&model.schema).is_ok());
    }
}

//! Damaged files give an error or a usable model. They never panic.

use crate::model::Model;
use crate::model::read::ReadOptions;
use crate::records::{Checked, RecordOptions, Records};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::case_file;
use crate::exercise;

const MODELS: &[&str] = &[
    "xgboost-categorical/model.json",
    "xgboost-vector-leaf/model.json",
    "xgboost-v17-dart/model.json",
    "xgboost-v17-wrapper/model.json",
    "xgboost-gblinear/model.json",
    "xgboost-binary-ubj/model.ubj",
    "xgboost-pickle/model.pkl",
    "old-v021-xgboost-stopped/model.pkl",
    "old-v022-xgboost-dart/model.bin",
    "old-v024-xgboost-linear/model.bin",
    "old-python2-protocol-0/model.pkl",
    "pickled-protocol-0/model.pkl",
    "pickled-dill/model.pkl",
    "estimator-knn-ties/model.joblib",
    "estimator-bayes-gaussian/model.joblib",
    "estimator-stacking/model.joblib",
    "lightgbm-categorical/model.txt",
    "lightgbm-ordered-category/model.txt",
    "lightgbm-single-leaf/model.txt",
    "lightgbm-linear-tree/model.txt",
    "lightgbm-json-dump/model.json",
    "catboost-ctr-combinations-cbm/model.cbm",
    "catboost-non-symmetric-cbm/model.cbm",
    "catboost-ctr/model.json",
    "sklearn-tree/model.pkl",
    "sklearn-gradient-boosting-multiclass/model.pkl",
    "sklearn-hist-categorical/model.joblib",
    "sklearn-pipeline/model.joblib",
    "sklearn-svc/model.joblib",
    "sklearn-calibrated-isotonic/model.joblib",
    "sklearn-mlp/model.joblib",
    "sklearn-forest-skops/model.skops",
    "pipeline-encoder-options/model.joblib",
    "pipeline-dict-with-scaler/model.joblib",
    "pipeline-components-nested/model.joblib",
    "steps-knn-imputer/model.joblib",
    "steps-iterative-imputer/model.joblib",
    "steps-splines-periodic/model.joblib",
    "steps-quantiles-normal/model.joblib",
    "keras-trained-h5/model.h5",
    "keras-v2-branches-h5/model.h5",
    "sksurv-tree/model.joblib",
    "sksurv-encoder/model.joblib",
    "lifelines-cox-two-strata/model.pkl",
    "lifelines-cox-splines/model.pkl",
    "equation-logistic/model.txt",
    "pmml-logistic/model.pmml",
    "pmml-xgboost/model.pmml",
    "ebm-poisson-json/model.json",
    "statsmodels-logit-frame/model.pkl",
    "statsmodels-negative-binomial/model.pkl",
    "r-linear-coxph/model.rds",
    "r-linear-cph/model.rds",
    "r-linear-glmnet-multinomial/model.rds",
    "r-linear-nnet/model.rds",
    "r-trees-gbm-bernoulli/model.rds",
    "r-trees-ranger-ordered/model.rds",
    "r-trees-rpart-surrogates/model.rds",
    "r-wrapped-workflow-xgboost/model.rds",
    "onnx-pipeline/model.onnx",
    "onnx-mlp/model.onnx",
    "onnx-tree-ensemble/model.onnx",
    "onnx-pipeline-text-imputer/model.onnx",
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
    let (is_binary, mut bytes) = (bytes.contains(&0), bytes.to_vec());
    for _ in 0..random.random_range(1..4) {
        let start = random.random_range(0..bytes.len());
        let digits = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        match random.random_range(0..3) {
            0 => bytes[start] = random.random(),
            // In a binary file, a change of length would spoil everything after it.
            _ if is_binary => {
                bytes[start] = bytes[start].wrapping_add(*[1, 255, 128].choose(random).unwrap())
            }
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
    for &path in MODELS {
        let original = case_file(path);
        for _ in 0..400 {
            opened += usize::from(exercise::model_file(&mutated(&original, &mut random)));
        }
    }
    assert!(opened > 3000, "too few mutants got past the parser to test the kernels");
}

#[test]
fn a_mutated_archive_is_refused_or_unpacked() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for compression in ["bz2", "gzip", "lz4", "lzma", "xz"] {
        let original = case_file(&format!("pickled-{compression}/model.pkl"));
        assert!(exercise::compressed_file(&original));
        let is_unpacked = |_: &usize| exercise::compressed_file(&mutated(&original, &mut random));
        assert!((0..400).filter(is_unpacked).count() < 400, "{compression}");
    }
}

#[test]
fn a_model_cut_anywhere_is_refused() {
    for &path in MODELS {
        let whole = case_file(path);
        // What follows LightGBM's trees is optional, but without its labels a category is a code.
        let end = whole.windows(17).position(|w| w == b"end of parameters").unwrap_or(whole.len());
        // An ONNX file ends with its operator sets, which Bedside does not need.
        let end = end - if path.ends_with("onnx") { 40 } else { 0 };
        for length in (0..end).step_by(53 + end / 300) {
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
        let Ok(records) =
            Records::read(&model, &mutated(&original, &mut random), &RecordOptions::default())
        else {
            continue;
        };
        assert!(records.findings().all(|finding| !finding.message.to_string().is_empty()));
        let sound = records.select(&records.sound_rows()).unwrap();
        assert!(sound.is_empty() || Checked::new(sound, &model.schema).is_ok());
    }
}

#[test]
fn mutated_histories_are_refused_or_encoded() {
    let table = "patient,visit,date,dx1,dx2,creatinine\n7,1,13/01/2024,428.0,38.9,1.5\n8,1,02/03/2024,V45.81,\"I10; 042\",";
    let bundle = r#"[{"resourceType":"Patient","id":"7"},{"resourceType":"Condition","recordedDate":"2024-01-13",
        "code":{"coding":[{"system":"http://hl7.org/fhir/sid/icd-9-cm","code":"428.0"}]}}]"#;
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for original in [table, bundle].map(str::as_bytes) {
        assert!(exercise::history_file(original));
        let opens = |_: &usize| exercise::history_file(&mutated(original, &mut random));
        assert!((0..500).filter(opens).count() > 0);
    }
}

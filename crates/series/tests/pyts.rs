//! Against pyts (tests/reference/networks/series.py).

use bedside_series::Series;
use bedside_series::sax::{Spelling, paa};
use bedside_series::shapelet::best_match;
use serde_json::Value;

fn expected() -> Value {
    serde_json::from_str(include_str!("../../../tests/fixtures/networks/series/pyts.json")).unwrap()
}

fn rows(value: &Value) -> Vec<Vec<f32>> {
    serde_json::from_value(value.clone()).unwrap()
}

fn spelling(cohort: &[Vec<f32>], length: usize) -> Spelling {
    let cases: Vec<_> = cohort.iter().map(|own| Series::new(own, 1)).collect();
    Spelling { length, cuts: Spelling::cuts(&cases, 0) }
}

fn spelt(spelling: Spelling, code: usize) -> String {
    spelling.letters(code).into_iter().map(|letter| ['a', 'b', 'c'][letter]).collect()
}

#[test]
fn distances_from_shapelets() {
    let expected = expected();
    let shapelets = rows(&expected["shapelets"]);
    assert_eq!(shapelets.len(), 6);
    for (trace, distances) in rows(&expected["series"]).iter().zip(rows(&expected["distances"])) {
        for (shape, distance) in shapelets.iter().zip(distances) {
            let (found, start) = best_match(trace, shape);
            assert!((found - f64::from(distance)).abs() < 1e-4, "{found} for {distance}");
            assert_eq!(best_match(&trace[start..][..shape.len()], shape).0, found);
        }
    }
}

#[test]
fn piecewise_means() {
    let expected = expected();
    for all in expected["paa"].as_array().unwrap() {
        for (trace, means) in rows(&expected["series"]).iter().zip(rows(all)) {
            assert!(paa(trace, means.len()).zip(&means).all(|(a, b)| (a - b).abs() < 1e-4));
        }
    }
}

#[test]
fn letters() {
    let expected = expected();
    let series = rows(&expected["series"]);
    let spelling = spelling(&series, 1);
    for (row, trace) in series.iter().enumerate() {
        let runs = spelling.read(trace).into_iter();
        let found: String =
            runs.map(|own| spelt(spelling, own.code).repeat(own.place.len())).collect();
        assert_eq!(found, expected["sax"][row]);
    }
}

#[test]
fn bags_of_words() {
    let expected = expected();
    for bag in expected["bags"].as_array().unwrap() {
        let (series, length) = (rows(&expected["series"]), bag["length"].as_u64().unwrap());
        for (row, trace) in series.iter().enumerate() {
            let spelling = spelling(&series[row..=row], length as usize);
            let found: Vec<_> =
                spelling.read(trace).iter().map(|own| spelt(spelling, own.code)).collect();
            assert_eq!(found.join(" "), bag["words"][row]);
        }
    }
}

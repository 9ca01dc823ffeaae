//! Bars in points of risk, the background that they start from, and the check on their faithfulness.

use crate::assess::faithfulness::faithfulness;
use crate::explain::background::representative;
use crate::explain::{Explainer, ShapOptions, Target};
use crate::job::{Progress, finish};
use crate::model::{Link, Pipeline, Scale};
use crate::stats::{by_size, mean};
use proptest::prelude::*;
use rand::RngExt;

use super::random_trees::Draw;
use super::{definition, seeded};

#[test]
fn the_estimate_is_within_half_a_point_of_enumeration() {
    let (mut largest, mut covered) = (0.0_f64, Vec::new());
    for seed in 0..16 {
        let mut draw = Draw::new(seed, 13, 6);
        let (forest, rows, background) = (draw.forest(25, 1, 4, 0.95), draw.rows(1), draw.rows(12));
        let model = forest.model_through(|trees| Pipeline { head: Link::LOGISTIC.into(), ..trees });
        let options = ShapOptions { scale: Scale::Response, seed, ..ShapOptions::default() };
        let result = finish(Explainer::new(model).interventional(
            rows.view(),
            background.view(),
            options,
            &Progress::default(),
        ))
        .unwrap();
        let game = definition::risk_game(&forest, rows.row(0), background.view());
        assert!(
            !result.provenance.exact && result.provenance.method.to_string().contains("rescaled")
        );
        assert!((result.baseline[0] - game[0]).abs() < 1e-12);
        assert!((result.baseline[0] + result.values.sum() - game[game.len() - 1]).abs() < 1e-12);
        for ((value, error), truth) in
            result.values.iter().zip(&result.errors.unwrap()).zip(definition::values(&game))
        {
            largest = largest.max((value - truth).abs());
            covered.push(f64::from((value - truth).abs() <= 1.96 * error));
        }
    }
    let covered = mean(covered);
    println!("largest gap {:.2} points; {covered:.3} within 1.96 errors", 100.0 * largest);
    // The second bound is three binomial standard errors under 95%.
    assert!(largest < 0.005 && covered > 0.904);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_background_has_the_cohorts_mean_risk(seed: u64, patients in 101..4000_usize, skew in 1..40_i32, is_coarse: bool) {
        let mut random = Draw::new(seed, 1, 1).random;
        let rounded = |risk: f64| if is_coarse { (4.0 * risk).round() / 4.0 } else { risk };
        let risks: Vec<_> = (0..patients).map(|_| rounded(random.random::<f64>().powi(skew))).collect();
        let chosen = representative(&risks, 100);
        prop_assert!(chosen.len() == 100 && chosen.is_sorted_by(|a, b| a < b));
        prop_assert!((mean(chosen.iter().map(|&row| risks[row])) - mean(risks)).abs() < 0.005);
    }
}

#[test]
fn shuffled_attributions_are_not_faithful() {
    let mut draw = Draw::new(4, 12, 6);
    let (model, rows, background) =
        (draw.forest(30, 1, 2, 0.9).model(), draw.rows(10), draw.rows(60));
    let result = finish(Explainer::new(model.clone()).interventional(
        rows.view(),
        background.view(),
        ShapOptions::default(),
        &Progress::default(),
    ))
    .unwrap();
    for (row, values) in rows.outer_iter().zip(result.values.outer_iter()) {
        let passes = |values: &[f64]| {
            let target = Target::new(&model, 0).unwrap();
            finish(faithfulness(target, row, values, background.view(), &Progress::default()))
                .passed
        };
        let values = values.row(0).to_vec();
        let (ranked, mut shuffled) = (by_size(&values), values.clone());
        ranked
            .iter()
            .zip(ranked.iter().cycle().skip(6))
            .for_each(|(&from, &to)| shuffled[to] = values[from]);
        let negated: Vec<_> = values.iter().map(|value| -value).collect();
        assert_eq!([passes(&values), passes(&shuffled), passes(&negated)], [true, false, false]);
    }
}

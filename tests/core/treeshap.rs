//! Every kernel against the definition.

use crate::explain::treeshap::{Paths, TreeShap};
use crate::explain::{Explainer, ShapOptions};
use crate::job::{Progress, finish};
use crate::model::encoder::{Column, Encoder};
use crate::model::{Scale, Structure};
use ndarray::{Array2, Array3, Array4, s};
use proptest::prelude::*;
use rand::RngExt;

use super::definition::{self, ProductGame};
use super::random_trees::{Draw, Forest, Plain, Question};
use super::seeded;

#[track_caller]
pub fn assert_close<'a>(
    actual: impl IntoIterator<Item = &'a f64>,
    expected: impl IntoIterator<Item = &'a f64>,
) {
    let (actual, expected): (Vec<_>, Vec<_>) =
        (actual.into_iter().collect(), expected.into_iter().collect());
    assert_eq!(actual.len(), expected.len());
    for (index, (a, e)) in actual.into_iter().zip(expected).enumerate() {
        assert!((a - e).abs() <= 1e-10, "value {index} is {a}, not {e}");
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn path_dependent_values_match_enumeration(
        seed: u64, features in 1..8_usize, outputs in 1..3_usize, rows in prop::sample::select(&[1, 3, 9, 70, 140][..]),
    ) {
        let mut draw = Draw::new(seed, features, 6);
        let (forest, rows) = (draw.forest(4, outputs, 8, 0.8), draw.rows(rows));
        let result = finish(Explainer::new(forest.model()).path_dependent(rows.view(), &Progress::default())).unwrap();
        for (r, row) in rows.outer_iter().enumerate() {
            for k in 0..outputs {
                let game = definition::path_game(&forest, k, row);
                assert_close([&result.baseline[k]], [&game[0]]);
                assert_close(result.values.slice(s![r, k, ..]), &definition::values(&game));
            }
        }
    }

    #[test]
    fn interactions_match_enumeration(
        seed: u64, features in 1..8_usize, outputs in 1..3_usize, rows in prop::sample::select(&[2, 20, 70][..]),
    ) {
        let mut draw = Draw::new(seed, features, 6);
        let (forest, rows) = (draw.forest(4, outputs, 8, 0.8), draw.rows(rows));
        let result = finish(Explainer::new(forest.model()).interactions(rows.view(), &Progress::default())).unwrap();
        for (r, row) in rows.outer_iter().enumerate() {
            for k in 0..outputs {
                let expected = definition::interactions(&definition::path_game(&forest, k, row));
                assert_close(result.values.slice(s![r, k, .., ..]), &expected);
            }
        }
    }

    #[test]
    fn interventional_values_match_enumeration(
        seed: u64, features in 1..7_usize, outputs in 1..3_usize,
        (rows, background) in prop::sample::select(&[(3, 1), (3, 64), (2, 65), (2, 128), (2, 300), (70, 20), (40, 130), (140, 9), (300, 5), (520, 3), (1, 1), (200, 1)][..]),
    ) {
        let mut draw = Draw::new(seed, features, 6);
        let (forest, rows, background) = (draw.forest(4, outputs, 8, 0.8), draw.rows(rows), draw.rows(background));
        let explainer = Explainer::new(forest.model());
        let result = finish(explainer.interventional(rows.view(), background.view(), ShapOptions::default(), &Progress::default())).unwrap();
        for (r, row) in rows.outer_iter().enumerate() {
            for k in 0..outputs {
                let game = definition::background_game(&forest, k, row, background.view());
                assert_close([&result.baseline[k]], [&game[0]]);
                assert_close(result.values.slice(s![r, k, ..]), &definition::values(&game));
            }
        }
    }

    /// With 2,000 levels a feature has far more than 255 thresholds, and a tree more than 256 leaves.
    /// Few rows walk big trees, and many are sifted.
    #[test]
    fn batch_prediction_matches_a_plain_walk(
        seed: u64, features in prop::sample::select(&[1, 3, 100][..]), levels in prop::sample::select(&[6, 2000][..]),
        depth in 0..13_usize, rows in prop_oneof![1..40_usize, 40..1200_usize],
    ) {
        let mut draw = Draw::new(seed, features, levels);
        let (forest, rows) = (draw.forest(5, 2, depth, 0.95), draw.rows(rows));
        let expected = Array2::from_shape_fn((rows.nrows(), 2), |(r, k)| definition::margin(&forest, k, &|f| Some(rows[(r, f)])));
        prop_assert_eq!(forest.model().predict(rows.view(), Scale::Margin), expected);
    }
}

#[test]
fn one_output_alone_has_its_values_and_leaves_the_others_zero() {
    let mut draw = Draw::new(3, 5, 6);
    let (model, rows) = (draw.forest(9, 3, 6, 0.9).model(), draw.rows(80));
    let Structure::Trees(trees) = model.structure() else { panic!("not trees") };
    let progress = &Progress::default();
    let values = |output, count: usize| {
        let shap = TreeShap { trees, features: 5, output };
        let (paths, some) = (Paths::new(shap), rows.slice(s![..count, ..]));
        let mut values = Array4::zeros((count, 3, 8, 5));
        let mut pairs = Array4::zeros((count, 3, 5, 5));
        finish(shap.interactions(&paths, some, pairs.view_mut(), progress));
        values.slice_mut(s![.., .., ..5, ..]).assign(&pairs);
        for (place, background) in [(5, 0), (6, 1), (7, 9)] {
            let mut found = Array3::zeros((count, 3, 5));
            let others = rows.slice(s![70..70 + background, ..]);
            match background {
                0 => finish(shap.path_dependent(&paths, some, found.view_mut(), progress)),
                _ => finish(shap.interventional(some, others, &[], found.view_mut(), progress)),
            }
            values.slice_mut(s![.., .., place, ..]).assign(&found);
        }
        values
    };
    for count in [1, 70] {
        let mut expected = values(None, count);
        expected.slice_mut(s![.., ..;2, .., ..]).fill(0.0);
        assert!(expected.iter().any(|value| value.abs() > 1e-3));
        assert_close(&values(Some(1), count), &expected);
    }
}

/// Checks the first two rows, alone and within the whole batch, against sums over subset sizes.
fn check_by_subset_size(
    forest: &Forest,
    rows: &Array2<f64>,
    background: &Array2<f64>,
    pairs: &[[usize; 2]],
) {
    let (explainer, progress) = (Explainer::new(forest.model()), Progress::default());
    for r in 0..2 {
        let games = |other| {
            forest
                .trees
                .iter()
                .flat_map(move |(_, tree)| ProductGame::of_leaves(tree, rows.row(r), other))
        };
        let values = |games: &[ProductGame], divisor: usize| {
            let value = |f: usize| {
                games
                    .iter()
                    .filter(|g| g.present[f] != g.absent[f])
                    .map(|g| g.index(&[f]))
                    .sum::<f64>()
            };
            (0..forest.features).map(|f| value(f) / divisor as f64).collect::<Vec<_>>()
        };
        let path_games: Vec<_> = games(None).collect();
        let background_games: Vec<_> =
            background.outer_iter().flat_map(|other| games(Some(other))).collect();
        let (path, interventional) =
            (values(&path_games, 1), values(&background_games, background.nrows()));
        assert!(
            path.iter().any(|value| value.abs() > 1e-3)
                && interventional.iter().any(|value| value.abs() > 1e-3)
        );
        for batch in [rows.slice(s![..2, ..]), rows.view()] {
            let result = finish(explainer.path_dependent(batch, &progress)).unwrap();
            assert_close(result.values.slice(s![r, 0, ..]), &path);
            let result = finish(explainer.interventional(
                batch,
                background.view(),
                ShapOptions::default(),
                &progress,
            ))
            .unwrap();
            assert_close(result.values.slice(s![r, 0, ..]), &interventional);
            let result = finish(explainer.interactions(batch, &progress)).unwrap();
            for &[i, j] in pairs {
                let expected: f64 = path_games.iter().map(|game| game.index(&[i, j]) / 2.0).sum();
                assert_close(
                    [&result.values[(r, 0, i, j)], &result.values[(r, 0, j, i)]],
                    &[expected; 2],
                );
            }
        }
    }
}

#[test]
fn a_path_with_96_distinct_features_is_exact() {
    let mut draw = Draw::new(96, 96, 6);
    let (mut chain, mut cover) = (Plain::Leaf(5.0), 1.0);
    for feature in (0..96).rev() {
        let question = Question {
            feature,
            threshold: 0.5,
            codes: None,
            missing_left: true,
            zero_missing: false,
        };
        let covers = [cover, cover * draw.random.random_range(0.01..0.6)];
        let leaf = Plain::Leaf(draw.random.random_range(-1.0..1.0));
        (chain, cover) = (
            Plain::Split { question, covers, children: Box::new([chain, leaf]) },
            covers[0] + covers[1],
        );
    }
    let forest = Forest { features: 96, intercepts: vec![0.0], trees: vec![(0, chain)] };
    // Row 0 follows the whole chain, and the first background row leaves it at every split.
    let rows =
        Array2::from_shape_fn((70, 96), |(r, _)| f64::from(r > 0 && draw.random.random_bool(0.03)));
    let background =
        Array2::from_shape_fn((3, 96), |(r, _)| f64::from(r == 0 || draw.random.random_bool(0.3)));
    check_by_subset_size(&forest, &rows, &background, &[[0, 1], [0, 95], [47, 48], [94, 95]]);
}

#[test]
fn hundreds_of_thresholds_on_a_feature_are_exact() {
    let mut draw = Draw::new(9, 2, 4000);
    let forest = draw.forest(3, 1, 9, 0.99);
    check_by_subset_size(&forest, &draw.rows(70), &draw.rows(130), &[[0, 1]]);
}

#[test]
fn columns_of_one_feature_play_as_one() {
    let mut draw = Draw::new(5, 6, 6);
    let (forest, rows, background) = (draw.forest(6, 1, 6, 0.9), draw.rows(20), draw.rows(7));
    let source = |column: usize| column % 3;
    let columns =
        (0..6).map(|column| Column::From { input: source(column), steps: Vec::new() }).collect();
    let explainer = Explainer::new(forest.model_through(|trees| trees.after(Encoder { columns })));
    let progress = Progress::default();
    for batch in [rows.slice(s![..1, ..]), rows.view()] {
        let known = |subset: usize, column: usize| {
            (subset >> source(column) & 1 == 1).then(|| rows[(0, source(column))])
        };
        let game: Vec<_> =
            (0..8).map(|subset| definition::margin(&forest, 0, &|c| known(subset, c))).collect();
        let result = finish(explainer.path_dependent(batch, &progress)).unwrap();
        assert_close(result.values.slice(s![0, 0, ..3]), &definition::values(&game));
        let result = finish(explainer.interactions(batch, &progress)).unwrap();
        assert_close(result.values.slice(s![0, 0, ..3, ..3]), &definition::interactions(&game));

        let against = |subset, b: usize| {
            definition::margin(&forest, 0, &|c| {
                known(subset, c).or(Some(background[(b, source(c))]))
            })
        };
        let game: Vec<_> =
            (0..8).map(|subset| (0..7).map(|b| against(subset, b)).sum::<f64>() / 7.0).collect();
        let result = finish(explainer.interventional(
            batch,
            background.view(),
            ShapOptions::default(),
            &progress,
        ))
        .unwrap();
        assert_close(result.values.slice(s![0, 0, ..3]), &definition::values(&game));
    }
}

#[test]
fn a_model_with_many_features_is_exact() {
    let mut draw = Draw::new(7, 130, 2000);
    let forest = draw.forest(6, 1, 5, 0.95);
    let pairs: Vec<_> = (1..130).map(|j| [j - 1, j]).collect();
    check_by_subset_size(&forest, &draw.rows(70), &draw.rows(4), &pairs);
}

#[test]
fn the_deepest_tree_allowed_is_explained() {
    let chain = (0..crate::limits::DEPTH.most).fold(Plain::Leaf(1.0), |below, level| {
        let question = Question {
            feature: level % 2,
            threshold: level as f64,
            codes: None,
            missing_left: true,
            zero_missing: false,
        };
        Plain::Split {
            question,
            covers: [level as f64 + 1.0, 1.0],
            children: Box::new([below, Plain::Leaf(level as f64 / 1e3)]),
        }
    });
    let forest = Forest { features: 2, intercepts: vec![0.0], trees: vec![(0, chain)] };
    let mut draw = Draw::new(1, 2, 4000);
    let rows = draw.rows(200);
    let margin = |(r, k): (usize, usize)| definition::margin(&forest, k, &|f| Some(rows[(r, f)]));
    let margins = Array2::from_shape_fn((200, 1), margin);
    assert_eq!(forest.model().predict(rows.view(), Scale::Margin), margins);
    check_by_subset_size(&forest, &draw.rows(70), &draw.rows(5), &[[0, 1]]);
}

//! Trees whose splits read several features, against the definitions of both games.

use std::rc::Rc;

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, s};
use proptest::prelude::*;
use rand::RngExt;

use super::random_trees::{Draw, Forest, Plain, Question};
use super::treeshap::assert_close;
use super::{case_file, definition, seeded};
use crate::explain::{Algorithm, Attribution, Explainer, ShapOptions};
use crate::job::{Progress, finish};
use crate::model::encoder::{Column, Encoder, Step};
use crate::model::expression::{Expression, Operator};
use crate::model::read::ReadOptions;
use crate::model::{Model, Scale};

/// A forest whose every column is the largest of some features. A category's is cut to a whole number.
struct Mixed {
    forest: Forest,
    /// For each column. A feature may come twice.
    sources: Vec<Vec<usize>>,
}

impl Mixed {
    fn new(draw: &mut Draw, outputs: usize) -> Self {
        let features = draw.features;
        let forest = draw.forest(4, outputs, 7, 0.8);
        let mut source = |column| {
            let more = draw.random.random_range(0..3);
            (0..more).map(|_| draw.random.random_range(0..features)).chain([column]).collect()
        };
        let mut sources: Vec<Vec<_>> = (0..features).map(&mut source).collect();
        sources[0] = vec![0, 1];
        Self { forest, sources }
    }

    /// With a stage on either side of the one that mixes. The first makes two inputs of each feature.
    fn explainer(&self) -> Explainer {
        let features = self.sources.len();
        let doubled = |input| Column::From { input, steps: vec![Step::Multiply(2.0)] };
        let before = (0..2 * features).map(|input| doubled(input / 2)).collect();
        let largest = |source: &Vec<usize>| {
            let inputs = source.iter().enumerate().map(|(i, f)| Expression::Input(2 * f + i % 2));
            let larger = |left, right| Expression::binary(Operator::Maximum, left, right);
            Column::Derived(inputs.reduce(larger).unwrap())
        };
        let mixing = self.sources.iter().rev().map(largest).collect();
        let last = |column: usize| {
            let whole = (column % 3 == 2).then_some(Step::Truncate);
            let steps = [Step::Multiply(0.5)].into_iter().chain(whole).collect();
            Column::From { input: features - 1 - column, steps }
        };
        let after = (0..features).map(last).collect();
        Explainer::new(self.forest.model_through(|pipeline| {
            let stages = [after, mixing, before].into_iter();
            stages.fold(pipeline, |pipeline, columns| pipeline.after(Encoder { columns }))
        }))
    }

    /// A column is known only if all its features are.
    fn margin(&self, output: usize, known: &dyn Fn(usize) -> Option<f64>) -> f64 {
        let larger = |a: f64, b: f64| if a.is_nan() || b.is_nan() { f64::NAN } else { a.max(b) };
        definition::margin(&self.forest, output, &|column| {
            self.sources[column]
                .iter()
                .try_fold(f64::MIN, |so_far, &f| Some(larger(so_far, known(f)?)))
                .map(|value| if column % 3 == 2 { value.trunc() } else { value })
        })
    }

    fn path_game(&self, output: usize, row: ArrayView1<f64>) -> Vec<f64> {
        let worth = |set: usize| self.margin(output, &|f| (set >> f & 1 == 1).then(|| row[f]));
        (0..1 << row.len()).map(worth).collect()
    }
}

fn background_game(
    row: ArrayView1<f64>,
    background: ArrayView2<f64>,
    margins: impl Fn(ArrayView2<f64>) -> Array1<f64>,
) -> Vec<f64> {
    let worth = |set: usize| {
        let hybrid =
            |(r, f): (usize, usize)| if set >> f & 1 == 1 { row[f] } else { background[(r, f)] };
        margins(Array2::from_shape_fn(background.dim(), hybrid).view()).mean().unwrap()
    };
    (0..1 << row.len()).map(worth).collect()
}

fn interventional(
    explainer: &Explainer,
    rows: &Array2<f64>,
    background: &Array2<f64>,
) -> Attribution {
    let (options, progress) = (ShapOptions::default(), Progress::default());
    finish(explainer.interventional(rows.view(), background.view(), options, &progress)).unwrap()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn path_dependent_values_and_interactions_match_enumeration(
        seed: u64, features in 2..7_usize, outputs in 1..3_usize, rows in prop::sample::select(&[1, 3, 40][..]),
    ) {
        let mut draw = Draw::new(seed, features, 6);
        let (mixed, rows) = (Mixed::new(&mut draw, outputs), draw.rows(rows));
        let (explainer, progress) = (mixed.explainer(), Progress::default());
        let result = finish(explainer.path_dependent(rows.view(), &progress)).unwrap();
        let pairs = finish(explainer.interactions(rows.view(), &progress)).unwrap();
        for (r, row) in rows.outer_iter().enumerate() {
            for k in 0..outputs {
                let game = mixed.path_game(k, row);
                assert_close([&result.baseline[k], &pairs.baseline[k]], [&game[0]; 2]);
                assert_close(result.values.slice(s![r, k, ..]), &definition::values(&game));
                assert_close(pairs.values.slice(s![r, k, .., ..]), &definition::interactions(&game));
            }
        }
    }

    #[test]
    fn interventional_values_match_enumeration(
        seed: u64, features in 2..7_usize, outputs in 1..3_usize,
        (rows, background) in prop::sample::select(&[(1, 1), (3, 1), (129, 1), (140, 1), (2, 65), (2, 128), (2, 129), (9, 9)][..]),
    ) {
        let mut draw = Draw::new(seed, features, 6);
        let (mixed, rows, background) = (Mixed::new(&mut draw, outputs), draw.rows(rows), draw.rows(background));
        let explainer = mixed.explainer();
        prop_assert_eq!(explainer.algorithm(), Algorithm::TreeShap);
        let result = interventional(&explainer, &rows, &background);
        for (r, row) in rows.outer_iter().enumerate() {
            for k in 0..outputs {
                let game = background_game(row, background.view(), |rows| {
                    rows.outer_iter().map(|row| mixed.margin(k, &|f| Some(row[f]))).collect()
                });
                assert_close([&result.baseline[k]], [&game[0]]);
                assert_close(result.values.slice(s![r, k, ..]), &definition::values(&game));
            }
        }
    }
}

/// The reference cases hold its predictions to CatBoost's. Labels here are seen and unseen.
#[test]
fn combined_statistics_match_enumeration_of_the_predictions() {
    let file = case_file("catboost-ctr-combinations-json/model.json");
    let model = Rc::new(Model::read(&file, &ReadOptions::default()).unwrap());
    let table = String::from_utf8(case_file("catboost-ctr-combinations-json/rows.csv")).unwrap();
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let lines: Vec<_> = reader.records().map(Result::unwrap).collect();
    let features = &model.schema.features;
    let rows =
        Array2::from_shape_fn((lines.len(), features.len()), |(r, f)| match &features[f].kind {
            crate::schema::Kind::Label { hashes } => hashes.value(&lines[r][f]),
            _ => lines[r][f].parse().unwrap_or(f64::NAN),
        });
    let explainer = Explainer::new(Rc::clone(&model));
    assert_eq!(explainer.algorithm(), Algorithm::TreeShap);
    let patients = rows.slice(s![..2, ..]).to_owned();
    let result = interventional(&explainer, &patients, &rows);
    for (r, row) in patients.outer_iter().enumerate() {
        let margins =
            |rows: ArrayView2<f64>| model.predict(rows, Scale::Margin).column(0).to_owned();
        let game = background_game(row, rows.view(), margins);
        assert_close(result.values.slice(s![r, 0, ..]), &definition::values(&game));
    }
}

/// A chain of splits. The first `mixed` read two features each, and the rest one.
fn chain(mixed: usize, length: usize) -> Explainer {
    let features = length + mixed;
    let tree = (0..length).fold(Plain::Leaf(1.0), |below, feature| Plain::Split {
        question: Question {
            feature,
            threshold: 0.0,
            codes: None,
            missing_left: true,
            zero_missing: false,
        },
        covers: [1.0, (feature + 1) as f64],
        children: Box::new([Plain::Leaf(feature as f64), below]),
    });
    let forest = Forest { features, intercepts: vec![0.0], trees: vec![(0, tree)] };
    let source = |column| if column < mixed { vec![column, length + column] } else { vec![column] };
    Mixed { forest, sources: (0..features).map(source).collect() }.explainer()
}

#[test]
fn past_its_limits_a_model_is_explained_another_way() {
    assert!(chain(6, 6).needs_background().is_none());
    assert_eq!(chain(7, 7).algorithm(), Algorithm::Agnostic);
    assert!(chain(7, 7).needs_background().is_some());
    for length in [20, 70] {
        let explainer = chain(1, length);
        assert_eq!(explainer.algorithm(), Algorithm::TreeShap);
        assert!(explainer.needs_background().is_some() && !explainer.has_covers());
        let [row, other] = [1.0, -1.0].map(|value| Array2::from_elem((1, length + 1), value));
        let result = interventional(&explainer, &row, &other);
        assert_close([&(result.values.sum() + result.baseline[0])], [&1.0]);
    }
}

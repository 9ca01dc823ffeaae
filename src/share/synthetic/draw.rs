//! Reiter's sequential CART: each feature is drawn from donors who are alike in what is drawn so far.

use std::collections::HashMap;

use ndarray::{Array1, Array2, ArrayView1, Axis, s};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::explain::rules::cart::{Cart, Growth};
use crate::job::Progress;
use crate::schema::Feature;
use crate::share::FEWEST_TO_DISCLOSE;
use crate::stats::{Random, doubled_ranks, mean, order};

/// A feature is drawn given at most this many of the earlier ones: those that go with it most.
const MOST_GIVEN: usize = 10;
/// A correlation of its codes understates how a category goes with a feature.
const MOST_GIVEN_WITH_CATEGORIES: usize = 3 * MOST_GIVEN;
const GROWTH: Growth = Growth { depth: 12, leaves: 200, fewest_rows: 2 * FEWEST_TO_DISCLOSE };

/// `count` new rows. The `real` ones are blurred, and in the order of their predictions.
pub async fn drawn(
    features: &[Feature],
    mut real: Array2<f64>,
    count: usize,
    random: &mut Random,
    progress: &Progress,
) -> Array2<f64> {
    // After the features comes a column for the prediction's rank, which is drawn first.
    let rank = features.len();
    let ranks = Array1::linspace(0.0, 1.0, real.nrows());
    real.push_column(ranks.view()).expect("there is one for each row");
    let mut drawn = Array2::zeros((count, rank + 1));
    drawn.column_mut(rank).mapv_inplace(|_| random.random());

    let standardised: Vec<_> = real.columns().into_iter().map(Standardised::new).collect();
    for (index, feature) in features.iter().enumerate() {
        progress.reach(index, features.len()).await;
        let mut given = most_related(index, features, &standardised);
        given.push((rank, true));

        let own = real.column(index);
        let gaps = own.mapv(|value| f64::from(value.is_nan())).to_vec();
        let gap_tree = Cart::fit(real.view(), &gaps, &given, GROWTH);
        let with_value: Vec<_> = (0..own.len()).filter(|&row| own[row].is_finite()).collect();
        let donors = real.select(Axis(0), &with_value);
        let targets = ranked(feature, donors.column(index), donors.column(rank));
        let value_tree = Cart::fit(donors.view(), &targets, &given, GROWTH);

        for mut row in drawn.outer_iter_mut() {
            let is_gap = random.random_bool(gap_tree.leaf(row.view()).mean());
            let donor = value_tree.leaf(row.view()).rows.choose(random).filter(|_| !is_gap);
            row[index] = donor.map_or(f64::NAN, |&donor| donors[(donor, index)]);
        }
    }
    drawn.slice_move(s![.., ..rank])
}

/// The earlier features that go most with one, each with whether it is a number.
fn most_related(
    index: usize,
    features: &[Feature],
    columns: &[Standardised],
) -> Vec<(usize, bool)> {
    let earlier = columns[..index].iter();
    let remoteness: Vec<_> = earlier.map(|other| -columns[index].likeness(other)).collect();
    let mut related = Vec::new();
    for (place, other) in order(&remoteness).into_iter().enumerate() {
        let is_numeric = features[other].is_numeric();
        if place < if is_numeric { MOST_GIVEN } else { MOST_GIVEN_WITH_CATEGORIES } {
            related.push((other, is_numeric));
        }
    }
    related
}

/// A column's values, and where its gaps are, each of mean 0 and length 1.
struct Standardised([Array1<f64>; 2]);

impl Standardised {
    fn new(column: ArrayView1<f64>) -> Self {
        let gaps = column.mapv(|value| f64::from(value.is_nan()));
        Self([column.to_owned(), gaps].map(|values| {
            let centre = mean(values.iter().copied().filter(|value| value.is_finite()));
            let centred = values.mapv(|value| if value.is_finite() { value - centre } else { 0.0 });
            &centred / centred.dot(&centred).sqrt().max(f64::MIN_POSITIVE)
        }))
    }

    /// The strongest correlation of its values or gaps with the other's.
    fn likeness(&self, other: &Self) -> f64 {
        let correlations = self.0.iter().flat_map(|own| other.0.iter().map(|other| own.dot(other)));
        correlations.map(f64::abs).fold(0.0, f64::max)
    }
}

/// What a tree is fitted to: a number's rank, or a category's place in order of mean prediction.
fn ranked(feature: &Feature, column: ArrayView1<f64>, scores: ArrayView1<f64>) -> Vec<f64> {
    if feature.is_numeric() {
        return doubled_ranks(column);
    }
    let mut by_category = HashMap::<u64, Vec<f64>>::new();
    for (category, &score) in column.iter().zip(scores) {
        by_category.entry(category.to_bits()).or_default().push(score);
    }
    let means: HashMap<_, _> =
        by_category.into_iter().map(|(category, scores)| (category, mean(scores))).collect();
    doubled_ranks(column.mapv(|category| means[&category.to_bits()]).view())
}

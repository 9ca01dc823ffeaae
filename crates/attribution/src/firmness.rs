//! How far a map can be trusted. Each check is a few numbers, and spends a share of the options' work.

use std::borrow::Cow;

use bedside_engine::Graph;
use bedside_job::Progress;
use bedside_stats::{Random, correlation, mean, order, quantile, rank_correlation, seeded};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::subject::{check_case, check_finite};
use crate::values::{noisy, total, widened};
use crate::{Attribution, Result, Segments, Subject, Values};

/// The shares of the case that are deleted. The first is one segment, however small.
const SHARES: [f64; 5] = [0.0, 0.05, 0.1, 0.2, 0.3];
/// The fewest and the most random orders. With 19, beating them all has a chance of 1 in 20.
const ORDERS: [usize; 2] = [19, 99];
const LEVEL: f64 = 0.05;
/// The noise's standard deviation, as a share of the input's range.
pub const NOISE: f32 = 0.01;
/// The share of the work that one more map may take.
const RERUN: f64 = 0.2;

/// What deleting the highlighted segments does to the score, against deleting as much at random.
#[derive(Debug, Clone)]
pub struct Deletion {
    /// How much of the case is gone at each point, from 0.
    pub shares: Vec<f64>,
    /// The score at each point, when the highlighted segments go first.
    pub highlighted: Vec<f64>,
    /// `[order][point]`
    pub random: Vec<Vec<f64>>,
    /// 1 if the map's sum is positive, so that deleting should lower the score, and otherwise -1.
    pub direction: f64,
    /// The score's mean move in the way that the map claims.
    pub effect: f64,
    /// The mean of the random orders' effects, and the interval that holds 95% of them.
    pub random_effect: f64,
    pub chance: [f64; 2],
    /// The chance that a random order does as well, with ties counted as half.
    pub p: f64,
    pub beats_chance: bool,
}

/// Correlations between two maps. Each is 0 if either map is constant.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Similarity {
    /// Pearson's, value by value.
    pub values: f64,
    /// Pearson's, between the segments' sums.
    pub regions: f64,
    /// Spearman's, between the segments' mean sizes. It alone suits a map with no sign.
    pub ranks: f64,
}

/// The map again, with the last `layers` of the network's layers drawn at random.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Randomised {
    pub layers: usize,
    pub of: usize,
    pub similarity: Similarity,
}

/// `map` is in the inputs' layouts. It should say what each value adds, and not be a slope.
pub async fn deletion(
    subject: &Subject<'_>,
    map: &[Vec<f32>],
    segments: &Segments,
    progress: &Progress,
) -> Result<Deletion> {
    check_case(subject.graph, map)?;
    segments.check(subject.inputs)?;
    let passes = subject.affordable([1, usize::MAX]);
    let test = Deleting::new(
        &segments.sums(map),
        segments.sizes(),
        total(map),
        passes,
        subject.options.seed,
    );
    let mut scores = Vec::new();
    for turn in 0..test.turns() {
        let progress = progress.part(turn, test.turns());
        scores.push(subject.worth(segments, &test.kept(turn), &progress).await);
    }
    test.judge(&scores)
}

/// The deletion test, for anything whose parts can be removed. It is played as a [`Game`](crate::Game) is.
pub struct Deleting {
    sizes: Vec<f64>,
    direction: f64,
    amounts: Vec<f64>,
    /// The highlighted one, and then the random ones.
    orders: Vec<Vec<usize>>,
}

impl Deleting {
    /// From each part's value and size. The parts go first that move the score most in the way of `change`.
    pub fn new(values: &[f64], sizes: Vec<f64>, change: f64, affordable: usize, seed: u64) -> Self {
        let whole: f64 = sizes.iter().sum();
        let direction = if change < 0.0 { -1.0 } else { 1.0 };
        let against = |(sum, size): (&f64, &f64)| -direction * sum / size.max(1.0);
        let mut turns = order(&values.iter().zip(&sizes).map(against).collect::<Vec<_>>());
        turns.retain(|&part| sizes[part] > 0.0);
        let mut amounts = SHARES.map(|share| deleting(&turns, &sizes, share * whole).1).to_vec();
        amounts.dedup();
        let mut random = seeded(seed);
        let mut orders = vec![turns.clone()];
        for _ in 0..(affordable / 2 / amounts.len()).clamp(ORDERS[0], ORDERS[1]) {
            turns.shuffle(&mut random);
            orders.push(turns.clone());
        }
        Self { sizes, direction, amounts, orders }
    }

    pub fn turns(&self) -> usize {
        1 + self.orders.len() * self.amounts.len()
    }

    pub fn kept(&self, turn: usize) -> Vec<bool> {
        let Some(turn) = turn.checked_sub(1) else { return vec![true; self.sizes.len()] };
        let points = self.amounts.len();
        deleting(&self.orders[turn / points], &self.sizes, self.amounts[turn % points]).0
    }

    /// From each turn's score.
    pub fn judge(&self, scores: &[f64]) -> Result<Deletion> {
        check_finite(scores.iter().sum(), &[])?;
        let (score, direction) = (scores[0], self.direction);
        let whole: f64 = self.sizes.iter().sum();
        let curve = |left: &[f64]| [&[score], left].concat();
        let mut curves: Vec<_> = scores[1..].chunks(self.amounts.len()).map(curve).collect();
        let effect_of =
            |curve: &Vec<f64>| direction * mean(curve[1..].iter().map(|left| score - left));
        let highlighted = curves.remove(0);
        let effect = effect_of(&highlighted);
        let mut effects: Vec<_> = curves.iter().map(effect_of).collect();
        let as_good = |&other: &f64| f64::from(other > effect) + f64::from(other == effect) / 2.0;
        let p = (1.0 + effects.iter().map(as_good).sum::<f64>()) / self.orders.len() as f64;
        Ok(Deletion {
            shares: [0.0].iter().chain(&self.amounts).map(|amount| amount / whole).collect(),
            highlighted,
            random: curves,
            direction,
            effect,
            random_effect: mean(effects.iter().copied()),
            chance: [0.025, 0.975].map(|share| quantile(&mut effects, share)),
            p,
            beats_chance: effect > 0.0 && p <= LEVEL,
        })
    }
}

/// Which are kept once segments have gone in turn until `amount` values have, and how many did.
fn deleting(turns: &[usize], sizes: &[f64], amount: f64) -> (Vec<bool>, f64) {
    let mut kept = vec![true; sizes.len()];
    let mut gone = 0.0;
    for &segment in turns {
        kept[segment] = false;
        gone += sizes[segment];
        if gone >= amount {
            break;
        }
    }
    (kept, gone)
}

/// Both are in the inputs' layouts. With a coarse map, use [`Segments::across_channels`].
pub fn similarity(a: &[Vec<f32>], b: &[Vec<f32>], segments: &Segments) -> Result<Similarity> {
    segments.check(a)?;
    segments.check(b)?;
    let sizes = segments.sizes();
    let sums = |map: &[Vec<f32>], divides: bool| -> Vec<f64> {
        let present = segments.sums(map).into_iter().zip(&sizes).filter(|(_, size)| **size > 0.0);
        present.map(|(sum, size)| if divides { sum / size } else { sum }).collect()
    };
    let strengths = |map: &[Vec<f32>]| {
        sums(&map.iter().map(|own| crate::values::sizes(own)).collect::<Values>(), true)
    };
    Ok(Similarity {
        values: correlation(&widened(&a.concat()), &widened(&b.concat())),
        regions: correlation(&sums(a, false), &sums(b, false)),
        ranks: rank_correlation(&strengths(a), &strengths(b)),
    })
}

/// `found` against the same method's map of the case with a little noise.
pub async fn under_noise(
    subject: &Subject<'_>,
    found: &Attribution,
    segments: &Segments,
    progress: &Progress,
) -> Result<Similarity> {
    // Not the options' own stream, which SmoothGrad would draw again.
    let inputs = noisy(subject.inputs, &subject.noise(NOISE), &mut seeded(!subject.options.seed));
    again(Subject { inputs: &inputs, ..subject.clone() }, found, segments, progress).await
}

/// `found` against the same method's map from another baseline.
pub async fn from_baseline(
    subject: &Subject<'_>,
    found: &Attribution,
    baseline: &[Vec<f32>],
    segments: &Segments,
    progress: &Progress,
) -> Result<Similarity> {
    check_case(subject.graph, baseline)?;
    let baseline = Cow::Borrowed(baseline);
    again(Subject { baseline, ..subject.clone() }, found, segments, progress).await
}

/// Adebayo and others (2018): `found` against the map with the last layer drawn at random, and then
/// with all of them, three times, since one draw can agree by luck. A map that stays shows the input,
/// and not what the network learned.
pub async fn randomised(
    subject: &Subject<'_>,
    found: &Attribution,
    segments: &Segments,
    progress: &Progress,
) -> Result<Vec<Randomised>> {
    let of = subject.graph.layers().len();
    let mut stages = vec![1, of, of, of];
    stages.retain(|_| of > 0);
    let mut random = seeded(!subject.options.seed);
    let mut checks = Vec::new();
    for (index, &layers) in stages.iter().enumerate() {
        let progress = progress.part(index, stages.len());
        let graph = untrained(subject.graph, layers, &mut random, &progress).await;
        let other = Subject { graph: &graph, ..subject.clone() };
        let similarity = again(other, found, segments, &progress).await?;
        checks.push(Randomised { layers, of, similarity });
    }
    Ok(checks)
}

/// With its last `layers` drawn at random.
pub async fn untrained(
    graph: &Graph,
    layers: usize,
    random: &mut Random,
    progress: &Progress,
) -> Graph {
    let of = graph.layers().len();
    let mut graph = graph.clone();
    for layer in of.saturating_sub(layers)..of {
        progress.reach(0, 1).await;
        graph = redrawn(&graph, layer, random);
    }
    graph
}

/// The layer's weights change places and signs at random, so that their sizes stay as they were.
fn redrawn(graph: &Graph, layer: usize, random: &mut Random) -> Graph {
    graph.with_weights(&[layer], &mut |_, weights, bias| {
        for values in [weights, bias] {
            // A sign drawn for each, so that a layer of one weight changes too.
            values
                .iter_mut()
                .for_each(|value| *value = if random.random() { *value } else { -*value });
            values.shuffle(random);
        }
    })
}

async fn again(
    mut subject: Subject<'_>,
    found: &Attribution,
    segments: &Segments,
    progress: &Progress,
) -> Result<Similarity> {
    // Less work would change the segments that a method chooses, and so its map.
    if !subject.options.method.uses_segments() {
        subject.work *= RERUN;
    }
    let other = subject.attribute(progress).await?;
    similarity(&found.on_inputs(&subject.layouts)?, &other.on_inputs(&subject.layouts)?, segments)
}

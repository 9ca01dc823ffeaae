//! One draw: switch a background row's features to the patient's in a random order, and in its
//! reverse, and credit each feature with the change that it makes. The reverse cancels the noise
//! from every interaction of two features.
//!
//! Where the margins have exact values, those are rescaled by the link's [`Slopes`], and a step is
//! credited only with what the slopes miss of its change.

use ndarray::{Array2, Array3, ArrayView2, Axis, aview1};
use rand::seq::SliceRandom;

use super::slopes::Slopes;
use super::{Game, Part};
use crate::job::Progress;
use crate::model::{Scale, Walk, Walker};
use crate::stats::Random;

/// Some background rows, and what every draw from them shares.
pub struct Starts {
    rows: Array2<f64>,
    /// `[start][output × feature]`: the rescaled values.
    rescaled: Array2<f64>,
    /// `[part][start]`
    ways: Vec<Vec<Way>>,
}

/// One part's way from one start to the patient.
struct Way {
    players: Vec<usize>,
    slopes: Option<Slopes>,
    /// What is missed at the start and at the patient, for each of the game's outputs.
    ends: [Vec<f64>; 2],
}

impl Starts {
    pub async fn new(game: &Game<'_>, row: &[f64], rows: Array2<f64>, progress: &Progress) -> Self {
        let features = row.len();
        let mut rescaled = Array2::zeros((rows.nrows(), game.outputs.len() * features));
        let mut ways = Vec::new();
        for part in &game.parts {
            let model = part.explainer.model();
            let own = model.predict_row(aview1(row), Scale::Margin);
            let margins = model.predict(rows.view(), Scale::Margin);
            let pairs = margin_values(game, part, row, rows.view(), progress).await;
            let mut scratch = own.clone();
            let way = |start: usize| {
                let from = margins.row(start).to_vec();
                let players = part.differing(row, &rows.row(start).to_vec());
                let slopes = pairs.as_ref().map(|pairs| {
                    let values = pairs.index_axis(Axis(0), start);
                    let slopes = Slopes::new(part, &from, &own, values);
                    let mut of_feature = own.clone();
                    for &feature in &players {
                        for (output, value) in of_feature.iter_mut().enumerate() {
                            *value = values[(output, feature)];
                        }
                        scratch.fill(0.0);
                        slopes.add(part.weight, &of_feature, &mut scratch);
                        for (place, value) in scratch[game.outputs.clone()].iter().enumerate() {
                            rescaled[(start, place * features + feature)] += value;
                        }
                    }
                    slopes
                });
                let ends = [&from, &own].map(|margins| {
                    write_missed(part, slopes.as_ref(), margins, &mut scratch);
                    scratch[game.outputs.clone()].to_vec()
                });
                Way { players, slopes, ends }
            };
            ways.push((0..rows.nrows()).map(way).collect());
        }
        Self { rows, rescaled, ways }
    }

    /// One for each part.
    pub fn walkers<'a>(&self, game: &Game<'a>, row: &[f64]) -> Vec<Walker<'a>> {
        let walker = |part: &&'a Part| {
            part.explainer.model().walker(aview1(row), self.rows.view(), Scale::Margin)
        };
        game.parts.iter().map(walker).collect()
    }

    /// `[draw][output × feature]`: the credits of one draw from each of `starts`.
    pub fn draw(
        &self,
        game: &Game,
        walkers: &[Walker],
        starts: &[usize],
        random: &mut Random,
    ) -> Array2<f64> {
        let features = self.rows.ncols();
        let mut credits = self.rescaled.select(Axis(0), starts);
        // Each part has orders of its own, so that the noise of similar members averages out.
        for ((part, ways), walker) in game.parts.iter().zip(&self.ways).zip(walkers) {
            let mut walks = Vec::with_capacity(2 * starts.len());
            let mut lasts = Vec::with_capacity(2 * starts.len());
            for &start in starts {
                let mut order = ways[start].players.clone();
                order.shuffle(random);
                for mut order in [order.iter().rev().copied().collect(), order] {
                    // The last step reaches the patient, who needs no prediction.
                    lasts.push(order.pop());
                    walks.push(Walk { start, order });
                }
            }
            let margins = walker.predict(&walks);
            let outputs = margins.ncols();
            let mut steps = margins.as_slice().expect("steps are row-major").chunks_exact(outputs);
            let mut missed = vec![0.0; outputs];
            let mut before = vec![0.0; game.outputs.len()];
            for (number, (walk, last)) in walks.iter().zip(lasts).enumerate() {
                let Way { slopes, ends, .. } = &ways[walk.start];
                let credits = credits.row_mut(number / 2).into_slice().expect("a row is a slice");
                before.copy_from_slice(&ends[0]);
                let mut step = |feature: usize, after: &[f64]| {
                    for (place, (before, &after)) in before.iter_mut().zip(after).enumerate() {
                        credits[place * features + feature] +=
                            part.weight / 2.0 * (after - *before);
                        *before = after;
                    }
                };
                for (&feature, margins) in walk.order.iter().zip(&mut steps) {
                    write_missed(part, slopes.as_ref(), margins, &mut missed);
                    step(feature, &missed[game.outputs.clone()]);
                }
                if let Some(feature) = last {
                    step(feature, &ends[1]);
                }
            }
        }
        credits
    }
}

/// `[start][output][feature]`: the patient's exact values against each start alone, if they are of use.
async fn margin_values(
    game: &Game<'_>,
    part: &Part,
    row: &[f64],
    starts: ArrayView2<'_, f64>,
    progress: &Progress,
) -> Option<Array3<f64>> {
    if !part.rescales() {
        return None;
    }
    let outputs = part.explainer.model().schema.outputs.len();
    let only = game.options.output.filter(|_| !part.link.is_shared());
    let mut values = Array3::zeros((starts.nrows(), outputs, row.len()));
    let patient = aview1(row).insert_axis(Axis(0));
    part.explainer.write_margin_values(starts, patient, &[], only, &mut values, progress).await;
    // A row's values against another are the other's against it, negated.
    Some(-values)
}

/// The predictions at `margins`, less what any `slopes` account for.
#[inline]
fn write_missed(part: &Part, slopes: Option<&Slopes>, margins: &[f64], missed: &mut [f64]) {
    for (missed, &margin) in missed.iter_mut().zip(margins) {
        *missed = margin;
    }
    part.respond(missed);
    if let Some(slopes) = slopes {
        slopes.add(-1.0, margins, missed);
    }
}

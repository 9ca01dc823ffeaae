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
use crate::model::{Scale, Walk};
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
    /// The predictions at the start and at the patient, less what the slopes account for.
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
            let way = |start: usize| {
                let from = margins.row(start).to_vec();
                let players = part.differing(row, &rows.row(start).to_vec());
                let slopes = pairs.as_ref().map(|pairs| {
                    let values = pairs.index_axis(Axis(0), start);
                    let slopes = Slopes::new(part, &from, &own, values);
                    let by_feature: Vec<_> = values.t().iter().copied().collect();
                    let mut sums = vec![0.0; by_feature.len()];
                    slopes.add(part.weight, &by_feature, &mut sums);
                    for (place, output) in game.outputs.clone().enumerate() {
                        for &feature in &players {
                            rescaled[(start, place * features + feature)] +=
                                sums[feature * own.len() + output];
                        }
                    }
                    slopes
                });
                let ends = [&from, &own].map(|margins| {
                    let mut missed = margins.clone();
                    part.respond(&mut missed);
                    slopes.iter().for_each(|slopes| slopes.add(-1.0, margins, &mut missed));
                    missed
                });
                Way { players, slopes, ends }
            };
            ways.push((0..rows.nrows()).map(way).collect());
        }
        Self { rows, rescaled, ways }
    }

    /// `[draw][output × feature]`: the credits of one draw from each of `starts`.
    pub fn draw(
        &self,
        game: &Game,
        row: &[f64],
        starts: &[usize],
        random: &mut Random,
    ) -> Array2<f64> {
        let features = self.rows.ncols();
        let mut credits = self.rescaled.select(Axis(0), starts);
        // Each part has orders of its own, so that the noise of similar members averages out.
        for (part, ways) in game.parts.iter().zip(&self.ways) {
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
            let walker =
                part.explainer.model().walker(aview1(row), self.rows.view(), Scale::Margin);
            let margins = walker.predict(&walks);
            let width = margins.ncols();
            let margins = margins.as_slice().expect("steps are row-major");
            let mut missed = margins.to_vec();
            part.respond(&mut missed);

            let mut first = 0;
            for (number, (walk, last)) in walks.iter().zip(lasts).enumerate() {
                let Some(last) = last else { continue };
                let Way { slopes, ends, .. } = &ways[walk.start];
                let steps = first..first + walk.order.len() * width;
                first = steps.end;
                let missed = &mut missed[steps.clone()];
                if let Some(slopes) = slopes {
                    slopes.add(-1.0, &margins[steps], missed);
                }
                let credits = credits.row_mut(number / 2).into_slice().expect("a row is a slice");
                for (output, credits) in game.outputs.clone().zip(credits.chunks_mut(features)) {
                    let mut before = ends[0][output];
                    for (step, &feature) in walk.order.iter().enumerate() {
                        let after = missed[step * width + output];
                        credits[feature] += part.weight / 2.0 * (after - before);
                        before = after;
                    }
                    credits[last] += part.weight / 2.0 * (ends[1][output] - before);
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

//! From the draws' credits to values and standard errors.
//!
//! It is a sample in two stages: rows from the background, and orders for each row. Once every row has
//! been drawn, only the orders' noise is left. A feature is credited only by the rows that differ from
//! the patient in it, so what is known of a rare one is counted apart.

use ndarray::{Array1, Array2, ArrayView2, Axis, s};

use super::Game;
use super::part::differ;
use super::sampler::Known;

/// An error under this share of the largest value is the arithmetic's.
const ROUNDING: f64 = 1e-12;
/// A feature that differs from the patient's in fewer of the drawn rows has shown little of itself.
const SELDOM: usize = 3;
/// The draws that each feature is owed from the rows that differ in it, and the repeats among those.
const OWN_DRAWS: usize = 48;
const OWN_REPEATS: usize = 12;
/// The series for [`widening`] holds from so many degrees of freedom.
const LEAST_FREEDOM: usize = 4;

pub struct Tally {
    /// The draws at each place. Places are first drawn in order.
    counts: Vec<usize>,
    /// `[place][output × feature]`
    means: Vec<f64>,
    /// The same, of the credits' distances from their means. A place has none until it is repeated.
    squares: Vec<Vec<f64>>,
    width: usize,
    draws: usize,
}

/// Each is `[output][feature]`.
pub struct Spread {
    pub values: Array2<f64>,
    pub errors: Array2<f64>,
    /// The errors that would be left with these draws if no other rows existed.
    pub order_errors: Array2<f64>,
}

impl Tally {
    /// The fewest rows, or repeats of a row, whose spread is worth stating.
    pub const FEWEST: usize = 8;

    pub fn new(width: usize) -> Self {
        Self { counts: Vec::new(), means: Vec::new(), squares: Vec::new(), width, draws: 0 }
    }

    pub fn draws(&self) -> usize {
        self.draws
    }

    pub fn rows(&self) -> usize {
        self.counts.len()
    }

    pub fn held(&self) -> usize {
        self.means.len()
    }

    fn repeats(&self) -> usize {
        self.draws - self.rows()
    }

    /// Whether it can state errors, for a background of `size` rows. Once all are drawn, that takes `repeats`.
    pub fn has_errors(&self, size: usize, repeats: usize) -> bool {
        if self.rows() < size { self.rows() >= Self::FEWEST } else { self.repeats() >= repeats }
    }

    /// By Welford's method, so that equal credits have no spread at all.
    pub fn add(&mut self, place: usize, credits: &[f64]) {
        if place == self.rows() {
            self.counts.push(0);
            self.means.extend_from_slice(credits);
            self.squares.push(Vec::new());
        } else {
            self.squares[place].resize(self.width, 0.0);
        }
        self.draws += 1;
        self.counts[place] += 1;
        let share = 1.0 / self.counts[place] as f64;
        let means = &mut self.means[place * credits.len()..];
        for ((credit, mean), squares) in credits.iter().zip(means).zip(&mut self.squares[place]) {
            let distance = credit - *mean;
            *mean += share * distance;
            *squares += distance * (credit - *mean);
        }
    }

    /// The drawn places whose rows differ from the patient's `row` in a feature.
    fn showing(&self, game: &Game, row: &[f64], rows: &[usize], feature: usize) -> Vec<usize> {
        let column = game.background.column(feature);
        (0..self.rows()).filter(|&place| differ(row[feature], column[rows[place]])).collect()
    }

    /// A place for each draw that some feature still lacks, ascending.
    pub fn owed(&self, game: &Game, row: &[f64], rows: &[usize]) -> Vec<usize> {
        let mut counts = self.counts.clone();
        for feature in game.players() {
            let places = self.showing(game, row, rows, feature);
            let draws: usize = places.iter().map(|&place| counts[place]).sum();
            let lacking = OWN_DRAWS.max(places.len() + OWN_REPEATS).saturating_sub(draws);
            places.iter().cycle().take(lacking).for_each(|&place| counts[place] += 1);
        }
        let of_place = |place| std::iter::repeat_n(place, counts[place] - self.counts[place]);
        (0..self.rows()).flat_map(of_place).collect()
    }

    /// The variance that the orders leave in the sum of some places' means of one `credit`.
    fn of_orders(&self, places: &[usize], credit: usize) -> f64 {
        let [mut known, mut doubt, mut spreads, mut lone_squares] = [0.0; 4];
        let [mut repeated, mut repeats] = [0; 2];
        for &place in places {
            let count = self.counts[place];
            if count == 1 {
                lone_squares += self.means[place * self.width + credit].powi(2);
                continue;
            }
            let spread = self.squares[place][credit] / (count - 1) as f64;
            known += spread / count as f64;
            doubt += (spread / count as f64).powi(2) / (count + 1) as f64;
            spreads += spread;
            repeated += 1;
            repeats += count - 1;
        }
        if repeated == 0 {
            // Nothing shows that they are more than noise.
            return lone_squares;
        }
        let lone = (places.len() - repeated) as f64;
        // Welch's degrees of freedom, which are few where a few rows hold most of the noise.
        let freedom = ((known * known / doubt - 2.0) as usize).min(repeats);
        (known + lone * spreads / repeated as f64) * widening(freedom).powi(2)
    }

    /// `rows` are all of the background's, by place.
    pub fn spread(&self, game: &Game, known: &Known, rows: &[usize]) -> Spread {
        let count = self.rows() as f64;
        let means = ArrayView2::from_shape((self.rows(), self.width), &self.means);
        let means = means.expect("each place has a mean of each credit");
        let features = known.row.len();
        let mut of_orders = vec![0.0; self.width];
        let mut seen = vec![0; features];
        for feature in game.players() {
            let places = self.showing(game, known.row, rows, feature);
            seen[feature] = places.len();
            for credit in (feature..self.width).step_by(features) {
                of_orders[credit] = self.of_orders(&places, credit) / (count * count);
            }
        }
        let of_orders = game.shaped(of_orders);

        let mut values = game.shaped((means.sum_axis(Axis(0)) / count).to_vec());
        let mut variances = of_orders.clone();
        if self.rows() < rows.len() {
            // Without repeats the orders' noise cannot be told apart, and all counts as the rows'.
            let is_told = self.repeats() >= Self::FEWEST;
            let drawn = if is_told { count / rows.len() as f64 } else { 0.0 };
            for (output, &total) in known.totals.iter().enumerate() {
                let means = means.slice(s![.., output * features..(output + 1) * features]);
                let [own, spreads] = extrapolate(game, known.row, rows, &seen, means, total);
                values.row_mut(output).assign(&own);
                for (feature, variance) in variances.row_mut(output).iter_mut().enumerate() {
                    // One that was seldom seen has been allowed for already.
                    let shown = if seen[feature] < SELDOM { self.rows() } else { seen[feature] };
                    let of_rows = spreads[feature] * widening(shown - 1).powi(2) / count;
                    *variance = drawn * *variance + (1.0 - drawn) * of_rows;
                }
            }
        }
        let error = |variances: Array2<f64>| {
            let mut errors = variances.mapv(|variance| variance.max(0.0).sqrt());
            for (mut errors, values) in errors.outer_iter_mut().zip(values.outer_iter()) {
                let least = ROUNDING * values.fold(0.0, |most, value| value.abs().max(most));
                errors.mapv_inplace(|error| if error < least { 0.0 } else { error });
            }
            errors
        };
        Spread { errors: error(variances), order_errors: error(of_orders), values }
    }
}

/// One output's values for the whole background, from the drawn rows' `means`. With them comes the
/// variance of what was not foreseen of each row's. `seen` counts those that differ in each feature.
fn extrapolate(
    game: &Game,
    row: &[f64],
    rows: &[usize],
    seen: &[usize],
    means: ArrayView2<f64>,
    total: f64,
) -> [Array1<f64>; 2] {
    let (drawn, undrawn) = rows.split_at(means.nrows());
    let mut values = Array1::zeros(row.len());
    let mut misses = Array2::zeros(means.raw_dim());
    let mut unseen = Array1::<f64>::zeros(row.len());
    let largest = means.outer_iter().map(|means| means.fold(0.0, |most, it| (it * it).max(most)));
    let typical = largest.sum::<f64>() / drawn.len() as f64;
    for (feature, trend) in game.trends() {
        let column = game.background.column(*feature);
        values[*feature] =
            trend.extrapolate(column, drawn, means.column(*feature), misses.column_mut(*feature));
        // The rows that have yet to show what it does may hold a credit like any other's.
        let differs = |other: &&usize| differ(row[*feature], column[**other]);
        let seen = seen[*feature];
        if seen < SELDOM {
            let share = undrawn.iter().filter(differs).count() as f64 / undrawn.len() as f64;
            let expected = share * drawn.len() as f64;
            unseen[*feature] = typical * share * expected.max(1.0) / (1 + seen).pow(2) as f64;
        }
    }
    // The total is known. What the values miss of it goes to those that are least sure.
    let gap = total - values.sum();
    // A gap of over three errors shows that the undrawn rows hold something new, in any feature.
    let usual = misses.sum_axis(Axis(1)).var(1.0);
    let surprise = (gap * gap * drawn.len() as f64 - 9.0 * usual).max(f64::MIN_POSITIVE);
    for (feature, _) in game.trends() {
        unseen[*feature] += surprise / game.trends().len() as f64;
    }
    let doubts = misses.var_axis(Axis(0), 1.0) + &unseen;
    let shares = &doubts / doubts.sum();
    values.scaled_add(gap, &shares);
    for mut misses in misses.outer_iter_mut() {
        let missed = misses.sum();
        misses.scaled_add(-missed, &shares);
    }
    [values, misses.var_axis(Axis(0), 1.0) + unseen]
}

/// Student's 95% reach over the normal one, by the first terms of its series: errors from few draws
/// are widened, so that they can be read as usual. Credits have long tails, so each counts as half.
fn widening(freedom: usize) -> f64 {
    let freedom = freedom.max(LEAST_FREEDOM) as f64 / 2.0;
    1.0 + 1.21 / freedom + 1.44 / (freedom * freedom)
}

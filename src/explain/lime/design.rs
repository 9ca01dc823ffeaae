//! What all of LIME's fits share: which bins each sample is in, as bits, and its weight.
//!
//! A sample's weight depends only on how many bins it shares with the patient. So samples are packed
//! 64 to a word by that number, and a sum of products is a few population counts.

use ndarray::{Array1, Array2, Axis};

use super::neighbourhood::Neighbourhood;
use crate::job::Progress;
use crate::stats::ridge::{Fit, Moments};

/// lime's width of the kernel, for each square root of the number of features.
const KERNEL_WIDTH: f64 = 0.75;
const WORD: usize = u64::BITS as usize;
/// Above this many columns, iterating is quicker than solving with every pair of them.
const MOST_SOLVED: usize = 200;
/// Iteration ends when the residual has shrunk to this share.
const TOLERANCE: f64 = 1e-11;

pub struct Design {
    /// `[feature][pack]`: a bit for each sample that is in the patient's bin.
    columns: Array2<u64>,
    /// Each pack's weight.
    weights: Vec<f64>,
    total: f64,
    mean_x: Array1<f64>,
    mean_y: f64,
    xy: Array1<f64>,
    pub yy: f64,
}

impl Design {
    pub fn new(neighbourhood: &Neighbourhood) -> Self {
        let Neighbourhood { features, matches, predictions } = neighbourhood;
        let by_distance = neighbourhood.by_distance();
        let width_squared = KERNEL_WIDTH * KERNEL_WIDTH * *features as f64;
        let mut packs = Vec::new();
        for (differing, samples) in by_distance.iter().enumerate() {
            let weight = (-(differing as f64) / width_squared / 2.0).exp();
            packs.extend(samples.chunks(WORD).map(|samples| (weight, samples)));
        }
        let weighted = || {
            packs.iter().flat_map(|&(weight, samples)| samples.iter().map(move |&it| (weight, it)))
        };
        let total: f64 = weighted().map(|(weight, _)| weight).sum();

        // Measured from the patient's, so that a constant model has exactly no variance.
        let offset = |sample: usize| predictions[sample] - predictions[0];
        let offsets: f64 = weighted().map(|(weight, sample)| weight * offset(sample)).sum();
        let mean_offset = offsets / total;
        let deviation = |sample: usize| offset(sample) - mean_offset;
        let yy = weighted().map(|(weight, sample)| weight * deviation(sample).powi(2)).sum();

        let mut columns = Array2::zeros((*features, packs.len()));
        let mut deviations = vec![0.0; WORD * packs.len()];
        for (place, &(weight, samples)) in packs.iter().enumerate() {
            for (bit, &sample) in samples.iter().enumerate() {
                deviations[WORD * place + bit] = weight * deviation(sample);
            }
            for word in 0..matches.ncols() {
                let square = transposed(samples.iter().map(|&sample| matches[(sample, word)]));
                for (feature, bits) in (WORD * word..*features).zip(square) {
                    columns[(feature, place)] = bits;
                }
            }
        }
        let mut design = Self {
            xy: product(&columns, &deviations),
            columns,
            weights: packs.iter().map(|&(weight, _)| weight).collect(),
            total,
            mean_x: Array1::zeros(0),
            mean_y: predictions[0] + mean_offset,
            yy,
        };
        design.mean_x = Array1::from_shape_fn(*features, |i| design.together(i, i) / total);
        design
    }

    /// The weight of the samples that are in both features' bins.
    fn together(&self, i: usize, j: usize) -> f64 {
        let pairs = self.column(i).iter().zip(self.column(j)).zip(&self.weights);
        pairs.map(|((a, b), weight)| weight * f64::from((a & b).count_ones())).sum()
    }

    fn column(&self, feature: usize) -> &[u64] {
        self.columns.row(feature).to_slice().expect("the columns are row-major")
    }

    /// The ridge regression on `features`.
    pub async fn fit(&self, features: &[usize], penalty: f64, progress: &Progress) -> Fit {
        let count = features.len();
        let mean_x = self.mean_x.select(Axis(0), features);
        let mut xx = Array2::zeros((count, count));
        for i in 0..count {
            if (i + 1).is_multiple_of(WORD) {
                progress.reach(i * i, count * count).await;
            }
            for j in 0..=i {
                let expected = self.total * mean_x[i] * mean_x[j];
                xx[(i, j)] = self.together(features[i], features[j]) - expected;
                xx[(j, i)] = xx[(i, j)];
            }
        }
        let xy = self.xy.select(Axis(0), features);
        Moments { mean_x, mean_y: self.mean_y, xx, xy, yy: self.yy }.fit(penalty)
    }

    /// The coefficients of [`Self::fit`], at a cost that follows the number of features.
    pub async fn coefficients(
        &self,
        features: &[usize],
        penalty: f64,
        progress: &Progress,
    ) -> Array1<f64> {
        if features.len() > MOST_SOLVED
            && let Some(found) = self.iterate(features, penalty, progress).await
        {
            return found;
        }
        self.fit(features, penalty, progress).await.coefficients
    }

    /// Conjugate gradients, scaled by the diagonal. `None` if they do not settle.
    async fn iterate(
        &self,
        features: &[usize],
        penalty: f64,
        progress: &Progress,
    ) -> Option<Array1<f64>> {
        let columns = self.columns.select(Axis(0), features);
        let mut samples = Array2::zeros((WORD * self.weights.len(), features.len().div_ceil(WORD)));
        for (word, some) in columns.axis_chunks_iter(Axis(0), WORD).enumerate() {
            for (pack, bits) in some.columns().into_iter().enumerate() {
                for (bit, bits) in transposed(bits.iter().copied()).into_iter().enumerate() {
                    samples[(WORD * pack + bit, word)] = bits;
                }
            }
        }
        let mean_x = self.mean_x.select(Axis(0), features);
        let diagonal = mean_x.mapv(|mean| self.total * mean * (1.0 - mean) + penalty);
        let mut coefficients = Array1::zeros(features.len());
        let mut residual = self.xy.select(Axis(0), features);
        let mut direction = &residual / &diagonal;
        let mut size = residual.dot(&direction);
        let enough = size * TOLERANCE * TOLERANCE;
        for _ in 0..features.len() {
            if size <= enough {
                return Some(coefficients);
            }
            progress.still().reach(0, 1).await;
            let centre = mean_x.dot(&direction);
            let fitted = product(&samples, &direction.to_vec());
            let weighted =
                |(sample, fitted): (usize, &f64)| self.weights[sample / WORD] * (fitted - centre);
            let weighted: Vec<_> = fitted.iter().enumerate().map(weighted).collect();
            let mut change = product(&columns, &weighted);
            change.scaled_add(penalty, &direction);
            let step = size / direction.dot(&change);
            coefficients.scaled_add(step, &direction);
            residual.scaled_add(-step, &change);
            let mut next = &residual / &diagonal;
            let last_size = std::mem::replace(&mut size, residual.dot(&next));
            next.scaled_add(size / last_size, &direction);
            direction = next;
        }
        None
    }
}

/// Bit j of word i becomes bit i of word j. Absent words are zero.
fn transposed(words: impl Iterator<Item = u64>) -> [u64; WORD] {
    let mut square = [0; WORD];
    for (place, word) in square.iter_mut().zip(words) {
        *place = word;
    }
    let mut mask = u64::MAX;
    for step in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << step;
        for pair in square.chunks_exact_mut(2 * step) {
            let (upper, lower) = pair.split_at_mut(step);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = ((*upper >> step) ^ *lower) & mask;
                *lower ^= swapped;
                *upper ^= swapped << step;
            }
        }
    }
    square
}

/// For each row of bits, the sum of the `values` that it picks. A byte's sum is looked up.
fn product(bits: &Array2<u64>, values: &[f64]) -> Array1<f64> {
    let mut sums = vec![0.0; bits.nrows()];
    let mut tables = [[0.0; 256]; 8];
    for (words, values) in bits.columns().into_iter().zip(values.chunks(WORD)) {
        for (table, values) in tables.iter_mut().zip(values.chunks(8)) {
            for (bit, value) in values.iter().enumerate() {
                let (without, with) = table.split_at_mut(1 << bit);
                for (with, without) in with.iter_mut().zip(without) {
                    *with = *without + value;
                }
            }
        }
        for (row, sum) in sums.iter_mut().enumerate() {
            let mut word = words[row];
            for table in &tables {
                *sum += table[word as usize % 256];
                word >>= 8;
            }
        }
    }
    sums.into()
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::job::finish;
    use crate::stats::seeded;

    #[test]
    fn both_routes_solve_the_weighted_normal_equations() {
        let (samples, features, penalty) = (900, 150, 0.01);
        let mut random = seeded(1);
        let x = Array2::from_shape_fn((samples, features), |(_, feature)| {
            f64::from(random.random_bool(0.1 + 0.2 * (feature % 5) as f64))
        });
        let y = Array1::from_shape_fn(samples, |it| x[(it, 70)] + random.random::<f64>());
        let mut matches = Array2::<u64>::zeros((samples, features.div_ceil(WORD)));
        for ((sample, feature), &bit) in x.indexed_iter() {
            matches[(sample, feature / WORD)] |= (bit as u64) << (feature % WORD);
        }
        let design = Design::new(&Neighbourhood { features, matches, predictions: y.to_vec() });

        let width = features as f64;
        let weights = x.sum_axis(Axis(1)).mapv(|shared| ((shared - width) / (1.125 * width)).exp());
        let chosen: Vec<_> = (3..features).collect();
        let x = x.select(Axis(1), &chosen);
        let progress = &Progress::default();
        let solved = finish(design.fit(&chosen, penalty, progress)).coefficients;
        let iterated = finish(design.iterate(&chosen, penalty, progress)).unwrap();
        for coefficients in [solved, iterated] {
            let errors = &y - &x.dot(&coefficients);
            let errors = (&errors - errors.dot(&weights) / weights.sum()) * &weights;
            let gradient = x.t().dot(&errors) - penalty * &coefficients;
            assert!(gradient.iter().all(|slope| slope.abs() < 1e-8), "{gradient}");
        }
    }
}

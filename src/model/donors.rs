//! Gaps that are filled from the nearest training patients.

use std::cell::OnceCell;

use ndarray::{Array2, ArrayView1, ArrayViewMut2};
use serde::{Deserialize, Serialize};
use wide::f64x2;

use super::ties::is_choice_open;
use super::walk::{Hybrids, matrix};

/// More than the share of a sum that rounding can add to it.
const ROUNDING: f64 = 1e-10;
/// Pairs of donors that are ruled out at one glance.
const GLANCE: usize = 8;

/// A gap takes the mean of the nearest training patients who have the value. Distance is the root
/// of the mean squared difference, over the columns that both have. Of equally near ones, the
/// earlier is taken.
#[derive(Clone, Serialize, Deserialize)]
pub struct Donors {
    /// `[column][patient]`, with NaN for a gap.
    pub values: Array2<f64>,
    /// At least one.
    pub count: usize,
    /// Whether a donor weighs in inverse proportion to distance, or all weigh alike.
    pub by_distance: bool,
    /// `[column][pair]`: the values two at a time. An odd donor out is paired with one who has none.
    #[serde(skip)]
    pairs: OnceCell<Vec<Vec<f64x2>>>,
}

/// For each pair of donors, a sum of squared differences and how many it has.
type Sums = Vec<[f64x2; 2]>;

/// One gap's nearest donors so far: squared distances, ascending, each with its donor.
struct Gap {
    column: usize,
    nearest: Vec<(f64, usize)>,
    /// Only a nearer donor can count.
    reach: f64,
}

impl Donors {
    pub fn new(values: Array2<f64>, count: usize, by_distance: bool) -> Self {
        Self { values, count, by_distance, pairs: OnceCell::new() }
    }

    pub(super) fn fill(&self, mut rows: ArrayViewMut2<f64>) {
        for mut row in rows.outer_iter_mut().filter(|row| row.iter().any(|it| it.is_nan())) {
            let mut values = row.to_vec();
            let squares = mean_squares(&self.sums(&values));
            let measure = |donor: usize| squares[donor / 2].to_array()[donor % 2];
            self.fill_row(&mut values, &squares, &measure, &mut Vec::new());
            row.assign(&ndarray::aview1(&values));
        }
    }

    /// `[step][column]`, filled. Updated sums rule out most donors, and the rest are measured afresh.
    pub(super) fn along(&self, hybrids: Hybrids) -> Array2<f64> {
        let (ends, width) = (hybrids.ends, self.values.nrows());
        let mut rows = Vec::with_capacity(hybrids.steps() * ends.width());
        let mut floors = Vec::new();
        let mut likely = Vec::new();
        for legs in hybrids.legs.chunk_by(|a, b| a.start == b.start) {
            let start = ends.row(legs[0].start);
            let at_start = self.sums(start);
            for leg in legs {
                let mut row = start.to_vec();
                let mut added = at_start.clone();
                let mut removed = self.sums(&[]);
                for &feature in leg.order {
                    for &column in ends.columns_of(feature) {
                        row[column] = ends.patient()[column];
                        if column < width && row[column] != start[column] {
                            self.add(&mut added, column, row[column]);
                            self.add(&mut removed, column, start[column]);
                        }
                    }
                    let first = rows.len();
                    rows.extend_from_slice(&row);
                    if row[..width].iter().any(|value| value.is_nan()) {
                        floors.clear();
                        floors.extend(added.iter().zip(&removed).map(|(added, removed)| {
                            (added[0] * (1.0 - ROUNDING) - removed[0]) / (added[1] - removed[1])
                        }));
                        let measure = |donor| self.mean_square(&row, donor);
                        self.fill_row(&mut rows[first..][..width], &floors, &measure, &mut likely);
                    }
                }
            }
        }
        matrix(rows, ends.width())
    }

    /// NaN if they share no column.
    fn mean_square(&self, row: &[f64], donor: usize) -> f64 {
        let [mut sum, mut shared] = [0.0; 2];
        for (column, value) in row[..self.values.nrows()].iter().enumerate() {
            let gap = value - self.values[(column, donor)];
            sum += if gap.is_nan() { 0.0 } else { gap * gap };
            shared += f64::from(!gap.is_nan());
        }
        sum / shared
    }

    /// Whether what fills some gap turns on a choice among equally near donors.
    pub fn is_tied(&self, row: ArrayView1<f64>) -> bool {
        let gaps = row.iter().zip(self.values.outer_iter()).filter(|(own, _)| own.is_nan());
        let mut gaps = gaps.peekable();
        if gaps.peek().is_none() {
            return false;
        }
        let squares = mean_squares(&self.sums(&row.to_vec()));
        let squares: &[f64] = bytemuck::cast_slice(&squares);
        gaps.any(|(_, values)| {
            let donors = squares.iter().copied().zip(values).filter(|(_, value)| !value.is_nan());
            is_choice_open(donors.collect(), self.count, self.by_distance)
        })
    }

    /// `measure` gives a donor's mean squared difference, which is no less than its one of `floors`.
    /// The `likely` donors only save work, and are replaced by this row's.
    fn fill_row(
        &self,
        row: &mut [f64],
        floors: &[f64x2],
        measure: &dyn Fn(usize) -> f64,
        likely: &mut Vec<usize>,
    ) {
        likely.sort_unstable();
        likely.dedup();
        let known: Vec<_> = likely.drain(..).map(|donor| (measure(donor), donor)).collect();
        let gaps = (0..row.len()).filter(|&column| row[column].is_nan());
        let mut gaps: Vec<_> = gaps.map(|column| self.gap(column, &known)).collect();
        let square_of = |donor: usize| {
            let place = known.binary_search_by_key(&donor, |&(_, donor)| donor);
            place.map_or_else(|_| measure(donor), |place| known[place].0)
        };
        let mut reach = f64::INFINITY;
        for (glance, floors) in floors.chunks(GLANCE).enumerate() {
            let limit = f64x2::splat(reach);
            let beyond = floors.iter().map(|floors| floors.simd_ge(limit));
            if beyond.reduce(|a, b| a & b).is_some_and(|beyond| beyond.all()) {
                continue;
            }
            let floors: &[f64] = bytemuck::cast_slice(floors);
            for (donor, &floor) in (2 * GLANCE * glance..self.values.ncols()).zip(floors) {
                if floor >= reach {
                    continue;
                }
                let mut square = None;
                reach = 0.0;
                for gap in &mut gaps {
                    if !(floor >= gap.reach || self.values[(gap.column, donor)].is_nan()) {
                        let square = *square.get_or_insert_with(|| square_of(donor));
                        gap.offer(square, donor, self.count);
                    }
                    reach = if gap.reach > reach { gap.reach } else { reach };
                }
            }
        }
        for gap in gaps {
            row[gap.column] = self.donated(&gap);
            likely.extend(gap.nearest.iter().map(|&(_, donor)| donor));
        }
    }

    /// It has no donors yet, but reaches no farther than enough of the `known` ones are.
    fn gap(&self, column: usize, known: &[(f64, usize)]) -> Gap {
        let mut gap = Gap { column, nearest: Vec::new(), reach: f64::INFINITY };
        for &(square, donor) in known {
            if !self.values[(column, donor)].is_nan() {
                gap.offer(square, donor, self.count);
            }
        }
        gap.nearest.clear();
        // An earlier donor who is just as near comes first.
        gap.reach = gap.reach.next_up();
        gap
    }

    fn donated(&self, gap: &Gap) -> f64 {
        let Some(&(least, _)) = gap.nearest.first() else {
            let present = self.values.row(gap.column).into_iter().filter(|value| !value.is_nan());
            return weighted_mean(present.map(|&value| (1.0, value)));
        };
        let weight = |square: f64| match self.by_distance {
            false => 1.0,
            true if least == 0.0 => f64::from(square == 0.0),
            true => 1.0 / square.sqrt(),
        };
        let values = self.values.row(gap.column);
        weighted_mean(gap.nearest.iter().map(|&(square, donor)| (weight(square), values[donor])))
    }

    fn pairs(&self) -> &[Vec<f64x2>] {
        let paired = |values: ArrayView1<f64>| {
            let mut pairs = vec![f64x2::splat(f64::NAN); values.len().div_ceil(2)];
            let places: &mut [f64] = bytemuck::cast_slice_mut(&mut pairs);
            places[..values.len()].copy_from_slice(&values.to_vec());
            pairs
        };
        self.pairs.get_or_init(|| self.values.outer_iter().map(paired).collect())
    }

    fn sums(&self, row: &[f64]) -> Sums {
        let mut sums = vec![[f64x2::ZERO; 2]; self.values.ncols().div_ceil(2)];
        for (column, &value) in row.iter().enumerate().take(self.values.nrows()) {
            self.add(&mut sums, column, value);
        }
        sums
    }

    fn add(&self, sums: &mut Sums, column: usize, value: f64) {
        if value.is_nan() {
            return;
        }
        let value = f64x2::splat(value);
        for ([sum, shared], &theirs) in sums.iter_mut().zip(&self.pairs()[column]) {
            let square = (theirs - value) * (theirs - value);
            let is_shared = square.simd_eq(square);
            *sum += square & is_shared;
            *shared += f64x2::ONE & is_shared;
        }
    }
}

impl Gap {
    fn offer(&mut self, square: f64, donor: usize, count: usize) {
        if square < self.reach {
            let place = self.nearest.partition_point(|&(other, _)| other <= square);
            self.nearest.insert(place, (square, donor));
            self.nearest.truncate(count);
            if self.nearest.len() == count {
                self.reach = self.nearest[count - 1].0;
            }
        }
    }
}

fn mean_squares(sums: &Sums) -> Vec<f64x2> {
    sums.iter().map(|&[sum, shared]| sum / shared).collect()
}

fn weighted_mean(weighted: impl Iterator<Item = (f64, f64)>) -> f64 {
    let add = |(total, sum), (weight, value)| (total + weight, sum + weight * value);
    let (total, sum): (f64, f64) = weighted.fold((0.0, 0.0), add);
    sum / total
}

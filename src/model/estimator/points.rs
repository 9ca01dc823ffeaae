//! Training rows, laid out so that a row is compared with sixteen of them at once.

use ndarray::ArrayView2;
use wide::f64x2;

use crate::model::walk::{Ends, Hybrids, Leg};

/// Points in a strip.
pub const STRIP: usize = 16;
/// One value for each point of a strip.
pub type Values = [f64x2; STRIP / 2];
pub const ZEROS: Values = [f64x2::ZERO; STRIP / 2];

/// What is summed over the columns, of a row's value and a point's.
#[derive(Clone, Copy)]
pub enum Term {
    Product,
    SquaredGap,
    Gap,
}

pub struct Points {
    /// `[strip][column]`. The last point is repeated to fill its strip.
    values: Vec<Values>,
    columns: usize,
    term: Term,
}

/// It is given a strip's place, its table, a run of legs and the run's first step.
type Visit<'a> = dyn FnMut(usize, &mut Table, &[Leg], usize) + 'a;

/// A strip's terms, summed over each feature's columns, at the two ends of some legs.
pub struct Table {
    pub patient: Vec<Values>,
    pub start: Vec<Values>,
    /// The sum over the columns that no feature changes.
    pub constant: Values,
    /// For each step, the sum over the features that are still the start's.
    rest: Vec<Values>,
    is_listed: Vec<bool>,
}

impl Points {
    /// `rows` is `[point][column]`, and has a point and a column.
    pub fn new(rows: ArrayView2<f64>, term: Term) -> Self {
        let (count, columns) = rows.dim();
        let mut values = vec![ZEROS; count.div_ceil(STRIP) * columns];
        let cells: &mut [[f64; STRIP]] = bytemuck::cast_slice_mut(&mut values);
        for point in 0..count.next_multiple_of(STRIP) {
            let strip = &mut cells[point / STRIP * columns..];
            for (cell, &value) in strip.iter_mut().zip(rows.row(point.min(count - 1))) {
                cell[point % STRIP] = value;
            }
        }
        Self { values, columns, term }
    }

    pub fn strips(&self) -> usize {
        self.values.len() / self.columns.max(1)
    }

    fn strip(&self, strip: usize) -> &[Values] {
        &self.values[strip * self.columns..][..self.columns]
    }

    /// The terms are added in the columns' order.
    pub fn sums(&self, strip: usize, row: &[f64]) -> Values {
        self.term.sums(row.iter().copied().zip(self.strip(strip)))
    }

    pub fn all_sums(&self, row: &[f64]) -> Vec<Values> {
        (0..self.strips()).map(|strip| self.sums(strip, row)).collect()
    }

    /// Updates every strip's `sums` for a row whose `column` goes from one value to another.
    pub fn shift(&self, sums: &mut [Values], column: usize, values: [f64; 2]) {
        let strips = sums.iter_mut().zip(self.values[column..].iter().step_by(self.columns));
        let [from, to] = values.map(f64x2::splat);
        match self.term {
            Term::Product => shift(strips, |point| product(point, to) - product(point, from)),
            Term::SquaredGap => {
                // The midpoint itself would be rounded, which matters far from zero.
                let [half, slope] = [(to - from) * 0.5, (from - to) * 2.0];
                shift(strips, |point| (point - from - half) * slope);
            }
            Term::Gap => shift(strips, |point| gap(point, to) - gap(point, from)),
        }
    }

    fn sums_over(&self, strip: &[Values], row: &[f64], columns: &[usize]) -> Values {
        self.term.sums(columns.iter().map(|&column| (row[column], &strip[column])))
    }

    fn tabulate(&self, strip: &[Values], ends: &Ends, end: usize, sums: &mut [Values]) {
        let row = ends.row(end);
        for (feature, sums) in sums.iter_mut().enumerate() {
            *sums = self.sums_over(strip, row, ends.columns_of(feature));
        }
    }

    /// Calls `visit` for each strip and each run of legs from one start.
    pub fn along(&self, hybrids: Hybrids, visit: &mut Visit) {
        let ends = hybrids.ends;
        let constants: Vec<_> =
            (0..self.columns).filter(|&column| ends.owners()[column].is_none()).collect();
        let mut table = Table {
            patient: vec![ZEROS; ends.features()],
            start: vec![ZEROS; ends.features()],
            constant: ZEROS,
            rest: vec![ZEROS; ends.features()],
            is_listed: vec![false; ends.features()],
        };
        for place in 0..self.strips() {
            let strip = self.strip(place);
            table.constant = self.sums_over(strip, ends.patient(), &constants);
            self.tabulate(strip, ends, 0, &mut table.patient);
            let mut step = 0;
            for legs in hybrids.legs.chunk_by(|a, b| a.start == b.start) {
                self.tabulate(strip, ends, legs[0].start, &mut table.start);
                visit(place, &mut table, legs, step);
                step += Hybrids { ends, legs }.steps();
            }
        }
    }
}

impl Term {
    #[inline(always)]
    fn sums<'a>(self, columns: impl Iterator<Item = (f64, &'a Values)>) -> Values {
        match self {
            Self::Product => summed(columns, product),
            Self::SquaredGap => summed(columns, squared_gap),
            Self::Gap => summed(columns, gap),
        }
    }
}

#[inline(always)]
fn product(a: f64x2, b: f64x2) -> f64x2 {
    a * b
}

#[inline(always)]
fn squared_gap(a: f64x2, b: f64x2) -> f64x2 {
    (a - b) * (a - b)
}

#[inline(always)]
fn gap(a: f64x2, b: f64x2) -> f64x2 {
    (a - b).abs()
}

#[inline(always)]
fn shift<'a>(
    strips: impl Iterator<Item = (&'a mut Values, &'a Values)>,
    change: impl Fn(f64x2) -> f64x2,
) {
    for (sums, points) in strips {
        *sums = zipped(sums, points, |sum, point| sum + change(point));
    }
}

#[inline(always)]
fn summed<'a>(
    columns: impl Iterator<Item = (f64, &'a Values)>,
    term: impl Fn(f64x2, f64x2) -> f64x2,
) -> Values {
    let mut sums = ZEROS;
    for (value, points) in columns {
        let value = f64x2::splat(value);
        sums = zipped(&sums, points, |sum, point| sum + term(point, value));
    }
    sums
}

impl Table {
    /// The sums after each step of `order`. Nothing is subtracted, so no large term leaves a trace.
    pub fn sums(&mut self, order: &[usize]) -> &mut [Values] {
        let add = |a, b| a + b;
        let mut sums = self.constant;
        order.iter().for_each(|&feature| self.is_listed[feature] = true);
        for (terms, is_listed) in self.start.iter().zip(&mut self.is_listed) {
            if !std::mem::take(is_listed) {
                sums = zipped(&sums, terms, add);
            }
        }
        let steps = &mut self.rest[..order.len()];
        for (rest, &feature) in steps.iter_mut().zip(order).rev() {
            *rest = sums;
            sums = zipped(&sums, &self.start[feature], add);
        }
        sums = ZEROS;
        for (rest, &feature) in steps.iter_mut().zip(order) {
            sums = zipped(&sums, &self.patient[feature], add);
            *rest = zipped(rest, &sums, add);
        }
        steps
    }
}

/// Written out, so that the values stay in registers however little the compiler unrolls.
#[inline(always)]
pub fn zipped(a: &Values, b: &Values, join: impl Fn(f64x2, f64x2) -> f64x2) -> Values {
    macro_rules! each {
        ($($place:literal)*) => { [$(join(a[$place], b[$place])),*] };
    }
    each!(0 1 2 3 4 5 6 7)
}

/// All of a strip's values, joined two by two.
#[inline(always)]
pub fn folded(values: Values, join: impl Fn(f64x2, f64x2) -> f64x2) -> f64x2 {
    let [a, b, c, d, e, f, g, h] = values;
    join(join(join(a, b), join(c, d)), join(join(e, f), join(g, h)))
}

//! Up to 128 rows as bitsets: for every question of the trees, which of them go right.

use ndarray::ArrayView2;

use crate::model::trees::Ensemble;

/// A bit for each row of a group.
pub type RowSet = u128;
pub const GROUP: usize = RowSet::BITS as usize;

pub struct Group {
    pub everyone: RowSet,
    /// `[question]`. Bits outside `everyone` mean nothing.
    pub going_right: Vec<RowSet>,
}

impl Group {
    /// `rows` are encoded, and there is at least one.
    pub fn new(ensemble: &Ensemble, rows: ArrayView2<f64>) -> Self {
        let mut answers = Vec::new();
        ensemble.questions().answer::<1>(rows, &mut answers);
        let going_right = answers.into_iter().map(bytemuck::cast).collect();
        Self { everyone: RowSet::MAX >> (GROUP - rows.nrows()), going_right }
    }
}

/// The places of a set's rows.
#[inline(always)]
pub fn each_row(rows: RowSet, mut visit: impl FnMut(usize)) {
    for row in bits(rows as u64) {
        visit(row % 64);
    }
    for row in bits((rows >> 64) as u64) {
        visit(64 + row % 64);
    }
}

/// The places of a word's set bits.
#[inline]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then_some(word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}

//! Up to 128 rows as bitsets: for every split, which of them go right.

use ndarray::{ArrayView2, Axis};

use crate::model::trees::Ensemble;
use crate::model::trees::ranks::{BLOCK, Probe};

/// A bit for each row of a group.
pub type RowSet = u128;
pub const GROUP: usize = RowSet::BITS as usize;

pub struct Group {
    pub everyone: RowSet,
    /// `[tree][split]`. Bits outside `everyone` mean nothing.
    pub going_right: Vec<Vec<RowSet>>,
}

impl Group {
    /// `rows` are encoded, and there is at least one.
    pub fn new(ensemble: &Ensemble, rows: ArrayView2<f64>) -> Self {
        let ranks = ensemble.ranks();
        let blocks: Vec<_> =
            rows.axis_chunks_iter(Axis(0), BLOCK).map(|block| ranks.encode(block)).collect();
        let set = |probe: &Probe| {
            blocks
                .iter()
                .rev()
                .fold(0, |set, lanes| set << BLOCK | RowSet::from(probe.rows_going_right(lanes)))
        };
        let going_right =
            (0..ensemble.trees().len()).map(|tree| ranks.probes(tree).iter().map(set).collect());
        Self { everyone: RowSet::MAX >> (GROUP - rows.nrows()), going_right: going_right.collect() }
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

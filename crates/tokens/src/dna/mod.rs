//! A sequence of DNA or RNA, and what it is compared with.

mod encode;
mod read;

pub use encode::DnaEncoder;
pub use read::{Record, read};

use std::ops::Range;

use bedside_stats::Random;
use rand::seq::SliceRandom;

use crate::Item;

/// IUPAC's codes, each at the index whose bits are its bases: A, C, G and T from the lowest.
const CODES: &[u8; 16] = b"-ACMGRSVTWYHKDBN";

/// The bases that a capital letter stands for, as bits.
fn bits(letter: u8) -> Option<usize> {
    let letter = if letter == b'U' { b'T' } else { letter };
    CODES.iter().position(|&code| code == letter).filter(|&bits| bits > 0)
}

/// Where a letter is among [`Dna::letters`], if it stands for one base.
pub fn base_of(letter: u8) -> Option<usize> {
    bits(letter).filter(|bits| bits.is_power_of_two()).map(|bits| bits.ilog2() as usize)
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Dna {
    /// IUPAC's codes, in capitals.
    bases: Vec<u8>,
    /// By item, whether it is left out: zeros, or the token for unknowns, takes its place.
    pub removed: Vec<bool>,
}

impl Dna {
    pub fn bases(&self) -> &[u8] {
        &self.bases
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bases).unwrap_or_default()
    }

    /// Its four bases, as it spells them.
    pub fn letters(&self) -> [u8; 4] {
        if self.bases.contains(&b'U') { *b"ACGU" } else { *b"ACGT" }
    }

    /// With only the items that `kept` marks.
    pub fn keeping(&self, kept: &[bool]) -> Self {
        Self { bases: self.bases.clone(), removed: kept.iter().map(|kept| !kept).collect() }
    }

    /// With one of [`Self::letters`] at a position.
    pub fn substituted(&self, position: usize, letter: u8) -> Self {
        let mut changed = self.clone();
        changed.bases[position] = letter;
        changed
    }

    /// With the bases of `part` (an encoding's `read`) in another order, which keeps its two ends
    /// and the count of each pair of neighbours. As in DeepLIFT's code and tangermeme, each
    /// letter's last successor stays last, so that the walk uses them all.
    pub fn shuffled(&self, part: Range<usize>, random: &mut Random) -> Self {
        let mut shuffled = self.clone();
        let bases = &mut shuffled.bases[part];
        let mut successors: [Vec<u8>; 16] = Default::default();
        for pair in bases.windows(2).rev() {
            successors[bits(pair[0]).unwrap_or(0)].push(pair[1]);
        }
        for own in &mut successors {
            own.get_mut(1..).unwrap_or_default().shuffle(random);
        }
        for at in 1..bases.len() {
            bases[at] = successors[bits(bases[at - 1]).unwrap_or(0)].pop().unwrap_or(b'N');
        }
        shuffled
    }
}

/// A value for each base of `read`, from one for each item. A k-mer's is shared among its bases.
pub fn by_base(items: &[Item], values: &[f64], read: Range<usize>) -> Vec<f64> {
    let mut shares = vec![0.0; read.len()];
    for (Item { span, .. }, value) in items.iter().zip(values) {
        span.clone().for_each(|base| shares[base - read.start] += value / span.len() as f64);
    }
    shares
}

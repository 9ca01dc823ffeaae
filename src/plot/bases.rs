//! Values along a sequence: a logo, or a map of each base in each place.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Look, ShadeKey};
use crate::words::{Text, say};

/// A sequence of up to so many bases is drawn whole.
pub const MOST_WHOLE: usize = 150;
/// Of a longer one's pages. They overlap, so that a motif is whole on one of them.
const PAGE_BASES: usize = 100;
const PAGE_STEP: usize = 80;
const MOST_PAGES: usize = 24;
const MOST_OUTLINE_BARS: usize = 300;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Bases {
    /// A map's rows. A logo has none.
    pub letters: Vec<u8>,
    pub pages: Vec<BasePage>,
    pub page: usize,
    /// The positions of the whole, from 0.
    pub whole: Range<usize>,
    /// The lowest and highest value in equal parts of the whole, if there are several pages.
    pub outline: Vec<[f32; 2]>,
    /// What the largest value is.
    pub scale: Text,
    pub key: ShadeKey,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct BasePage {
    pub start: usize,
    /// The sequence's own. A space is a base that is not known.
    pub bases: Vec<u8>,
    /// From −1 to 1: for each base, one value, or one for each of a map's rows.
    pub values: Vec<f32>,
    pub tooltips: Vec<Text>,
}

impl Bases {
    /// `values` has the same number for each of `bases`, and `tooltip` is given a place among them.
    pub fn new(
        (start, bases): (usize, &[u8]),
        letters: Vec<u8>,
        values: &[f32],
        tooltip: &dyn Fn(usize) -> Text,
        (key, scale): (ShadeKey, Text),
    ) -> Self {
        let (count, rows) = (bases.len(), letters.len().max(1));
        let length = if count <= MOST_WHOLE { count } else { PAGE_BASES };
        let last = count - length;
        let starts: Vec<_> = (0..last).step_by(PAGE_STEP).chain([last]).collect();
        let cells = |start: usize| rows * start..rows * (start + length);
        let weight = |&start: &usize| {
            values[cells(start)].iter().map(|own| f64::from(own * own)).sum::<f64>()
        };
        let order = crate::stats::by_size(&Vec::from_iter(starts.iter().map(weight)));
        let (mut pages, mut page) = (Vec::new(), 0);
        for (place, &from) in starts.iter().enumerate() {
            let rank = order.iter().take(MOST_PAGES).position(|&own| own == place);
            if rank == Some(0) {
                page = pages.len();
            }
            pages.extend(rank.map(|_| BasePage {
                start: start + from,
                bases: bases[from..from + length].to_vec(),
                values: values[cells(from)].to_vec(),
                tooltips: cells(from).map(tooltip).collect(),
            }));
        }
        let bars = if last > 0 { count.min(MOST_OUTLINE_BARS) } else { 0 };
        let ends = |bar: usize| {
            let own = &values[rows * (bar * count / bars)..rows * ((bar + 1) * count / bars)];
            own.iter().fold([0.0_f32; 2], |[low, high], &own| [low.min(own), high.max(own)])
        };
        let outline = (0..bars).map(ends).collect();
        Self { letters, pages, page, whole: start..start + count, outline, scale, key }
    }

    pub(super) fn look(&self) -> Option<Look> {
        let name = |own: &BasePage| {
            say!(dna_positions, from = own.start + 1, to = own.start + own.bases.len())
        };
        let pages = self.pages.iter().map(name).collect();
        (self.pages.len() > 1).then(|| Look { page: self.page, pages, ..Look::default() })
    }
}

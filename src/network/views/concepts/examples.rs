//! Reference cases as a gallery's tiles.

use std::collections::{BTreeMap, BTreeSet};

use crate::network::CaseContext;
use crate::network::views::miniature::{Focus, MOST_LANES, of_case};
use crate::plot::Tile;
use crate::stats::{by_size, correlation, extent, mean, order};
use crate::words::say;

/// On a shelf.
pub const SHOWN: usize = 4;

/// A tile has room for little, so it shows the channels or items that go most with some figure.
#[derive(Default)]
pub struct Telling {
    channels: Vec<usize>,
    keys: Vec<String>,
}

impl Telling {
    /// There is a figure for each of the `cases`.
    pub fn of(cases: &[&CaseContext], figures: &[f64]) -> Self {
        let network = &cases[0].network;
        if network.has_items() {
            return Self { keys: keys(cases, figures), ..Self::default() };
        }
        let points = network.form.points();
        let strength = |channel: usize| {
            let shape = |case: &&CaseContext| {
                let samples = &case.window().shown[channel * points..][..points];
                let values = || samples.iter().map(|&value| f64::from(value));
                let ([low, high], middle) = (extent(values()), mean(values()));
                [middle, high - middle, middle - low]
            };
            let shapes: Vec<_> = cases.iter().map(shape).collect();
            let of =
                |at: usize| correlation(&Vec::from_iter(shapes.iter().map(|own| own[at])), figures);
            (0..3).map(|at| of(at).abs()).fold(0.0, f64::max)
        };
        let strongest = by_size(&Vec::from_iter((0..network.form.channels).map(strength)));
        let is_shown =
            |channel: &usize| strongest.iter().take(MOST_LANES).any(|own| own == channel);
        Self { channels: (0..network.form.channels).filter(is_shown).collect(), ..Self::default() }
    }

    /// `row` is the case's place among the sound ones.
    pub fn tile(&self, row: usize, case: &CaseContext, marked: &[bool]) -> Tile {
        let figure = case.subject.figure(case.prediction);
        Tile {
            label: say!(plot_branch, label = &case.case.name, figure),
            miniature: of_case(case, &Focus { channels: &self.channels, marked, keys: &self.keys }),
            patient: Some(row),
        }
    }
}

/// From the item whose cases' figures are highest, in all.
fn keys(cases: &[&CaseContext], figures: &[f64]) -> Vec<String> {
    let middle = mean(figures.iter().copied());
    let mut sums: BTreeMap<&str, f64> = BTreeMap::new();
    for (case, figure) in cases.iter().zip(figures) {
        for key in case.items().iter().map(|item| &item.key[..]).collect::<BTreeSet<_>>() {
            *sums.entry(key).or_default() += middle - figure;
        }
    }
    let (keys, sums): (Vec<&str>, Vec<f64>) = sums.into_iter().unzip();
    order(&sums).into_iter().take(MOST_LANES).map(|place| keys[place].to_owned()).collect()
}

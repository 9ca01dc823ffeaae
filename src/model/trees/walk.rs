//! Margins along walks, a block of them at a time.
//!
//! A walk is at a node for one run of its steps. Where its start and the patient part, the run is cut
//! at the step that switches the split's feature. A leaf's value is added at its run's first step and
//! taken off after its last. The sums are integers, so that what is taken off leaves no trace.

use ndarray::{Array2, Axis};
use wide::i8x16;

use super::ranks::{BLOCK, Lane, Probe};
use super::{Branch, Ensemble, Split};
use crate::model::walk::{Ends, Hybrids, Leg};

/// The bound on the margins is at most `2^BITS` units.
const BITS: i32 = 61;
/// A bound so many times the patient's margin would leave too few digits for it.
const WIDEST: f64 = 1e6;
/// Steps that are taken in one descent, so that a step's number fits in a byte.
const STRETCH: usize = i8::MAX as usize;

/// What the trees of one output do to one block of walks.
struct Descent<'a> {
    ends: &'a Ends,
    patient: &'a [f64],
    /// The starts' ranks.
    lanes: &'a [Lane],
    /// For each feature, the step at which each walk switches it: 0 if it has, and past the last if
    /// it does not in this stretch.
    times: &'a [Lane],
    splits: &'a [Split],
    probes: &'a [Probe],
    /// In a margin of 1.
    units: f64,
    /// `[step][walk]`
    changes: &'a mut [[i64; BLOCK]; 128],
}

impl Ensemble {
    /// `[step][output]`
    pub fn along(&self, hybrids: Hybrids) -> Option<Array2<f64>> {
        let ends = hybrids.ends;
        let lacks = |&column: &usize| ends.values().column(column).iter().any(|it| it.is_nan());
        if self.needed.iter().any(lacks) {
            return None;
        }
        let units = self.units(ends)?;
        let mut margins = Array2::zeros((hybrids.steps(), self.outputs()));
        let mut changes = vec![[0; BLOCK]; 128];
        let changes: &mut [_; 128] = changes.first_chunk_mut().expect("it has that length");
        let mut first_step = 0;
        for legs in hybrids.legs.chunks(BLOCK) {
            let starts: Vec<_> = legs.iter().map(|leg| leg.start).collect();
            let lanes = self.ranks().encode(ends.values().select(Axis(0), &starts).view());
            let mut times = vec![[i8x16::splat(i8::MAX); BLOCK / 16]; ends.features()];
            let longest = legs.iter().map(|leg| leg.order.len()).max().unwrap_or_default();
            for done in (0..longest).step_by(STRETCH) {
                let lengths = schedule(&mut times, legs, done);
                for (output, &units) in units.iter().enumerate() {
                    changes[..=STRETCH.min(longest - done)].fill([0; BLOCK]);
                    let mut descent = Descent {
                        ends,
                        patient: ends.patient(),
                        lanes: &lanes,
                        times: &times,
                        splits: &[],
                        probes: &[],
                        units,
                        changes,
                    };
                    for &place in self.trees_of(output) {
                        descent.splits = self.trees[place].splits();
                        descent.probes = self.ranks().probes(place);
                        descent.enter(self.trees[place].root(), &Lane::default(), &lengths);
                    }
                    let mut first = first_step + done;
                    for (walk, leg) in legs.iter().enumerate() {
                        let mut sum = 0i64;
                        for (step, changes) in (first..).zip(&changes[..stretch(leg, done).len()]) {
                            sum = sum.wrapping_add(changes[walk]);
                            margins[(step, output)] = self.intercepts[output] + sum as f64 / units;
                        }
                        first += leg.order.len();
                    }
                }
            }
            first_step += Hybrids { ends, legs }.steps();
        }
        Some(margins)
    }

    /// For each output, the power of two by which its leaves become integers.
    fn units(&self, ends: &Ends) -> Option<Vec<f64>> {
        let bounds = self.prepared.bounds.get_or_init(|| {
            let mut bounds = vec![0.0; self.outputs()];
            for tree in &self.trees {
                let branches = tree.splits().iter().flat_map(|split| &split.branches);
                let sizes = branches.map(|branch| branch.value.abs());
                bounds[tree.output()] += sizes.fold(tree.root().value.abs(), f64::max);
            }
            bounds
        });
        if bounds.iter().any(|&bound| bound > WIDEST) {
            let own = self.margins(ends.values().split_at(Axis(0), 1).0);
            if bounds.iter().zip(&own).any(|(bound, own)| *bound > WIDEST * own.abs().max(1.0)) {
                return None;
            }
        }
        let units = |bound: &f64| 2f64.powi(BITS - bound.max(1e-200).log2().ceil() as i32);
        Some(bounds.iter().map(units).collect())
    }
}

/// The features that `leg` switches in one descent, after `done` steps.
fn stretch<'a>(leg: &Leg<'a>, done: usize) -> &'a [usize] {
    let rest = leg.order.get(done..).unwrap_or_default();
    &rest[..rest.len().min(STRETCH)]
}

/// Moves `times` on to the stretch after `done` steps, and gives how many steps each leg has in it.
fn schedule(times: &mut [Lane], legs: &[Leg], done: usize) -> Lane {
    let mut lengths = [0i8; BLOCK];
    let times: &mut [[i8; BLOCK]] = bytemuck::cast_slice_mut(times);
    for (walk, leg) in legs.iter().enumerate() {
        if let Some(before) = done.checked_sub(STRETCH) {
            stretch(leg, before).iter().for_each(|&feature| times[feature][walk] = 0);
        }
        lengths[walk] = stretch(leg, done).len() as i8;
        for (step, &feature) in stretch(leg, done).iter().enumerate() {
            times[feature][walk] = step as i8;
        }
    }
    bytemuck::cast(lengths)
}

impl Descent<'_> {
    /// Each walk takes `branch` at the steps from its `first` to before its `end`.
    #[inline(always)]
    fn enter(&mut self, branch: &Branch, first: &Lane, end: &Lane) {
        let mut walks = 0u64;
        for part in 0..BLOCK / 16 {
            walks |= u64::from(end[part].simd_gt(first[part]).to_bitmask()) << (16 * part);
        }
        if walks == 0 {
            return;
        }
        if let Some(place) = branch.split() {
            return self.divide(place, first, end);
        }
        let value = (branch.value * self.units) as i64;
        let first: &[u8; BLOCK] = bytemuck::cast_ref(first);
        let end: &[u8; BLOCK] = bytemuck::cast_ref(end);
        while walks != 0 {
            let walk = walks.trailing_zeros() as usize % BLOCK;
            walks &= walks - 1;
            let change = &mut self.changes[usize::from(first[walk]) % 128][walk];
            *change = change.wrapping_add(value);
            let change = &mut self.changes[usize::from(end[walk]) % 128][walk];
            *change = change.wrapping_sub(value);
        }
    }

    fn divide(&mut self, place: usize, first: &Lane, end: &Lane) {
        let Split { rule, branches } = &self.splits[place];
        let column = rule.column as usize;
        let own = rule.goes_right(self.patient[column]);
        let own_side = i8x16::splat(-i8::from(own));
        let sides = self.probes[place].goes_right(self.lanes);
        // At a constant column nobody parts, so any feature's times serve.
        let times = &self.times[self.ends.owners()[column].unwrap_or(0)];
        let mut apart_until = Lane::default();
        let mut together_from = Lane::default();
        for part in 0..BLOCK / 16 {
            let joins = (sides[part] ^ own_side) & times[part];
            apart_until[part] = end[part].min(joins);
            together_from[part] = first[part].max(joins);
        }
        self.enter(&branches[usize::from(!own)], first, &apart_until);
        self.enter(&branches[usize::from(own)], &together_from, end);
    }
}

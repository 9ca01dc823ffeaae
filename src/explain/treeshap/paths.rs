//! The part of the path-dependent integral that no row changes, and the vectors that hold it.
//!
//! On a path, a feature has a *share* z, the product of the cover shares of the branches that test
//! it, and a row either passes all those tests (s = 1) or not (s = 0). At a point t the feature
//! contributes the *factor* f = t·s + (1 − t)·z and has the *slope* g = (s − z) / f. A leaf of value
//! v gives feature i the value v·∫ gᵢ·Π f dt.

use std::collections::BTreeMap;
use std::ops::{Add, Div, Mul, Sub};
use std::rc::Rc;

use ndarray::Array1;
use wide::f64x2;

use super::TreeShap;
use crate::model::trees::{Bound, Tree};
use crate::stats::quadrature::gauss_legendre;

pub struct Paths {
    pub baseline: Array1<f64>,
    pub trees: Vec<TreePaths>,
}

pub struct TreePaths {
    /// One for each split.
    pub steps: Vec<Step>,
    pub pairs: Rc<[Pair]>,
}

/// Branches are numbered `2 * split + side + 1`. Number 0 leads into the root.
#[derive(Clone, Copy)]
pub struct Step {
    /// The raw feature that the split tests.
    pub player: u32,
    /// The branch that leads to this split.
    pub above: u32,
    /// The nearest branch above that tests the same feature, or 0.
    pub earlier: u32,
    /// The feature's share before this split.
    pub share: f64,
    /// One past the place of the split that each branch leads to, or 0 for a leaf.
    pub below: [u32; 2],
    /// Each branch's leaf value, or 1 if it leads to a split.
    pub values: [f64; 2],
    /// Those values, times the branches' shares of the cover.
    pub worths: [f64; 2],
    /// The rule's [`Bound`], flat so that a step stays small. A test of codes has no reading in range.
    pub reading: u32,
    pub threshold: f64,
    /// How many splits are above it.
    pub depth: u16,
    /// Where the block kernel keeps its rows. A right child reuses its parent's place if it can.
    pub level: u16,
}

const fn branch_number(split: usize, side: usize) -> usize {
    2 * split + side + 1
}

/// The split and the side of any branch but number 0.
pub const fn branch_place(number: usize) -> (usize, usize) {
    ((number - 1) / 2, (number - 1) % 2)
}

/// Two quadrature points, with their weights.
pub type Pair = [(f64, f64); 2];

impl Paths {
    pub fn new(shap: TreeShap) -> Self {
        let ensemble = shap.trees.ensemble;
        let mut rules = BTreeMap::new();
        let mut latest = vec![0; shap.features];
        let trees = ensemble.trees().iter().map(|tree| {
            let mut steps = Vec::with_capacity(tree.splits().len());
            let distinct = match tree.root().split() {
                Some(root) => trace(shap, tree, root, 0, &mut latest, &mut steps),
                None => 0,
            };
            // The integrand has degree `distinct - 1`, so half as many points are exact.
            let pairs = rules.entry(distinct.div_ceil(4));
            let pairs =
                pairs.or_insert_with_key(|&pairs| gauss_legendre(2 * pairs).as_chunks().0.into());
            TreePaths { steps, pairs: Rc::clone(pairs) }
        });
        Self { trees: trees.collect(), baseline: ensemble.expected_margins().into() }
    }
}

/// Lists the steps from split `place` down. Returns the most new features on one path.
/// `latest` has, for each feature, the nearest branch above that tests it.
fn trace(
    shap: TreeShap,
    tree: &Tree,
    place: usize,
    above: usize,
    latest: &mut [u32],
    steps: &mut Vec<Step>,
) -> usize {
    let split = &tree.splits()[place];
    let feature = shap.trees.player(split);
    let earlier = latest[feature];
    let share = if earlier == 0 {
        1.0
    } else {
        let (place, side) = branch_place(earlier as usize);
        steps[place].share * tree.splits()[place].branches[side].share
    };
    let mut depth = 0;
    let mut level = 0;
    if above != 0 {
        let (parent, side) = branch_place(above);
        let follows_a_sibling = side == 1 && tree.splits()[parent].branches[0].split().is_some();
        depth = steps[parent].depth + 1;
        level = if follows_a_sibling { steps[parent].level } else { depth };
    }
    let below = split.branches.map(|branch| branch.split().map_or(0, |place| place as u32 + 1));
    let values = split.branches.map(|branch| branch.split().map_or(branch.value, |_| 1.0));
    let worths = [values[0] * split.branches[0].share, values[1] * split.branches[1].share];
    let Bound { reading, threshold } =
        split.rule.bound().unwrap_or(Bound { reading: u32::MAX, threshold: 0.0 });
    steps.push(Step {
        player: feature as u32,
        above: above as u32,
        earlier,
        share,
        below,
        values,
        worths,
        reading,
        threshold,
        depth,
        level,
    });
    let mut most_below = 0;
    for (side, branch) in split.branches.iter().enumerate() {
        if let Some(next) = branch.split() {
            let number = branch_number(place, side);
            latest[feature] = number as u32;
            most_below = most_below.max(trace(shap, tree, next, number, latest, steps));
        }
    }
    latest[feature] = earlier;
    most_below + usize::from(earlier == 0)
}

impl TreePaths {
    /// The integral is a sum over points, so a kernel that carries at most `widest` pairs at once
    /// just takes several passes over a deeper tree.
    pub fn passes(&self, widest: usize) -> impl Iterator<Item = &[Pair]> {
        let count = self.pairs.len();
        let width = if count > widest { count.div_ceil(count.div_ceil(widest)) } else { widest };
        self.pairs.chunks(width)
    }
}

/// Calls a method with the pass's width, which is one of those listed, as its const parameter.
macro_rules! by_width {
    ($pass:expr, [$($width:literal)*], $owner:ident.$method:ident $arguments:tt) => {
        match $pass.len() {
            $($width => by_width!($pass, $width, $owner.$method $arguments),)*
            _ => unreachable!("a pass is no wider than its kernel"),
        }
    };
    ($pass:expr, $width:literal, $owner:ident.$method:ident ($($argument:expr),*)) => {
        $owner.$method::<$width>(&Points::new($pass), $($argument),*)
    };
}
pub(super) use by_width;

#[derive(Clone, Copy)]
pub struct Points<const N: usize> {
    pub t: At<N>,
    /// 1 − t
    pub rest: At<N>,
    pub weight: At<N>,
    /// The slope of a feature that the row has failed, whatever its share.
    pub failed_slope: At<N>,
}

impl<const N: usize> Points<N> {
    pub fn new(pass: &[Pair]) -> Self {
        let mut t = At::splat(0.0);
        let mut weight = t;
        for (i, [first, second]) in pass[..N].iter().enumerate() {
            t.0[i] = [first.0, second.0].into();
            weight.0[i] = [first.1, second.1].into();
        }
        let rest = At::splat(1.0) - t;
        Self { t, rest, weight, failed_slope: At::splat(-1.0) / rest }
    }

    /// The factor of a feature that the row has passed. It is never less than t.
    #[inline(always)]
    pub fn passed_factor(&self, share: f64) -> At<N> {
        self.t + self.rest * At::splat(share)
    }
}

/// A quantity's value at each of `2 * N` points.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct At<const N: usize>(pub [f64x2; N]);

impl<const N: usize> At<N> {
    #[inline(always)]
    pub fn splat(value: f64) -> Self {
        Self([f64x2::splat(value); N])
    }

    /// The sum over points, short of adding the last two.
    #[inline(always)]
    pub fn fold(self) -> f64x2 {
        self.0[1..].iter().fold(self.0[0], |sum, &pair| sum + pair)
    }
}

macro_rules! pointwise {
    ($($operator:ident $method:ident),*) => {$(
        impl<const N: usize> $operator for At<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for i in 0..N {
                    self.0[i] = self.0[i].$method(other.0[i]);
                }
                self
            }
        }
    )*};
}
pointwise!(Add add, Sub sub, Mul mul, Div div);

/// Reusable memory, seen as `count` values of a type that is made of `f64x2`.
pub fn scratch<T: bytemuck::Pod>(memory: &mut Vec<f64x2>, count: usize) -> &mut [T] {
    let length = count * size_of::<T>() / size_of::<f64x2>();
    if memory.len() < length {
        memory.resize(length, f64x2::ZERO);
    }
    bytemuck::cast_slice_mut(&mut memory[..length])
}

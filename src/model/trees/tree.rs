//! One decision tree, and the constructor that every reader's trees pass through.

use serde::{Deserialize, Serialize};

use super::{Rule, Test};
use crate::{Error, Result, limits};

/// A node as a reader describes it. `cover` is how much training data reached it, NaN if unknown.
#[derive(Debug, Clone)]
pub enum Node {
    Leaf { value: f64, cover: f64 },
    Split { rule: Rule, children: [usize; 2], cover: f64 },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tree {
    output: usize,
    root: Branch,
    /// Each split comes before those below it. The first is the root.
    splits: Vec<Split>,
    depth: usize,
    has_covers: bool,
    /// The least cover of a leaf that has any, or NaN if one is unknown.
    #[serde(skip)]
    least_cover: f64,
    #[serde(skip)]
    smallest_leaf: LeafSize,
}

/// How many training patients a leaf's value rests on.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum LeafSize {
    #[default]
    Unknown,
    /// Reckoned from the leaf's weight.
    AtLeast(f64),
    Counted(f64),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Split {
    pub rule: Rule,
    /// Left, then right.
    pub branches: [Branch; 2],
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Branch {
    /// The split that it leads to, or [`Branch::LEAF`].
    next: u32,
    /// The leaf's value, or 0.
    pub value: f64,
    /// Its cover over its parent's, with 0/0 as 0.
    pub share: f64,
}

impl Branch {
    const LEAF: u32 = u32::MAX;
    const UNSET: Self = Self { next: Self::LEAF, value: 0.0, share: 1.0 };

    #[inline]
    pub fn split(&self) -> Option<usize> {
        (self.next != Self::LEAF).then_some(self.next as usize)
    }
}

/// A node that has been reached, and not yet asked for.
struct Pending {
    number: usize,
    depth: usize,
    parent: Option<Parent>,
}

struct Parent {
    /// Among the splits.
    place: usize,
    side: usize,
    cover: f64,
}

/// Small enough that no sum of such numbers overflows.
pub(super) fn is_sane(value: f64) -> bool {
    value.abs() <= 1e100
}

impl Tree {
    /// Walks from node 0 of `count`, asking `node` once for each node that is reached.
    pub fn new(
        output: usize,
        count: usize,
        mut node: impl FnMut(usize) -> Result<Node>,
    ) -> Result<Self> {
        let mut reached = vec![false; limits::NODES.check(count)?];
        let splits = Vec::with_capacity(count / 2);
        let mut tree = Self {
            output,
            root: Branch::UNSET,
            splits,
            depth: 0,
            has_covers: true,
            least_cover: f64::INFINITY,
            smallest_leaf: LeafSize::Unknown,
        };
        let mut pending = vec![Pending { number: 0, depth: 0, parent: None }];
        while let Some(Pending { number, depth, parent }) = pending.pop() {
            let fault = |fault: &str| Err(Error::damaged(format!("node {number} {fault}")));
            match reached.get_mut(number).map(|reached| std::mem::replace(reached, true)) {
                None => return fault("is out of range"),
                Some(true) => return fault("is reached twice, which makes a cycle or a merge"),
                Some(false) => {}
            }
            tree.depth = tree.depth.max(limits::DEPTH.check(depth)?);
            let mut branch = Branch::UNSET;
            let cover = match node(number)? {
                Node::Leaf { value, .. } if !is_sane(value) => return fault("has no usable value"),
                Node::Split { rule: Rule { test: Test::AtMost(t), .. }, .. } if t.is_nan() => {
                    return fault("has no usable threshold");
                }
                Node::Leaf { value, cover } => {
                    branch.value = value;
                    if cover.is_nan() || (cover > 0.0 && cover < tree.least_cover) {
                        tree.least_cover = cover;
                    }
                    cover
                }
                Node::Split { rule, children, cover } => {
                    let place = tree.splits.len();
                    branch.next = place as u32;
                    tree.splits.push(Split { rule, branches: [Branch::UNSET; 2] });
                    tree.has_covers &= cover.is_finite() && (cover > 0.0 || parent.is_some());
                    let child = |side| Pending {
                        number: children[side],
                        depth: depth + 1,
                        parent: Some(Parent { place, side, cover }),
                    };
                    pending.extend([child(1), child(0)]);
                    cover
                }
            };
            let Some(parent) = parent else {
                tree.root = branch;
                continue;
            };
            branch.share = if parent.cover == 0.0 { 0.0 } else { cover / parent.cover };
            // Some libraries estimate their covers, so a share may pass 1 by a little.
            tree.has_covers &= (0.0..=1.1).contains(&branch.share);
            tree.splits[parent.place].branches[parent.side] = branch;
        }
        Ok(tree)
    }

    /// Records the size of the smallest leaf, which `size` may work out from the least cover.
    pub fn sized(self, size: impl FnOnce(f64) -> LeafSize) -> Self {
        let smallest_leaf = match size(self.least_cover) {
            LeafSize::AtLeast(size) | LeafSize::Counted(size) if !size.is_finite() => {
                LeafSize::Unknown
            }
            size => size,
        };
        Self { smallest_leaf, ..self }
    }

    /// With each split's shares in the order that [`Self::new`] asked for them. Unlike covers, they
    /// can say how patients would divide below a branch that none took.
    pub fn with_shares(mut self, shares: &[[f64; 2]]) -> Self {
        for (split, shares) in self.splits.iter_mut().zip(shares) {
            [split.branches[0].share, split.branches[1].share] = *shares;
        }
        self.has_covers = shares.len() == self.splits.len()
            && shares.as_flattened().iter().all(|share| (0.0..=1.0).contains(share));
        self
    }

    pub fn smallest_leaf(&self) -> LeafSize {
        self.smallest_leaf
    }

    pub(super) fn within(self, columns: usize, outputs: usize) -> Result<Self> {
        let fault = |what, index: usize, count| {
            Err(Error::damaged(format!("{what} index {index} is out of range: there are {count}")))
        };
        match self.splits.iter().map(|split| split.rule.column as usize).max() {
            Some(column) if column >= columns => fault("feature", column, columns),
            _ if self.output >= outputs => fault("output", self.output, outputs),
            _ => Ok(self),
        }
    }

    pub fn mapped(&self, leaf: impl Fn(f64) -> f64) -> Result<Self> {
        let mut tree = self.clone();
        let branches = tree.splits.iter_mut().flat_map(|split| &mut split.branches);
        for branch in branches.chain([&mut tree.root]).filter(|branch| branch.split().is_none()) {
            branch.value = leaf(branch.value);
            if !is_sane(branch.value) {
                return Err(Error::damaged("a leaf has no usable value"));
            }
        }
        Ok(tree)
    }

    /// As part of a larger ensemble, in which its columns have these `places` and its outputs begin at `first`.
    pub fn moved(&self, places: &[u32], first: usize, weight: f64) -> Result<Self> {
        let mut tree = self.mapped(|value| weight * value)?;
        tree.output += first;
        for split in &mut tree.splits {
            split.rule.column = places[split.rule.column as usize];
        }
        Ok(tree)
    }

    pub fn output(&self) -> usize {
        self.output
    }

    pub fn root(&self) -> &Branch {
        &self.root
    }

    pub fn splits(&self) -> &[Split] {
        &self.splits
    }

    /// The most splits on one path.
    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn has_covers(&self) -> bool {
        self.has_covers
    }

    pub fn value(&self, row: &[f64]) -> f64 {
        let mut branch = &self.root;
        while let Some(place) = branch.split() {
            let Split { rule, branches } = &self.splits[place];
            branch = &branches[usize::from(rule.goes_right(row[rule.column as usize]))];
        }
        branch.value
    }

    /// The mean of the leaves, weighted by cover.
    pub fn expected_value(&self) -> f64 {
        self.split_means().first().copied().unwrap_or(self.root.value)
    }

    /// The same, below each split.
    pub fn split_means(&self) -> Vec<f64> {
        // A leaf has the last, spare zero below it, and a branch to a split has no value.
        let count = self.splits.len();
        let mut means = vec![0.0; count + 1];
        let part = |means: &[f64], branch: &Branch| {
            branch.share * (branch.value + means[count.min(branch.next as usize)])
        };
        for (place, Split { branches: [left, right], .. }) in self.splits.iter().enumerate().rev() {
            means[place] = part(&means, left) + part(&means, right);
        }
        means.truncate(count);
        means
    }
}

//! A regression tree (Breiman et al., 1984), grown best split first. On 0 and 1 its criterion is Gini's.
//! With several targets, their gains are summed. It costs O(features × rows × log rows) for each level.

use bedside_stats::mean;
use ndarray::{ArrayView1, ArrayView2};

use super::Condition;
use super::split::{Split, best_split};

#[derive(Debug, Clone, Copy)]
pub struct Growth {
    pub depth: usize,
    pub leaves: usize,
    pub fewest_rows: usize,
}

pub struct Cart {
    /// The first is the root.
    pub nodes: Vec<Node>,
}

pub struct Node {
    /// What its parent asked of its rows.
    pub edge: Option<Condition>,
    /// Everything that was asked on the way here.
    pub conditions: Vec<Condition>,
    /// Only a leaf keeps them.
    pub rows: Vec<usize>,
    pub count: usize,
    /// Of each target.
    pub means: Vec<f64>,
    pub depth: usize,
    pub children: Option<[usize; 2]>,
}

/// The columns that may be split, each with whether it is a number.
pub type Splittable<'a> = &'a [(usize, bool)];

impl Cart {
    pub fn fit(
        rows: ArrayView2<f64>,
        targets: &[f64],
        columns: Splittable,
        growth: Growth,
    ) -> Self {
        Self::fit_many(rows, &[targets], columns, growth)
    }

    /// One tree for several targets, each with a value for every row.
    pub fn fit_many(
        rows: ArrayView2<f64>,
        targets: &[&[f64]],
        columns: Splittable,
        growth: Growth,
    ) -> Self {
        let split_of = |node: &Node| {
            let may_grow = node.depth < growth.depth;
            may_grow.then(|| best_split(rows, targets, node, columns, growth.fewest_rows)).flatten()
        };
        let root = Node::leaf((0..rows.nrows()).collect(), targets);
        // The leaves that could be split, by their places.
        let mut open: Vec<(usize, Split)> = Vec::from_iter(split_of(&root).map(|split| (0, split)));
        let mut nodes = vec![root];
        for _ in 1..growth.leaves {
            let gain = |rank: usize| open[rank].1.gain;
            let Some(best) = (0..open.len()).max_by(|&a, &b| gain(a).total_cmp(&gain(b))) else {
                break;
            };
            let (parent, split) = open.swap_remove(best);
            let members = std::mem::take(&mut nodes[parent].rows);
            nodes[parent].children = Some([nodes.len(), nodes.len() + 1]);
            for side in split.sides {
                let own =
                    members.iter().copied().filter(|&row| side.admits(rows[(row, side.feature)]));
                let leaf = Node::leaf(own.collect(), targets);
                let child = Node {
                    conditions: side.added_to(&nodes[parent].conditions),
                    edge: Some(side),
                    depth: nodes[parent].depth + 1,
                    ..leaf
                };
                open.extend(split_of(&child).map(|split| (nodes.len(), split)));
                nodes.push(child);
            }
        }
        Self { nodes }
    }

    /// A missing value, at a split that saw none, goes with the majority.
    pub fn leaf(&self, row: ArrayView1<f64>) -> &Node {
        let claim = |child: &Node| {
            let admits = child.edge.as_ref().is_some_and(|edge| edge.holds_for(row));
            (admits, child.count)
        };
        let mut node = &self.nodes[0];
        while let Some(children) = node.children {
            let [left, right] = children.map(|place| &self.nodes[place]);
            node = if claim(left) > claim(right) { left } else { right };
        }
        node
    }

    pub fn leaves(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.children.is_none())
    }
}

impl Node {
    /// Of the first target.
    pub fn mean(&self) -> f64 {
        self.means[0]
    }

    /// With no parent.
    fn leaf(rows: Vec<usize>, targets: &[&[f64]]) -> Self {
        Self {
            edge: None,
            conditions: Vec::new(),
            count: rows.len(),
            means: targets.iter().map(|own| mean(rows.iter().map(|&row| own[row]))).collect(),
            rows,
            depth: 0,
            children: None,
        }
    }
}

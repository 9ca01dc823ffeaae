//! A regression tree (Breiman et al., 1984), grown best split first. On 0 and 1 its criterion is Gini's.
//!
//! A number is split at the roundest value that fits, and a category against the rest. Missing values go to the
//! side that suits them best. It costs O(features × rows × log rows) for each level.

use ndarray::{ArrayView1, ArrayView2};

use super::{Condition, Values};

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
    pub mean: f64,
    pub depth: usize,
    pub children: Option<[usize; 2]>,
}

/// The columns that may be split, each with whether it is a number.
pub type Splittable<'a> = &'a [(usize, bool)];

pub fn splittable(
    schema: &crate::schema::Schema,
    features: impl IntoIterator<Item = usize>,
) -> Vec<(usize, bool)> {
    features.into_iter().map(|feature| (feature, schema.features[feature].is_numeric())).collect()
}

#[derive(Clone, Copy, Default)]
struct Tally {
    count: f64,
    sum: f64,
}

impl Tally {
    fn plus(self, other: Self, sign: f64) -> Self {
        Self { count: self.count + sign * other.count, sum: self.sum + sign * other.sum }
    }

    fn of(targets: impl Iterator<Item = f64>) -> Self {
        targets.fold(Self::default(), |tally, sum| tally.plus(Self { count: 1.0, sum }, 1.0))
    }
}

impl Cart {
    pub fn fit(
        rows: ArrayView2<f64>,
        targets: &[f64],
        columns: Splittable,
        growth: Growth,
    ) -> Self {
        let node =
            |members: Vec<usize>, edge: Option<Condition>, above: &[Condition], depth| Node {
                conditions: edge.as_ref().map_or(Vec::new(), |edge| edge.added_to(above)),
                edge,
                count: members.len(),
                mean: crate::stats::mean(members.iter().map(|&row| targets[row])),
                rows: members,
                depth,
                children: None,
            };
        let best = |node: &Node| {
            (node.depth < growth.depth)
                .then(|| best_split(rows, targets, node, columns, growth.fewest_rows))?
        };
        let mut nodes = vec![node((0..rows.nrows()).collect(), None, &[], 0)];
        let mut open: Vec<_> = best(&nodes[0]).map(|split| (0, split)).into_iter().collect();
        for _ in 1..growth.leaves {
            let Some(next) = (0..open.len()).max_by(|&a, &b| open[a].1.0.total_cmp(&open[b].1.0))
            else {
                break;
            };
            let (place, (_, sides)) = open.swap_remove(next);
            let members = std::mem::take(&mut nodes[place].rows);
            nodes[place].children = Some([nodes.len(), nodes.len() + 1]);
            for side in sides {
                let own = members
                    .iter()
                    .copied()
                    .filter(|&row| side.admits(rows[(row, side.feature)]))
                    .collect();
                let child = node(own, Some(side), &nodes[place].conditions, nodes[place].depth + 1);
                open.extend(best(&child).map(|split| (nodes.len(), split)));
                nodes.push(child);
            }
        }
        Self { nodes }
    }

    /// A missing value, at a split that saw none, goes with the majority.
    pub fn leaf(&self, row: ArrayView1<f64>) -> &Node {
        let mut node = &self.nodes[0];
        while let Some(children) =
            node.children.map(|places| places.map(|place| &self.nodes[place]))
        {
            let admits = |child: &Node| {
                child.edge.as_ref().is_some_and(|edge| edge.admits(row[edge.feature]))
            };
            node = children
                .into_iter()
                .max_by_key(|child| (admits(child), child.count))
                .expect("there are two");
        }
        node
    }

    pub fn leaves(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.children.is_none())
    }
}

/// The fall in squared error, and the two sides.
fn best_split(
    rows: ArrayView2<f64>,
    targets: &[f64],
    node: &Node,
    columns: Splittable,
    fewest: usize,
) -> Option<(f64, [Condition; 2])> {
    let centred = |row: usize| targets[row] - node.mean;
    let (all, scatter) = (
        Tally::of(node.rows.iter().map(|&row| centred(row))),
        node.rows.iter().map(|&row| centred(row).powi(2)).sum::<f64>(),
    );
    if node.count < 2 * fewest || scatter <= 1e-20 * node.mean.powi(2) * all.count {
        return None;
    }
    let (mut best, mut most, mut pairs) = (None, 1e-9 * scatter, Vec::with_capacity(node.count));
    for &(column, is_number) in columns {
        pairs.clear();
        pairs.extend(
            node.rows
                .iter()
                .map(|&row| (rows[(row, column)], centred(row)))
                .filter(|(value, _)| !value.is_nan()),
        );
        pairs.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let missing = all.plus(Tally::of(pairs.iter().map(|pair| pair.1)), -1.0);
        let (mut left, has_missing) = (Tally::default(), missing.count > 0.0);
        let mut consider = |left: Tally, value: Option<f64>, missing_left: bool| {
            let right = all.plus(left, -1.0);
            let gain = left.sum.powi(2) / left.count + right.sum.powi(2) / right.count;
            if left.count.min(right.count) >= fewest.max(1) as f64 && gain > most {
                (most, best) = (
                    gain,
                    Some((column, is_number, value, [missing_left, has_missing && !missing_left])),
                );
            }
        };
        consider(missing, None, true);
        for run in pairs.chunk_by(|a, b| a.0 == b.0) {
            left = Tally::of(run.iter().map(|pair| pair.1)).plus(left, f64::from(is_number));
            if left.count < pairs.len() as f64 {
                consider(left, Some(run[0].0), false);
                if has_missing {
                    consider(left.plus(missing, 1.0), Some(run[0].0), true);
                }
            }
        }
    }
    let (feature, is_number, value, missing) = best?;
    let [left, right] = match value {
        None => [Values::Among(Vec::new()), Values::Between(f64::NEG_INFINITY, f64::INFINITY)],
        Some(value) if is_number => {
            let next = node
                .rows
                .iter()
                .map(|&row| rows[(row, feature)])
                .filter(|&other| other > value)
                .fold(f64::INFINITY, f64::min);
            let bound = crate::stats::roundest(value, next);
            [Values::Between(f64::NEG_INFINITY, bound), Values::Between(bound, f64::INFINITY)]
        }
        Some(value) => [Values::Among(vec![value]), Values::Except(vec![value])],
    };
    Some((
        most,
        [(left, missing[0]), (right, missing[1])].map(|(values, or_missing)| Condition {
            feature,
            values,
            or_missing,
        }),
    ))
}

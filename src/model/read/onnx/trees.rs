//! `TreeEnsembleClassifier`, `TreeEnsembleRegressor` and the newer `TreeEnsemble`. None has covers.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ndarray::{Array1, Array2};

use super::document;
use crate::model::encoder::Map;
use crate::model::estimator::Estimator;
use crate::model::read::inputs::{Flow, Inputs};
use crate::model::read::item;
use crate::model::trees::{Ensemble, Node, Rule, Test, Tree};
use crate::{Error, Result, limits};

/// In the order of `TreeEnsemble`'s numbers for them.
const MODES: [&str; 7] = [
    "BRANCH_LEQ",
    "BRANCH_LT",
    "BRANCH_GTE",
    "BRANCH_GT",
    "BRANCH_EQ",
    "BRANCH_NEQ",
    "BRANCH_MEMBER",
];

pub struct Forest {
    /// Every tree's nodes together.
    nodes: Vec<SavedNode>,
    roots: Vec<usize>,
    intercepts: Array1<f64>,
    /// 1, or 1 over the number of trees when they are averaged.
    weight: f64,
    columns: usize,
}

enum SavedNode {
    /// Outputs and their values.
    Leaf(Vec<(usize, f64)>),
    Split(Rule, [usize; 2]),
}

/// Makes rules. A test of equality or membership gets a column of its own, of 0 and 1.
struct Rules<'a> {
    flows: &'a mut Vec<Flow>,
    inputs: &'a mut Inputs,
    width: usize,
    memberships: HashMap<(usize, Vec<u64>), usize>,
}

impl Rules<'_> {
    /// `children` are those for true and for false.
    fn split(
        &mut self,
        mode: usize,
        column: usize,
        values: &[f64],
        missing_is_true: bool,
        children: [usize; 2],
    ) -> Result<SavedNode> {
        if column >= self.width || mode >= MODES.len() {
            return Err(Error::damaged("a split's feature or mode is out of range"));
        }
        let threshold = values.first().copied().unwrap_or(f64::NAN);
        let (column, at_most, left_is_true) = match MODES[mode] {
            "BRANCH_LEQ" | "BRANCH_GT" => (column, threshold, mode == 0),
            "BRANCH_LT" | "BRANCH_GTE" => (column, threshold.next_down(), mode == 1),
            name => (self.membership(column, values)?, 0.5, name == "BRANCH_NEQ"),
        };
        // NaN fails every comparison but "not equal".
        let missing_is_true = missing_is_true || MODES[mode] == "BRANCH_NEQ";
        let rule = Rule::new(column as u32, Test::AtMost(at_most), missing_is_true == left_is_true);
        Ok(SavedNode::Split(rule, if left_is_true { children } else { [children[1], children[0]] }))
    }

    fn membership(&mut self, column: usize, values: &[f64]) -> Result<usize> {
        let key = (column, values.iter().map(|value| value.to_bits()).collect());
        if !self.memberships.contains_key(&key) {
            let mut flow = self.inputs.pick(self.flows, column)?;
            self.inputs.step(
                &mut flow,
                Map::step(values.iter().map(|&value| (value, 1.0)).collect(), f64::NAN, 0.0),
            )?;
            self.memberships.insert(key.clone(), self.flows.len());
            self.flows.push(flow);
        }
        Ok(self.memberships[&key])
    }
}

impl Forest {
    pub fn new(node: &document::Node, flows: &mut Vec<Flow>, inputs: &mut Inputs) -> Result<Self> {
        let mut rules = Rules { width: flows.len(), flows, inputs, memberships: HashMap::new() };
        let is_new = node.operator == "TreeEnsemble";
        let (mut nodes, roots) =
            if is_new { linked(node, &mut rules)? } else { numbered(node, &mut rules)? };
        let weight =
            match (node.text("aggregate_function")?, node.number("aggregate_function", 1.0)?) {
                ("AVERAGE", _) | (_, 0.0) => 1.0 / roots.len() as f64,
                ("" | "SUM", 1.0) => 1.0,
                _ => return Err(node.unsupported(" with that aggregate_function")),
            };
        let classes = node.data(&["classlabels_strings", "classlabels_int64s"])?.len();
        let (mut outputs, mut intercepts) = (
            if classes > 0 { classes } else { node.number("n_targets", 1.0)? as usize },
            node.numbers("base_values")?,
        );
        let scored = BTreeSet::from_iter(node.indexes("class_ids")?);
        let has_plain_base =
            intercepts.is_empty() || (intercepts.len() == 1 && !scored.contains(&1));
        if classes == 2 && !has_plain_base {
            // onnxruntime and the specification disagree here.
            return Err(node.unsupported(" with base_values for the second of two classes"));
        }
        // Of two classes, weights that are all listed under one score the second.
        if classes == 2 && scored.len() == 1 {
            (outputs, intercepts) = (1, Vec::from_iter(intercepts.pop()));
            for leaf in &mut nodes {
                if let SavedNode::Leaf(values) = leaf {
                    values.iter_mut().for_each(|(output, _)| *output = 0);
                }
            }
        }
        if intercepts.is_empty() {
            intercepts = vec![0.0; limits::OUTPUTS.check(outputs)?];
        }
        let forest = Self {
            nodes,
            roots,
            intercepts: intercepts.into(),
            weight,
            columns: rules.flows.len(),
        };
        if forest.outputs() != outputs
            || outputs == 0
            || forest.leaf_values().any(|(output, _)| output >= outputs)
        {
            return Err(Error::damaged("its leaves or base values do not match its outputs"));
        }
        let reached: BTreeSet<_> = forest.leaf_values().map(|(output, _)| output).collect();
        if forest
            .intercepts
            .iter()
            .enumerate()
            .any(|(output, &base)| base != 0.0 && !reached.contains(&output))
        {
            return Err(node.unsupported(" with base_values for an output that no leaf has"));
        }
        Ok(forest)
    }

    pub fn outputs(&self) -> usize {
        self.intercepts.len()
    }

    /// Whether its sums can be probabilities as they stand, as a random forest's are.
    pub fn holds_shares(&self) -> bool {
        self.leaf_values()
            .map(|(_, value)| value)
            .chain(self.intercepts.iter().copied())
            .all(|value| (0.0..=1.0).contains(&value))
    }

    fn leaf_values(&self) -> impl Iterator<Item = (usize, f64)> {
        self.nodes
            .iter()
            .flat_map(|node| if let SavedNode::Leaf(values) = node { &values[..] } else { &[] })
            .copied()
    }

    /// `mix` is `[own output][new output]`.
    pub fn estimator(&self, mix: &Array2<f64>, shifts: Array1<f64>) -> Result<Estimator> {
        let of_root = |&root: &usize| match self.reached_from(root) {
            Ok(reached) => self.trees(&reached, mix),
            Err(error) => vec![Err(error)],
        };
        let intercepts = (self.intercepts.dot(mix) + shifts).to_vec();
        Ensemble::new(self.roots.iter().flat_map(of_root), intercepts, self.columns)
            .map(Estimator::Trees)
    }

    /// A tree's nodes, breadth first, each with the place of its first child.
    ///
    /// A node may be reached twice: converters write a set of categories as a chain of equality tests
    /// that share one subtree. It is then copied.
    fn reached_from(&self, root: usize) -> Result<Vec<(&SavedNode, usize)>> {
        let (mut pending, mut reached) = (vec![(root, 0)], Vec::new());
        while let Some(&(number, depth)) = pending.get(reached.len()) {
            let node = self
                .nodes
                .get(number)
                .ok_or_else(|| Error::damaged(format!("node {number} is out of range")))?;
            if depth > self.nodes.len() {
                return Err(Error::damaged("its nodes make a cycle"));
            }
            reached.push((
                node,
                limits::ENCODING_STEPS.check(pending.len()).map_err(|_| {
                    Error::damaged("its nodes make a cycle, or are shared too often")
                })?,
            ));
            if let SavedNode::Split(_, children) = node {
                pending.extend(children.map(|child| (child, depth + 1)));
            }
        }
        Ok(reached)
    }

    /// One tree for each new output that the leaves reach.
    fn trees(&self, reached: &[(&SavedNode, usize)], mix: &Array2<f64>) -> Vec<Result<Tree>> {
        let own = reached.iter().flat_map(|(node, _)| {
            if let SavedNode::Leaf(values) = node { &values[..] } else { &[] }
        });
        let own: BTreeSet<_> = own.map(|&(output, _)| output).collect();
        if let Err(error) = limits::NODES.check_product(&[own.len(), reached.len()]) {
            return vec![Err(error)];
        }
        let tree = |new: usize| {
            Tree::new(new, reached.len(), |number| {
                Ok(match reached[number] {
                    (SavedNode::Split(rule, _), first) => Node::Split {
                        rule: rule.clone(),
                        children: [first, first + 1],
                        cover: f64::NAN,
                    },
                    (SavedNode::Leaf(values), _) => {
                        let value = values
                            .iter()
                            .map(|&(output, value)| self.weight * value * mix[(output, new)])
                            .sum();
                        Node::Leaf { value, cover: f64::NAN }
                    }
                })
            })
        };
        (0..mix.ncols())
            .filter(|&new| own.is_empty() || own.iter().any(|&output| mix[(output, new)] != 0.0))
            .map(tree)
            .collect()
    }
}

/// The older operators name each node by its tree and its number. A tree's first node is its root.
fn numbered(node: &document::Node, rules: &mut Rules) -> Result<(Vec<SavedNode>, Vec<usize>)> {
    let ids: Vec<_> =
        node.indexes("nodes_treeids")?.into_iter().zip(node.indexes("nodes_nodeids")?).collect();
    let places: HashMap<_, _> = ids.iter().enumerate().map(|(place, &id)| (id, place)).collect();
    let place = |tree, number| {
        places
            .get(&(tree, number))
            .copied()
            .ok_or_else(|| Error::damaged(format!("node {number} is out of range")))
    };
    let (modes, columns, values) = (
        node.texts("nodes_modes")?,
        node.indexes("nodes_featureids")?,
        node.numbers("nodes_values")?,
    );
    let (sides, missing) = (
        [node.indexes("nodes_truenodeids")?, node.indexes("nodes_falsenodeids")?],
        node.numbers("nodes_missing_value_tracks_true")?,
    );
    let (mut nodes, mut roots) = (Vec::new(), BTreeMap::new());
    for (i, &(tree, _)) in ids.iter().enumerate() {
        roots.entry(tree).or_insert(i);
        let mode = item(&modes, i, "nodes_modes")?;
        if mode == "LEAF" {
            nodes.push(SavedNode::Leaf(Vec::new()));
            continue;
        }
        let mode = MODES.iter().position(|known| *known == mode).unwrap_or(usize::MAX);
        let child = |side: usize| place(tree, item(&sides[side], i, "a list of children")?);
        let (column, value) =
            (item(&columns, i, "nodes_featureids")?, item(&values, i, "nodes_values")?);
        nodes.push(rules.split(
            mode,
            column,
            &[value],
            missing.get(i) == Some(&1.0),
            [child(0)?, child(1)?],
        )?);
    }
    let prefix = if node.has("class_ids") { "class" } else { "target" };
    let [trees, numbers, outputs] =
        ["treeids", "nodeids", "ids"].map(|name| node.indexes(&format!("{prefix}_{name}")));
    let (trees, numbers, outputs) = (trees?, numbers?, outputs?);
    for (i, weight) in node.numbers(&format!("{prefix}_weights"))?.into_iter().enumerate() {
        if let SavedNode::Leaf(values) =
            &mut nodes[place(item(&trees, i, "treeids")?, item(&numbers, i, "nodeids")?)?]
        {
            limits::OUTPUTS.check(values.len())?;
            values.push((item(&outputs, i, "ids")?, weight));
        }
    }
    Ok((nodes, roots.into_values().collect()))
}

/// The newer operator lists splits and leaves apart. Here the leaves follow the splits.
fn linked(node: &document::Node, rules: &mut Rules) -> Result<(Vec<SavedNode>, Vec<usize>)> {
    let (modes, columns, values) = (
        node.indexes("nodes_modes")?,
        node.indexes("nodes_featureids")?,
        node.numbers("nodes_splits")?,
    );
    let (missing, members) =
        (node.numbers("nodes_missing_value_tracks_true")?, node.numbers("membership_values")?);
    let side = |name| {
        Ok::<_, Error>((
            node.indexes(&format!("nodes_{name}nodeids"))?,
            node.numbers(&format!("nodes_{name}leafs"))?,
        ))
    };
    let (sides, mut sets, mut nodes) =
        ([side("true")?, side("false")?], members.split(|member| member.is_nan()), Vec::new());
    for (i, &mode) in modes.iter().enumerate() {
        let child = |(numbers, are_leaves): &(Vec<usize>, Vec<f64>)| match (
            item(numbers, i, "a list of children")?,
            item(are_leaves, i, "a list of leaves")?,
        ) {
            (number, 0.0) if number >= modes.len() => {
                Err(Error::damaged(format!("node {number} is out of range")))
            }
            (number, 0.0) => Ok(number),
            (leaf, _) => Ok(leaf.saturating_add(modes.len())),
        };
        let threshold = [item(&values, i, "nodes_splits")?];
        let tested = if MODES.get(mode) == Some(&"BRANCH_MEMBER") {
            sets.next().unwrap_or_default()
        } else {
            &threshold
        };
        let column = item(&columns, i, "nodes_featureids")?;
        nodes.push(rules.split(
            mode,
            column,
            tested,
            missing.get(i) == Some(&1.0),
            [child(&sides[0])?, child(&sides[1])?],
        )?);
    }
    let leaves = node.indexes("leaf_targetids")?.into_iter().zip(node.numbers("leaf_weights")?);
    nodes.extend(leaves.map(|leaf| SavedNode::Leaf(vec![leaf])));
    Ok((nodes, node.indexes("tree_roots")?))
}

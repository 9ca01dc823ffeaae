//! Decision trees and their forests.

use ndarray::Array1;

use super::members::Asked;
use super::release::Release;
use super::sides::Sides;
use super::{Fitted, Frame, Reader, class_count, ledger, unknown_option};
use crate::format::python::Value;
use crate::model::Link;
use crate::model::estimator::Estimator;
use crate::model::trees::{Ensemble, LeafSize, Node, Rule, Test, Tree};
use crate::{Error, Result, limits};

/// A `tree_`'s arrays.
pub struct SavedTree {
    /// Negative for a leaf.
    lefts: Vec<f64>,
    rights: Vec<f64>,
    columns: Vec<f64>,
    thresholds: Vec<f64>,
    covers: Vec<f64>,
    /// Each node's different rows. Covers count a row as often as a bootstrap drew it.
    rows: Vec<f64>,
    /// Empty before 1.3.
    missing_goes_left: Vec<f64>,
    /// `[node][class or target]`
    values: Vec<f64>,
    pub width: usize,
}

impl SavedTree {
    pub fn new(member: Value) -> Result<Self> {
        if !ledger::is_tree(member) {
            return Err(unknown_option(member, "a place among a forest's trees"));
        }
        ledger::check(member)?;
        if member.find("is_categorical_")?.is_some() {
            return Err(unknown_option(member, "categorical_features"));
        }
        let tree = member.get("tree_")?;
        Self::holding(tree, tree.get("values")?.array()?.numbers()?)
    }

    /// The nodes of a `tree_`, with these values.
    pub fn holding(tree: Value, values: Vec<f64>) -> Result<Self> {
        let nodes = tree.get("nodes")?.array()?;
        let thresholds = nodes.field("threshold")?;
        let width = values.len().checked_div(thresholds.len()).filter(|&width| width > 0);
        let width = width.ok_or_else(|| Error::damaged("a tree has no values"))?;
        let has_sides = nodes.has_field("missing_go_to_left");
        Ok(Self {
            lefts: nodes.field("left_child")?,
            rights: nodes.field("right_child")?,
            columns: nodes.field("feature")?,
            thresholds,
            covers: nodes.field("weighted_n_node_samples")?,
            rows: nodes.field("n_node_samples")?,
            missing_goes_left: if has_sides {
                nodes.field("missing_go_to_left")?
            } else {
                Vec::new()
            },
            values,
            width: limits::OUTPUTS.check(width)?,
        })
    }

    /// `None` for a leaf.
    #[inline]
    fn children(&self, node: usize) -> Option<[usize; 2]> {
        (self.lefts[node] >= 0.0).then(|| [self.lefts[node] as usize, self.rights[node] as usize])
    }

    pub fn note_sides(&self, sides: &mut Sides) {
        // Listed without a branch, since which nodes are splits is hard for the processor to foresee.
        let mut splits = vec![0; self.missing_goes_left.len()];
        let mut count = 0;
        for (node, &left) in self.lefts.iter().enumerate().take(splits.len()) {
            splits[count] = node;
            count += usize::from(left >= 0.0);
        }
        for &node in &splits[..count] {
            let goes_left = self.missing_goes_left[node];
            let Some(children) = self.children(node) else { continue };
            if let [Some(&left), Some(&right)] = children.map(|child| self.rows.get(child)) {
                let column = self.columns[node] as usize;
                sides.note(column, self.thresholds[node], [left, right], goes_left != 0.0);
            }
        }
    }

    /// `leaf` turns a leaf's stored values into this output's.
    pub fn build(&self, output: usize, leaf: impl Fn(&[f64]) -> f64) -> Result<Tree> {
        let tree = Tree::new(output, self.thresholds.len(), |node| {
            let cover = self.covers[node];
            let Some(children) = self.children(node) else {
                let values = &self.values[node * self.width..][..self.width];
                return Ok(Node::Leaf { value: leaf(values), cover });
            };
            let column = self.columns[node] as i64 as u32;
            let test = Test::single_at_most(self.thresholds[node]);
            let goes_left = self.missing_goes_left.get(node).is_some_and(|&left| left != 0.0);
            Ok(Node::Split { rule: Rule::new(column, test, goes_left), children, cover })
        })?;
        let lesser = |least: f64, &rows: &f64| if rows < least { rows } else { least };
        let fewest_rows = self.rows.iter().fold(f64::INFINITY, lesser);
        Ok(tree.sized(|_| LeafSize::Counted(fewest_rows)))
    }

    /// How far the splits of each of `columns` lower the nodes' `impurity`, weighted by their covers.
    fn gains(&self, impurity: &[f64], columns: usize) -> Array1<f64> {
        let weighted =
            |node: usize| self.covers.get(node).map_or(0.0, |cover| cover * impurity[node]);
        let mut gains = Array1::zeros(columns);
        for node in 0..impurity.len() {
            if let Some([left, right]) = self.children(node)
                && let Some(gain) = gains.get_mut(self.columns[node] as usize)
            {
                *gain += weighted(node) - weighted(left) - weighted(right);
            }
        }
        gains
    }
}

/// Each member's trees, one for each output, made only as the ensemble takes them.
pub fn ensemble(
    members: Vec<Value>,
    intercepts: Vec<f64>,
    columns: usize,
    mut trees: impl FnMut(usize, &SavedTree) -> Result<Vec<Tree>>,
) -> Result<Estimator> {
    let of_member =
        |(index, member)| match SavedTree::new(member).and_then(|saved| trees(index, &saved)) {
            Ok(trees) => trees.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        };
    Ensemble::new(members.into_iter().enumerate().flat_map(of_member), intercepts, columns)
        .map(Estimator::Trees)
}

/// A forest's trees, or a lone tree.
fn members(model: Value) -> Result<Vec<Value>> {
    match model.find("tree_")? {
        Some(_) => Ok(vec![model]),
        None => model.get("estimators_")?.items(),
    }
}

/// Whether the library predicts for a gap. It asks the first tree, which also has the release.
fn takes_missing(model: Value, tree: Value) -> Result<bool> {
    let is_random = tree.option("splitter")? == "random";
    let is_extra = tree.class_name().is_some_and(|class| class.starts_with("ExtraTree"));
    let has_usual_options =
        tree.option("criterion")? != "absolute_error" && tree.find("monotonic_cst")?.is_none();
    Ok(match Release::of(tree)? {
        Release(0, _) | Release(1, ..3) => false,
        Release(1, 3) => has_usual_options && !is_random && model.find("tree_")?.is_some(),
        Release(1, 4 | 5) => has_usual_options && !is_random,
        Release(1, 6..9) => has_usual_options && (is_random || !is_extra),
        _ => is_random || !is_extra,
    })
}

impl Reader {
    pub(super) fn forest(&mut self, model: Value, mut frame: Frame) -> Result<Fitted> {
        let members = members(model)?;
        let takes_missing = match members.first() {
            Some(&tree) if !frame.sparse => takes_missing(model, tree)?,
            _ => false,
        };
        let mut sides = Sides::new(frame.flows.len());
        let every_class = self.asked == Asked::EveryClass;
        let trees = averaged(model, members, frame.flows.len(), every_class, &mut sides)?;
        if !takes_missing {
            return Ok(self.fitted(model, frame, trees, Link::Identity)?.without_decision());
        }
        sides.show(&mut frame.flows);
        Ok(self.fitted_taking_gaps(model, frame, trees, Link::Identity)?.without_decision())
    }
}

fn averaged(
    model: Value,
    members: Vec<Value>,
    columns: usize,
    every_class: bool,
    sides: &mut Sides,
) -> Result<Estimator> {
    let classes = class_count(model)?;
    let width = match classes {
        Some(classes) => classes,
        None => limits::OUTPUTS.check(model.get("n_outputs_")?.count()?)?,
    };
    // Of two classes, only the second has an output.
    let skipped = usize::from(classes == Some(2) && !every_class);
    let size = members.len() as f64;
    // Older releases store class counts, and newer ones shares.
    let total = |values: &[f64]| match values.iter().sum() {
        sum if classes.is_some() && sum != 0.0 => sum,
        _ => 1.0,
    };
    ensemble(members, vec![0.0; width - skipped], columns, |_, saved| {
        if saved.width != width {
            return Err(unknown_option(model, "trees of different outputs"));
        }
        saved.note_sides(sides);
        let tree = |k: usize| saved.build(k - skipped, |values| values[k] / total(values) / size);
        (skipped..width).map(tree).collect()
    })
}

/// The mean decrease in impurity, as `feature_importances_` gives it, for the trees that have one.
pub fn importances(model: Value, columns: usize) -> Result<Option<Vec<f64>>> {
    let (package, class) = model.package_and_class();
    let is_boosted = class.starts_with("GradientBoosting");
    let is_averaged = ["DecisionTree", "ExtraTree", "RandomForest", "AdaBoost"]
        .iter()
        .any(|kind| class.contains(kind));
    if !["sklearn", "imblearn"].contains(&package) || !(is_boosted || is_averaged) {
        return Ok(None);
    }
    let weights = model.find("estimator_weights_")?.map_or(Ok(Vec::new()), Value::numbers)?;
    let mut total = Array1::zeros(columns);
    for (place, member) in members(model)?.into_iter().enumerate() {
        member.spend(columns)?;
        let saved = SavedTree::new(member)?;
        let impurity = member.get("tree_")?.get("nodes")?.array()?.field("impurity")?;
        let gains = saved.gains(&impurity, columns);
        let shares = if is_boosted { gains / saved.covers[0] } else { normalised(gains) };
        total.scaled_add(weights.get(place).copied().unwrap_or(1.0), &shares);
    }
    Ok(Some(normalised(total).to_vec()))
}

fn normalised(values: Array1<f64>) -> Array1<f64> {
    let total = values.sum();
    if total > 0.0 { values / total } else { values }
}

//! Decision trees and their forests.

use super::sides::Sides;
use super::{Fitted, Frame, Reader, labels, ledger, release, unknown_option};
use crate::format::python::Value;
use crate::model::Link;
use crate::model::estimator::Estimator;
use crate::model::trees::{Ensemble, LeafSize, Node, Rule, Test, Tree};
use crate::{Error, Result, limits};

/// A `tree_`'s arrays.
pub struct SavedTree {
    children: [Vec<f64>; 2],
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
        if !matches!(
            member.package_and_class(),
            (
                "sklearn",
                "DecisionTreeClassifier"
                    | "DecisionTreeRegressor"
                    | "ExtraTreeClassifier"
                    | "ExtraTreeRegressor"
            )
        ) {
            return Err(unknown_option(
                member,
                "boosting or bagging around it: only trees can be members",
            ));
        }
        ledger::check(member)?;
        let tree = member.get("tree_")?;
        let (nodes, values) =
            (tree.get("nodes")?.array()?, tree.get("values")?.array()?.numbers()?);
        let (thresholds, has_sides) =
            (nodes.field("threshold")?, nodes.has_field("missing_go_to_left"));
        let width = values.len().checked_div(thresholds.len()).filter(|&width| width > 0);
        Ok(Self {
            children: [nodes.field("left_child")?, nodes.field("right_child")?],
            columns: nodes.field("feature")?,
            covers: nodes.field("weighted_n_node_samples")?,
            rows: nodes.field("n_node_samples")?,
            missing_goes_left: if has_sides {
                nodes.field("missing_go_to_left")?
            } else {
                Vec::new()
            },
            width: limits::OUTPUTS
                .check(width.ok_or_else(|| Error::damaged("a tree has no values"))?)?,
            thresholds,
            values,
        })
    }

    fn note_sides(&self, sides: &mut Sides) {
        for (node, &goes_left) in self.missing_goes_left.iter().enumerate() {
            let rows = |side: usize| self.rows.get(self.children[side][node] as usize);
            if let (Some(&left), Some(&right), 0.0..) = (rows(0), rows(1), self.children[0][node]) {
                let column = self.columns[node] as usize;
                sides.note(column, self.thresholds[node], [left, right], goes_left != 0.0);
            }
        }
    }

    /// `leaf` turns a leaf's stored values into this output's.
    pub fn build(&self, output: usize, leaf: impl Fn(&[f64]) -> f64) -> Result<Tree> {
        let fewest_rows = self.rows.iter().copied().fold(f64::INFINITY, f64::min);
        Tree::new(output, self.thresholds.len(), |node| {
            let cover = self.covers[node];
            if self.children[0][node] < 0.0 {
                return Ok(Node::Leaf {
                    value: leaf(&self.values[node * self.width..][..self.width]),
                    cover,
                });
            }
            let missing_goes_left =
                self.missing_goes_left.get(node).is_some_and(|&left| left != 0.0);
            let rule = Rule::new(
                self.columns[node] as i64 as u32,
                Test::single_at_most(self.thresholds[node]),
                missing_goes_left,
            );
            Ok(Node::Split {
                rule,
                children: [0, 1].map(|side| self.children[side][node] as usize),
                cover,
            })
        })
        .map(|tree| tree.sized(|_| LeafSize::Counted(fewest_rows)))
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
    Ok(match release(tree)? {
        [0, _] | [1, ..3] => false,
        [1, 3] => has_usual_options && !is_random && model.find("tree_")?.is_some(),
        [1, 4 | 5] => has_usual_options && !is_random,
        [1, 6..9] => has_usual_options && (is_random || !is_extra),
        _ => is_random || !is_extra,
    })
}

impl Reader<'_> {
    pub(super) fn forest(&mut self, model: Value, mut frame: Frame) -> Result<Fitted> {
        let (members, classes) = (members(model)?, labels(model)?.map(|labels| labels.len()));
        let width =
            limits::OUTPUTS.check(classes.map_or_else(|| model.get("n_outputs_")?.count(), Ok)?)?;
        let (skipped, size) = (usize::from(classes == Some(2)), members.len() as f64);
        let takes_missing = !frame.sparse
            && members.first().map_or(Ok(false), |tree| takes_missing(model, *tree))?;
        let mut sides = Sides::new(frame.flows.len());
        let trees =
            ensemble(members, vec![0.0; width - skipped], frame.flows.len(), |_, saved| {
                if saved.width != width {
                    return Err(unknown_option(model, "trees of different outputs"));
                }
                saved.note_sides(&mut sides);
                // Older releases store class counts, and newer ones shares.
                let total = |values: &[f64]| {
                    classes.map(|_| values.iter().sum()).filter(|&sum| sum != 0.0).unwrap_or(1.0)
                };
                (skipped..width)
                    .map(|k| saved.build(k - skipped, |values| values[k] / total(values) / size))
                    .collect()
            })?;
        if takes_missing {
            sides.show(&mut frame.flows);
        }
        self.fitted(model, frame, (trees, Link::Identity), takes_missing)
    }
}

/// The mean decrease in impurity, as `feature_importances_` gives it, for the trees that have one.
pub fn importances(model: Value) -> Result<Option<Vec<f64>>> {
    let (package, class) = model.package_and_class();
    let is_boosted = class.starts_with("GradientBoosting");
    if package != "sklearn"
        || !(is_boosted
            || ["DecisionTree", "ExtraTree", "RandomForest"].iter().any(|c| class.starts_with(c)))
    {
        return Ok(None);
    }
    let normalised = |mut values: ndarray::Array1<f64>| {
        let total = values.sum();
        values /= if total > 0.0 { total } else { 1.0 };
        values
    };
    let mut total =
        ndarray::Array1::zeros(limits::FEATURES.check(model.get("n_features_in_")?.count()?)?);
    for member in members(model)? {
        member.spend(total.len())?;
        let (saved, mut gains) = (SavedTree::new(member)?, ndarray::Array1::zeros(total.len()));
        let impurity = member.get("tree_")?.get("nodes")?.array()?.field("impurity")?;
        let weighted = |node: f64| {
            saved.covers.get(node as usize).map_or(0.0, |cover| cover * impurity[node as usize])
        };
        for node in (0..impurity.len()).filter(|&node| saved.children[0][node] >= 0.0) {
            if let Some(gain) = gains.get_mut(saved.columns[node] as usize) {
                *gain += weighted(node as f64)
                    - weighted(saved.children[0][node])
                    - weighted(saved.children[1][node]);
            }
        }
        total += &if is_boosted { gains / saved.covers[0] } else { normalised(gains) };
    }
    Ok(Some(normalised(total).to_vec()))
}

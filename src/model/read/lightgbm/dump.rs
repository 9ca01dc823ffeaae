//! The JSON that LightGBM's `dump_model` returns.

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{
    Column, Header, LIBRARY, MissingType, Seen, Settings, TreeContext, assemble, is_early,
};
use crate::format::json::{self, Real};
use crate::model::read::unread::Unread;
use crate::model::read::{Parts, mentions};
use crate::model::trees::{Node, Rule, Tree};
use crate::{Error, Result};

#[derive(Deserialize)]
struct Dump {
    version: Option<String>,
    objective: Option<String>,
    num_tree_per_iteration: usize,
    #[serde(default)]
    average_output: bool,
    feature_names: Vec<String>,
    /// Leaves out the columns that were constant.
    feature_infos: Option<HashMap<String, Info>>,
    tree_info: Vec<DumpedTree>,
    pandas_categorical: Option<Vec<Vec<serde_json::Value>>>,
    #[serde(flatten)]
    unread: Unread,
}

#[derive(Deserialize)]
struct Info {
    min_value: Real,
    max_value: Real,
    values: Vec<i64>,
}

#[derive(Deserialize)]
struct DumpedTree {
    tree_structure: DumpedNode,
    #[serde(flatten)]
    unread: Unread,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DumpedNode {
    split_feature: Option<u32>,
    threshold: Option<Threshold>,
    decision_type: Option<String>,
    default_left: Option<bool>,
    missing_type: Option<String>,
    left_child: Option<Box<DumpedNode>>,
    right_child: Option<Box<DumpedNode>>,
    #[serde(alias = "internal_count", alias = "leaf_count")]
    count: Option<f64>,
    leaf_value: Option<f64>,
    leaf_const: Option<f64>,
    #[serde(default)]
    leaf_features: Vec<usize>,
    #[serde(default)]
    leaf_coeff: Vec<f64>,
    // These only describe training.
    #[serde(default, alias = "split_index", alias = "leaf_index")]
    _index: IgnoredAny,
    #[serde(default, alias = "internal_weight", alias = "leaf_weight")]
    _weight: IgnoredAny,
    #[serde(default, rename = "split_gain")]
    _split_gain: IgnoredAny,
    #[serde(default, rename = "internal_value")]
    _internal_value: IgnoredAny,
    #[serde(default, rename = "leaf_parent")]
    _leaf_parent: IgnoredAny,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Threshold {
    Number(f64),
    /// Codes such as `1||4`, or an infinite threshold.
    Text(String),
}

pub fn is_json(text: &str) -> bool {
    mentions(text, "\"num_tree_per_iteration\"")
}

pub fn read_json(text: &str) -> Result<Parts> {
    let dump: Dump = json::read(text)?;
    dump.unread.allow(
        LIBRARY,
        &[
            "name",
            "num_class",
            "label_index",
            "max_feature_idx",
            "monotone_constraints",
            "feature_importances",
        ],
    )?;
    for tree in &dump.tree_info {
        tree.unread.allow(LIBRARY, &["tree_index", "num_leaves", "num_cat", "shrinkage"])?;
    }
    let is_early = is_early(dump.version.as_deref())?;
    // In a later dump, no objective means a custom one.
    if is_early && dump.objective.is_none() {
        return Err(Error::Unsupported(
            "This dump is from an early LightGBM, and does not say what its objective was. \
             Save the model with save_model(\"model.txt\") instead."
                .to_owned(),
        ));
    }
    let has_labels = dump.pandas_categorical.as_ref().is_some_and(|lists| !lists.is_empty());
    if dump.feature_infos.is_none() && (has_labels || mentions(text, "\"==\"")) {
        return Err(Error::Unsupported(
            "This dump is from LightGBM 2, and has no feature_infos to say which columns are categories. \
             Save the model with save_model(\"model.txt\") instead."
                .to_owned(),
        ));
    }
    let mut infos = dump.feature_infos;
    let column = |name: String| {
        let seen = match infos.as_mut().map(|infos| infos.remove(&name)) {
            None => Seen::Range(f64::NEG_INFINITY, f64::INFINITY),
            Some(None) => Seen::Nothing,
            Some(Some(info)) if info.values.is_empty() => {
                Seen::Range(info.min_value.0, info.max_value.0)
            }
            Some(Some(info)) => Seen::Codes(info.values),
        };
        Column { name, seen, declared_category: false }
    };
    let header = Header {
        is_early,
        settings: Settings::default(),
        objective: dump.objective,
        outputs: dump.num_tree_per_iteration,
        trees: dump.tree_info.len(),
        linear: mentions(text, "\"leaf_const\""),
        averaged: dump.average_output,
        columns: dump.feature_names.into_iter().map(column).collect(),
        labels: dump.pandas_categorical.unwrap_or_default(),
    };
    assemble(header, |index, context| tree(&dump.tree_info[index].tree_structure, context))
}

fn tree(root: &DumpedNode, context: &mut TreeContext) -> Result<Tree> {
    // Breadth first, each node with the number of its left child.
    let mut nodes = vec![(root, None)];
    let mut next = 0;
    while let Some(&(node, _)) = nodes.get(next) {
        if let (Some(left), Some(right)) = (&node.left_child, &node.right_child) {
            nodes[next].1 = Some(nodes.len());
            nodes.extend([(&**left, None), (&**right, None)]);
        }
        next += 1;
    }
    let incomplete = || Error::damaged("a node is neither a whole split nor a leaf");
    Tree::new(context.output, nodes.len(), |number| {
        let (node, left) = nodes[number];
        let cover = node.count.unwrap_or(f64::NAN);
        match left {
            Some(left) => {
                let rule = node.rule(context).ok_or_else(incomplete)?;
                Ok(Node::Split { rule, children: [left, left + 1], cover })
            }
            None => {
                let terms = || {
                    node.leaf_features
                        .iter()
                        .copied()
                        .zip(node.leaf_coeff.iter().copied())
                        .collect()
                };
                let value = context.leaf(
                    node.leaf_value.ok_or_else(incomplete)?,
                    node.leaf_const.map(|constant| (constant, terms())),
                )?;
                Ok(Node::Leaf { value, cover })
            }
        }
    })
}

impl DumpedNode {
    fn rule(&self, context: &mut TreeContext) -> Option<Rule> {
        let feature = self.split_feature?;
        let missing = match self.missing_type.as_deref()? {
            "None" => MissingType::None,
            "Zero" => MissingType::Zero,
            "NaN" => MissingType::NaN,
            _ => return None,
        };
        let threshold = match (self.decision_type.as_deref()?, self.threshold.as_ref()?) {
            ("==", Threshold::Text(codes)) => {
                let codes =
                    codes.split("||").map(|code| code.parse().ok()).collect::<Option<_>>()?;
                return Some(context.categorical(feature, codes, missing));
            }
            ("<=", Threshold::Number(threshold)) => *threshold,
            ("<=", Threshold::Text(threshold)) => threshold.parse().ok()?,
            _ => return None,
        };
        Some(context.numeric(feature, threshold, missing, self.default_left?))
    }
}

//! The parts of XGBoost's model schema that prediction needs. Every format is read into it.

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::LIBRARY;
use crate::Result;
use crate::format::json::{self, Real};
use crate::model::read::unread::Unread;

#[derive(Deserialize)]
pub struct Document {
    pub learner: Option<Learner>,
    #[serde(default)]
    pub version: Vec<u32>,
    /// A booster in memory has the whole document here, beside its settings for training.
    #[serde(rename = "Model")]
    pub model: Option<Box<Document>>,
}

#[derive(Default, Deserialize)]
pub struct Learner {
    #[serde(default)]
    pub attributes: HashMap<String, String>,
    #[serde(default)]
    pub feature_names: Vec<String>,
    #[serde(default)]
    pub feature_types: Vec<String>,
    pub gradient_booster: Booster,
    pub learner_model_param: ModelParameters,
    pub objective: Objective,
    #[serde(flatten)]
    pub unread: Unread,
}

#[derive(Default, Deserialize)]
pub struct ModelParameters {
    pub base_score: String,
    pub num_feature: String,
    pub num_class: Option<String>,
    pub num_target: Option<String>,
    #[serde(flatten)]
    pub unread: Unread,
}

/// Its name alone decides the link. Its other settings act only in training.
#[derive(Default, Deserialize)]
pub struct Objective {
    pub name: String,
    pub quantile_loss_param: Option<QuantileParameters>,
    pub reg_loss_param: Option<LossParameters>,
}

#[derive(Deserialize)]
pub struct LossParameters {
    pub scale_pos_weight: Option<String>,
}

#[derive(Deserialize)]
pub struct QuantileParameters {
    pub quantile_alpha: String,
}

#[derive(Default, Deserialize)]
pub struct Booster {
    pub name: String,
    pub model: Option<Forest>,
    /// Where older DART files keep their trees, with `weight_drop` beside them.
    pub gbtree: Option<Box<Booster>>,
    pub weight_drop: Option<Vec<Real>>,
    #[serde(flatten)]
    pub unread: Unread,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Forest {
    pub trees: Vec<SavedTree>,
    pub tree_info: Vec<usize>,
    pub iteration_indptr: Option<Vec<usize>>,
    pub weight_drop: Option<Vec<Real>>,
    pub gbtree_model_param: ForestParameters,
    pub cats: Categories,
    /// The linear booster's: `[feature][output]`, and then a bias for each output.
    pub weights: Vec<Real>,
    #[serde(flatten)]
    pub unread: Unread,
}

#[derive(Default, Deserialize)]
pub struct ForestParameters {
    pub num_trees: Option<String>,
    pub num_parallel_tree: Option<String>,
    #[serde(flatten)]
    pub unread: Unread,
}

#[derive(Default, Deserialize)]
pub struct Categories {
    pub enc: Vec<Labels>,
}

/// Text labels are slices of `values`, read as signed UTF-8 bytes. Integer labels have no `offsets`.
#[derive(Deserialize)]
pub struct Labels {
    pub offsets: Option<Vec<usize>>,
    pub values: Vec<i64>,
}

#[derive(Default, Deserialize)]
pub struct SavedTree {
    pub tree_param: TreeParameters,
    #[serde(deserialize_with = "json::numbers")]
    pub left_children: Vec<i32>,
    #[serde(deserialize_with = "json::numbers")]
    pub right_children: Vec<i32>,
    #[serde(deserialize_with = "json::numbers")]
    pub split_indices: Vec<u32>,
    #[serde(deserialize_with = "json::numbers")]
    pub split_conditions: Vec<Real>,
    #[serde(deserialize_with = "json::numbers")]
    pub default_left: Vec<Real>,
    #[serde(default, deserialize_with = "json::numbers")]
    pub sum_hessian: Vec<Real>,
    #[serde(default, deserialize_with = "json::numbers")]
    pub loss_changes: Vec<Real>,
    #[serde(default, deserialize_with = "json::numbers")]
    pub split_type: Vec<u8>,
    #[serde(default)]
    pub categories: Vec<u32>,
    #[serde(default)]
    pub categories_nodes: Vec<usize>,
    #[serde(default)]
    pub categories_segments: Vec<usize>,
    #[serde(default)]
    pub categories_sizes: Vec<usize>,
    pub leaf_weights: Option<Vec<Real>>,
    // Harmless, and named here because leftover lists would be copied before they were dropped.
    #[serde(default, rename = "base_weights")]
    pub _base_weights: IgnoredAny,
    #[serde(default, rename = "parents")]
    pub _parents: IgnoredAny,
    #[serde(flatten)]
    pub unread: Unread,
}

#[derive(Default, Deserialize)]
pub struct TreeParameters {
    pub num_nodes: String,
    pub size_leaf_vector: Option<String>,
    #[serde(flatten)]
    pub unread: Unread,
}

/// What the scikit-learn wrapper stored of itself, before XGBoost 2.0.
#[derive(Default, Deserialize)]
pub struct Wrapper {
    pub missing: Option<Real>,
    pub classes_: Option<Vec<serde_json::Value>>,
}

impl Document {
    pub fn from_json(text: &str) -> Result<Self> {
        const BY_NODE: [&str; 10] = [
            "left_children",
            "right_children",
            "split_indices",
            "split_conditions",
            "default_left",
            "sum_hessian",
            "loss_changes",
            "split_type",
            "base_weights",
            "parents",
        ];
        json::read_with_lists(text, &BY_NODE)
    }
}

impl Learner {
    /// Refuses any key that releases 1.0 to 3.4 do not write.
    pub fn check_keys(&self) -> Result<()> {
        self.unread.allow(LIBRARY, &[])?;
        self.learner_model_param.unread.allow(LIBRARY, &["boost_from_average"])?;
        self.gradient_booster.check_keys()
    }
}

impl Booster {
    fn check_keys(&self) -> Result<()> {
        self.unread.allow(LIBRARY, &[])?;
        if let Some(nested) = &self.gbtree {
            nested.check_keys()?;
        }
        let Some(forest) = &self.model else { return Ok(()) };
        forest.unread.allow(LIBRARY, &["boosted_rounds"])?;
        forest.gbtree_model_param.unread.allow(LIBRARY, &["size_leaf_vector"])?;
        forest.trees.iter().try_for_each(|tree| {
            tree.unread.allow(LIBRARY, &["id", "leaf_child_counts"])?;
            tree.tree_param.unread.allow(LIBRARY, &["num_deleted", "num_feature"])
        })
    }
}

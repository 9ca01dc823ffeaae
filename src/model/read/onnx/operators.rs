//! The operators that Bedside follows, each with the attributes that it honours or knows to be harmless.

use super::document::Node;
use crate::Result;
use crate::error::quoted;

const NUMBERED_NODES: &str = "nodes_treeids nodes_nodeids nodes_featureids nodes_modes nodes_values nodes_truenodeids \
    nodes_falsenodeids nodes_missing_value_tracks_true nodes_hitrates base_values post_transform";

/// Operators, and then their attributes. A list of numbers may also be given as `NAME_as_tensor`.
const ATTRIBUTES: [(&str, &[&str]); 18] = [
    ("Identity MatMul ArrayFeatureExtractor Where Sigmoid Exp Relu Tanh", &[]),
    // `broadcast` only permitted, before opset 7, what is now usual.
    ("Add Sub Mul Div", &["broadcast"]),
    ("Concat Gather Flatten Softmax", &["axis"]),
    // The others concern 8-bit floats, which are refused.
    ("Cast", &["to saturate round_mode"]),
    ("Constant", &["value value_float value_floats value_int value_ints"]),
    ("Reshape", &["allowzero"]),
    ("Gemm", &["alpha beta transA transB broadcast"]),
    (
        "Imputer",
        &["imputed_value_floats imputed_value_int64s replaced_value_float replaced_value_int64"],
    ),
    ("Scaler", &["offset scale"]),
    ("Normalizer", &["norm"]),
    ("OneHotEncoder", &["cats_int64s cats_strings zeros"]),
    (
        "LabelEncoder",
        &[
            "keys_floats keys_int64s keys_strings values_floats values_int64s values_strings",
            "default_float default_int64 default_string",
        ],
    ),
    ("ZipMap", &["classlabels_int64s classlabels_strings"]),
    // `multi_class` only describes training.
    (
        "LinearClassifier",
        &[
            "coefficients intercepts post_transform classlabels_ints classlabels_strings multi_class",
        ],
    ),
    ("LinearRegressor", &["coefficients intercepts post_transform targets"]),
    (
        "TreeEnsembleClassifier",
        &[
            NUMBERED_NODES,
            "class_ids class_nodeids class_treeids class_weights classlabels_int64s classlabels_strings",
        ],
    ),
    (
        "TreeEnsembleRegressor",
        &[
            NUMBERED_NODES,
            "target_ids target_nodeids target_treeids target_weights n_targets aggregate_function",
        ],
    ),
    (
        "TreeEnsemble",
        &[
            "nodes_featureids nodes_modes nodes_splits nodes_truenodeids nodes_trueleafs nodes_falsenodeids nodes_falseleafs",
            "nodes_missing_value_tracks_true nodes_hitrates membership_values tree_roots",
            "leaf_targetids leaf_weights n_targets aggregate_function post_transform",
        ],
    ),
];

/// Refuses any other operator or attribute by name.
pub fn check(node: &Node) -> Result<()> {
    let lists = |words: &str, word: &str| words.split(' ').any(|listed| listed == word);
    let (_, known) = ATTRIBUTES
        .iter()
        .find(|(operators, _)| lists(operators, node.operator))
        .ok_or_else(|| node.unsupported(""))?;
    let is_known = |name: &str| {
        known.iter().any(|words| lists(words, name.strip_suffix("_as_tensor").unwrap_or(name)))
    };
    match node.attribute_names().find(|name| !is_known(name)) {
        Some(name) => Err(node.unsupported(&format!(" with the attribute {}", quoted(name)))),
        None => Ok(()),
    }
}

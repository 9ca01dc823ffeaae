//! CatBoost's `.cbm` and JSON models. Both are read into a [`Saved`], which becomes the model.

mod binary;
mod columns;
mod dump;
mod labels;

use std::collections::HashMap;

use serde_json::Value;

pub use binary::{is_binary, read_binary};
pub use dump::{is_json, read_json};

use super::{Parts, item, label_text};
use crate::error::quoted;
use crate::model::estimator::Estimator;
use crate::model::trees::{Ensemble, LeafSize, Node, Rule, Tree};
use crate::model::{Link, Pipeline, Source};
use crate::schema::{Output, Quantity, Rebalancing, Schema};
use crate::{Error, Result, limits};

const LIBRARY: &str = "CatBoost";

struct Saved {
    numbers: Vec<NumberFeature>,
    categories: Vec<CategoryFeature>,
    statistics: Vec<SavedStatistic>,
    tables: HashMap<Combination, Table>,
    trees: Vec<SavedTree>,
    scale: f64,
    /// One for each output.
    biases: Vec<f64>,
    /// The training parameters, and the classes.
    parameters: Value,
    classes: Value,
}

struct NumberFeature {
    column: usize,
    name: String,
    borders: Vec<f32>,
    missing_is_above: bool,
    /// Whether any training patient lacked it.
    had_gaps: bool,
}

struct CategoryFeature {
    column: usize,
    name: String,
    /// The hashes that one-hot splits test.
    hashes: Vec<i32>,
}

/// What a target statistic (a CTR) is computed over. Indexes count within numbers or categories.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Combination {
    kind: StatisticKind,
    /// Which division of the target into classes it counts.
    division: usize,
    labels: Vec<usize>,
    /// With the bits of the border.
    above: Vec<(usize, u32)>,
    is: Vec<(usize, i32)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum StatisticKind {
    Borders,
    Buckets,
    Counter,
}

struct SavedStatistic {
    combination: Combination,
    target: usize,
    prior: [f32; 2],
    shift: f32,
    scale: f32,
    borders: Vec<f32>,
}

struct Table {
    /// Each key with its counts: one for each class, or only one for a counter.
    rows: Vec<(u64, Vec<i32>)>,
    denominator: i32,
}

/// Splits are numbered over all the numbers' borders, then one-hot values, then statistics' borders.
struct SavedTree {
    shape: Shape,
    /// `[leaf][output]`
    values: Vec<f64>,
    weights: Vec<f64>,
}

enum Shape {
    /// One split for each level. Split d is bit d of a leaf's number, and the last is the root.
    Oblivious(Vec<usize>),
    /// Each node comes before its children.
    Nodes(Vec<SavedNode>),
}

#[derive(Clone, Copy)]
enum SavedNode {
    Leaf(usize),
    Split { split: usize, children: [usize; 2] },
}

fn unsupported(what: &str) -> Error {
    Error::Unsupported(format!(
        "This CatBoost model has {what}, which Bedside cannot reproduce. Train it again without."
    ))
}

impl Saved {
    /// A leaf's weight is the sum of its patients', each 1 unless classes or rows were weighted.
    fn leaf_size(&self, weight: f64) -> LeafSize {
        let classes = self.parameters["data_processing_options"]["class_weights"].as_array();
        match classes.into_iter().flatten().filter_map(Value::as_f64).reduce(f64::max) {
            Some(heaviest) => LeafSize::AtLeast(weight / heaviest),
            None if weight.fract() == 0.0 => LeafSize::Counted(weight),
            None => LeafSize::Unknown,
        }
    }

    fn into_parts(self) -> Result<Parts> {
        let outputs = limits::OUTPUTS.check(self.biases.len())?;
        let (link, quantity) = meaning(
            self.parameters["loss_function"]["type"].as_str().unwrap_or_default(),
            outputs,
        )?;
        let (features, named) = self.features()?;
        let (encoder, rules) = self.columns(features.len())?;
        let sizes = self.trees.iter().map(|tree| 2 * tree.values.len());
        limits::NODES.check(sizes.fold(0, usize::saturating_add))?;
        let trees = self.trees.iter().flat_map(|tree| {
            (0..outputs).map(|output| tree.build(output, outputs, self.scale, &rules))
        });
        let trees = trees.map(|tree| Ok(tree?.sized(|weight| self.leaf_size(weight))));
        let ensemble = Ensemble::new(trees, self.biases.clone(), encoder.columns.len())?;
        let mut pipeline = Pipeline::new(Estimator::Trees(ensemble), link);
        if !self.categories.is_empty() {
            pipeline = pipeline.after(encoder);
        }
        let classes = self.class_labels();
        let outputs =
            Output::classes(&classes, outputs, quantity).unwrap_or_else(|| match outputs {
                1 => vec![Output::only(quantity)],
                several => Output::numbered(
                    several,
                    if link.is_shared() { "class" } else { "target" },
                    quantity,
                ),
            });
        let source = Source { library: LIBRARY.to_owned(), ..Source::default() };
        let mut schema = Schema::new(features, outputs, named)?;
        schema.rebalancing = self.is_weighted().then_some(Rebalancing::ClassWeights);
        Ok(Parts { schema, pipeline, source })
    }

    /// Only the classes that training held have outputs. Without names, a class is its own number.
    fn class_labels(&self) -> Vec<String> {
        let list = |key| self.classes[key].as_array().map_or(&[][..], Vec::as_slice);
        let names = list("class_names");
        let label = |number: &Value| {
            let number = number.as_f64()? as usize;
            if names.is_empty() {
                Some(number.to_string())
            } else {
                names.get(number).map(label_text)
            }
        };
        let present: Option<Vec<_>> = list("class_to_label").iter().map(label).collect();
        present
            .filter(|labels| !labels.is_empty())
            .unwrap_or_else(|| names.iter().map(label_text).collect())
    }

    /// `scale_pos_weight` and `auto_class_weights` are both saved as the weights that they came to.
    fn is_weighted(&self) -> bool {
        let weights = self.parameters["data_processing_options"]["class_weights"].as_array();
        let alpha = self.parameters["loss_function"]["params"]["focal_alpha"].as_str();
        weights.is_some_and(|weights| {
            weights.iter().any(|weight| weight.as_f64() != weights[0].as_f64())
        }) || alpha.is_some_and(|alpha| alpha.parse() != Ok(0.5))
    }
}

impl SavedTree {
    fn build(&self, output: usize, outputs: usize, scale: f64, rules: &[Rule]) -> Result<Tree> {
        let nodes = match &self.shape {
            Shape::Nodes(nodes) => nodes,
            Shape::Oblivious(splits)
                if splits.len() < 32
                    && self.values.len() == outputs.saturating_mul(1 << splits.len()) =>
            {
                // In a heap, node n has children 2n + 1 and 2n + 2, and the leaves come last, in order.
                let inner = (1_usize << splits.len()) - 1;
                let node = |n: usize| match n.checked_sub(inner) {
                    Some(leaf) => SavedNode::Leaf(leaf),
                    None => SavedNode::Split {
                        split: splits[splits.len() - 1 - (n + 1).ilog2() as usize],
                        children: [2 * n + 1, 2 * n + 2],
                    },
                };
                &(0..=2 * inner).map(node).collect()
            }
            Shape::Oblivious(_) => {
                return Err(Error::damaged("it does not have a value for each leaf"));
            }
        };
        // Only leaves have weights.
        let mut covers = vec![f64::NAN; nodes.len()];
        for (number, node) in nodes.iter().enumerate().rev() {
            covers[number] = match *node {
                SavedNode::Leaf(leaf) => self.weights.get(leaf).copied().unwrap_or(f64::NAN),
                SavedNode::Split { children, .. } => {
                    children.iter().map(|&child| covers.get(child).unwrap_or(&f64::NAN)).sum()
                }
            };
        }
        Tree::new(output, nodes.len(), |number| {
            let cover = covers[number];
            Ok(match nodes[number] {
                SavedNode::Leaf(leaf) => Node::Leaf {
                    value: scale * item(&self.values, leaf * outputs + output, "leaf_values")?,
                    cover,
                },
                SavedNode::Split { split, children } => {
                    let rule = rules
                        .get(split)
                        .ok_or_else(|| Error::damaged(format!("split {split} is out of range")))?;
                    Node::Split { rule: rule.clone(), children, cover }
                }
            })
        })
    }
}

fn meaning(loss: &str, outputs: usize) -> Result<(Link, Quantity)> {
    Ok(match loss {
        "Logloss" | "CrossEntropy" | "Focal" | "MultiClassOneVsAll" | "MultiLogloss" | "MultiCrossEntropy" => (Link::LOGISTIC, Quantity::Probability),
        "MultiClass" if outputs > 1 => (Link::SOFTMAX, Quantity::Probability),
        "Poisson" => (Link::Exp, Quantity::Count),
        "Tweedie" => (Link::Exp, Quantity::Value),
        "RMSE" | "MAE" | "MAPE" | "Huber" | "Quantile" | "Expectile" | "Lq" | "LogCosh" | "MultiRMSE" | "MultiRMSEWithMissingValues"
        | "MultiQuantile" => (Link::Identity, Quantity::Value),
        // CatBoost predicts these as raw scores.
        "SurvivalAft" => (Link::Identity, Quantity::LogTime),
        "Cox" | "YetiRank" | "YetiRankPairwise" | "PairLogit" | "PairLogitPairwise" | "QueryRMSE" | "QuerySoftMax" | "LambdaMart" => (Link::Identity, Quantity::Score),
        "" => return Err(Error::Unsupported("This CatBoost file does not say which loss it was trained with. Save it again with its parameters.".to_owned())),
        other => return Err(unsupported(&format!("the loss {}", quoted(other)))),
    })
}

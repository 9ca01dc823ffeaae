//! LightGBM's text model and JSON dump, and what the two share.

mod dump;
mod labels;
mod text;

pub use dump::{is_json, read_json};
pub use text::{is_text, read_text};

use super::Parts;
use crate::error::quoted;
use crate::model::estimator::{Estimator, LinearLeaf, LinearLeaves};
use crate::model::trees::{CodeSet, Ensemble, LeafSize, Rule, Test, Tree};
use crate::model::{Link, Pipeline, Source};
use crate::schema::{Feature, Kind, Output, Quantity, Schema, Unseen};
use crate::{Error, Result, limits};

struct Header {
    /// Absent for a custom objective.
    objective: Option<String>,
    outputs: usize,
    trees: usize,
    /// A random forest: the margin is the mean over iterations.
    averaged: bool,
    linear: bool,
    columns: Vec<Column>,
    /// One list for each pandas category column, in order, without the columns' names.
    labels: Vec<Vec<serde_json::Value>>,
}

struct Column {
    name: String,
    seen: Seen,
    /// Named by the `categorical_feature` parameter.
    declared_category: bool,
}

/// What a column held in training.
enum Seen {
    Range(f64, f64),
    Codes(Vec<i64>),
    /// It was constant, or too rarely otherwise to be split on.
    Nothing,
}

/// What a numeric split takes for missing.
#[derive(Clone, Copy, PartialEq)]
enum MissingType {
    None,
    Zero,
    NaN,
}

/// A linear leaf's constant, and its features with their weights.
type Line = (f64, Vec<(usize, f64)>);

/// What a format's reader needs to build one tree.
struct TreeContext<'a> {
    output: usize,
    leaf_scale: f64,
    /// For each feature, whether a split on it has read a missing value as zero.
    missing_is_zero: &'a mut [bool],
    /// `Some` in a model of linear trees.
    linear_leaves: &'a mut Option<Vec<LinearLeaf>>,
}

impl TreeContext<'_> {
    /// What stands as a leaf's value.
    fn leaf(&mut self, value: f64, linear: Option<Line>) -> Result<f64> {
        let scale = self.leaf_scale;
        let Some(leaves) = self.linear_leaves else { return Ok(value * scale) };
        let (constant, mut terms) = linear.unwrap_or((value, Vec::new()));
        if terms.iter().any(|&(feature, _)| feature >= self.missing_is_zero.len()) {
            return Err(Error::damaged("a leaf's feature is out of range"));
        }
        terms.iter_mut().for_each(|(_, weight)| *weight *= scale);
        leaves.push(LinearLeaf { constant: constant * scale, terms, fallback: value * scale });
        Ok((leaves.len() - 1) as f64)
    }

    fn numeric(
        &mut self,
        feature: u32,
        threshold: f64,
        missing: MissingType,
        default_left: bool,
    ) -> Rule {
        if let Some(flag) = self.missing_is_zero.get_mut(feature as usize) {
            *flag |= missing != MissingType::NaN;
        }
        // With no missing type, NaN becomes 0 and is compared: the default side is ignored.
        let left = if missing == MissingType::None { 0.0 <= threshold } else { default_left };
        let rule = Rule::new(feature, Test::flushed_at_most(threshold), left);
        Rule { zero_is_missing: missing == MissingType::Zero, ..rule }
    }
}

fn categorical(feature: u32, codes: CodeSet) -> Rule {
    Rule::new(feature, Test::Among(codes.into()), false)
}

fn assemble(
    header: Header,
    mut build: impl FnMut(usize, &mut TreeContext) -> Result<Tree>,
) -> Result<Parts> {
    let outputs = limits::OUTPUTS.check(header.outputs)?;
    if outputs == 0 || !header.trees.is_multiple_of(outputs) {
        return Err(Error::damaged("its trees do not divide evenly among its outputs"));
    }
    let (link, quantity) = meaning(header.objective.as_deref().unwrap_or("custom"))?;
    let leaf_scale = if header.averaged { outputs as f64 / header.trees as f64 } else { 1.0 };
    let mut missing_is_zero = vec![false; limits::FEATURES.check(header.columns.len())?];
    let mut linear_leaves = header.linear.then(Vec::new);
    let trees = (0..header.trees).map(|index| {
        let (missing_is_zero, linear_leaves) = (&mut missing_is_zero, &mut linear_leaves);
        build(
            index,
            &mut TreeContext {
                output: index % outputs,
                leaf_scale,
                missing_is_zero,
                linear_leaves,
            },
        )
        .map(|tree| tree.sized(LeafSize::Counted))
    });
    let ensemble = Ensemble::new(trees, vec![0.0; outputs], header.columns.len())?;
    let estimator = match linear_leaves {
        Some(leaves) => Estimator::LinearLeaves(LinearLeaves { ensemble, leaves }),
        None => Estimator::Trees(ensemble),
    };

    let mut source = Source { library: "LightGBM".to_owned(), ..Source::default() };
    let kinds: Vec<Kind> = labels::kinds(&header.columns, &header.labels, &mut source.notes)?;
    let named = header.columns.iter().enumerate().any(|(i, c)| c.name != format!("Column_{i}"));
    let features = header.columns.into_iter().zip(kinds).zip(missing_is_zero);
    let features = features.map(|((column, kind), missing_is_zero)| Feature {
        missing_is_zero: missing_is_zero && !header.linear,
        unseen: if matches!(kind, Kind::Category { .. }) { Unseen::Missing } else { Unseen::Other },
        ..Feature::new(column.name, kind)
    });
    let outputs = match outputs {
        1 => vec![Output::only(quantity)],
        several => Output::numbered(several, "class", quantity),
    };
    Ok(Parts {
        schema: Schema::new(features.collect(), outputs, named)?,
        pipeline: Pipeline::new(estimator, link),
        source,
    })
}

/// From a line such as `binary sigmoid:1`.
fn meaning(objective: &str) -> Result<(Link, Quantity)> {
    let mut words = objective.split_whitespace();
    Ok(match words.next().unwrap_or("custom") {
        "binary" | "multiclassova" => {
            let slope = words.find_map(|word| word.strip_prefix("sigmoid:")?.parse::<f64>().ok());
            let slope = slope.filter(|slope| slope.is_finite() && *slope > 0.0);
            let slope =
                slope.ok_or_else(|| Error::damaged("its objective has no sigmoid slope"))?;
            (Link::Logistic { slope }, Quantity::Probability)
        }
        "cross_entropy" | "xentropy" => (Link::LOGISTIC, Quantity::Probability),
        "multiclass" => (Link::SOFTMAX, Quantity::Probability),
        "poisson" => (Link::Exp, Quantity::Count),
        "gamma" | "tweedie" => (Link::Exp, Quantity::Value),
        "cross_entropy_lambda" | "xentlambda" => (Link::Softplus, Quantity::Value),
        "regression" | "regression_l1" | "huber" | "fair" | "quantile" | "mape" => {
            let roots = words.any(|word| word == "sqrt");
            (if roots { Link::SignedSquare } else { Link::Identity }, Quantity::Value)
        }
        "lambdarank" | "rank_xendcg" | "custom" => (Link::Identity, Quantity::Score),
        other => {
            return Err(Error::Unsupported(format!(
                "Bedside cannot reproduce this LightGBM model's objective, {}. \
                 Train it with a standard binary, multiclass, regression or count one.",
                quoted(other)
            )));
        }
    })
}

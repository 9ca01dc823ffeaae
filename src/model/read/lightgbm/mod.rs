//! LightGBM's text model and JSON dump, and what the two share.

mod dump;
mod labels;
mod settings;
mod text;

pub use dump::{is_json, read_json};
pub use text::{Reading, is_forest, is_text, read_text};

use super::Parts;
use crate::error::quoted;
use crate::model::estimator::{Estimator, LinearLeaf, LinearLeaves};
use crate::model::trees::{CodeSet, Ensemble, LeafSize, Rule, Test, Tree};
use crate::model::{Link, Pipeline, Source};
use crate::schema::{Feature, Gaps, Kind, Output, Quantity, Schema, Unseen};
use crate::{Error, Result, limits};
use settings::Settings;

const LIBRARY: &str = "LightGBM";

struct Header<'a> {
    /// Written by LightGBM 2.2 or older.
    is_early: bool,
    settings: Settings<'a>,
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

/// What a split takes for missing. It is `None` if training had no gaps.
#[derive(Clone, Copy, PartialEq)]
enum MissingType {
    None,
    Zero,
    NaN,
}

/// The missing types of one feature's splits.
#[derive(Clone, Copy, Default)]
struct MissingTypes {
    none: bool,
    zero: bool,
    nan: bool,
}

/// A linear leaf's constant, and its features with their weights.
type Line = (f64, Vec<(usize, f64)>);

/// What a format's reader needs to build one tree.
struct TreeContext<'a> {
    output: usize,
    leaf_scale: f64,
    /// For each feature.
    missing_types: &'a mut [MissingTypes],
    /// `Some` in a model of linear trees.
    linear_leaves: &'a mut Option<Vec<LinearLeaf>>,
}

impl TreeContext<'_> {
    /// What stands as a leaf's value.
    fn leaf(&mut self, value: f64, linear: Option<Line>) -> Result<f64> {
        let scale = self.leaf_scale;
        let Some(leaves) = self.linear_leaves else { return Ok(value * scale) };
        let (constant, mut terms) = linear.unwrap_or((value, Vec::new()));
        if terms.iter().any(|&(feature, _)| feature >= self.missing_types.len()) {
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
        self.record(feature, missing);
        // With no missing type, NaN becomes 0 and is compared: the default side is ignored.
        let left = if missing == MissingType::None { 0.0 <= threshold } else { default_left };
        let rule = Rule::new(feature, Test::flushed_at_most(threshold), left);
        Rule { zero_is_missing: missing == MissingType::Zero, ..rule }
    }

    fn categorical(&mut self, feature: u32, codes: CodeSet, missing: MissingType) -> Rule {
        self.record(feature, missing);
        Rule::new(feature, Test::Among(codes.into()), false)
    }

    fn record(&mut self, feature: u32, missing: MissingType) {
        let Some(types) = self.missing_types.get_mut(feature as usize) else { return };
        match missing {
            MissingType::None => types.none = true,
            MissingType::Zero => types.zero = true,
            MissingType::NaN => types.nan = true,
        }
    }
}

impl Column {
    /// `zero_fills` says that the author had gaps read as zero in training too.
    fn into_feature(
        self,
        kind: Kind,
        types: MissingTypes,
        zero_fills: bool,
        linear: bool,
    ) -> Feature {
        let is_number = matches!(self.seen, Seen::Range(..));
        let held_zero = matches!(self.seen, Seen::Range(low, high) if low <= 0.0 && high >= 0.0);
        let may_have_had_gaps =
            types.nan || types.zero || (zero_fills && (held_zero || !is_number));
        Feature {
            // A linear leaf tells a gap from zero.
            missing_is_zero: is_number && (types.none || types.zero) && !linear,
            marker: (kind == Kind::Number && types.zero && !types.none && !types.nan && !linear)
                .then_some(0.0),
            gaps: if types.none && !may_have_had_gaps { Gaps::Unlearned } else { Gaps::Unknown },
            unseen: if matches!(kind, Kind::Category { .. }) {
                Unseen::Missing
            } else {
                Unseen::Other
            },
            ..Feature::new(self.name, kind)
        }
    }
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
    if header.is_early && header.averaged && link != Link::Identity {
        return Err(Error::Unsupported(
            "This is a random forest from LightGBM 2.2 or older, whose releases disagree on what its leaves mean. \
             Train it again with a current release."
                .to_owned(),
        ));
    }
    let leaf_scale = if header.averaged { outputs as f64 / header.trees as f64 } else { 1.0 };
    let mut missing_types =
        vec![MissingTypes::default(); limits::FEATURES.check(header.columns.len())?];
    let mut linear_leaves = header.linear.then(Vec::new);
    let trees = (0..header.trees).map(|index| {
        build(
            index,
            &mut TreeContext {
                output: index % outputs,
                leaf_scale,
                missing_types: &mut missing_types,
                linear_leaves: &mut linear_leaves,
            },
        )
        .map(|tree| tree.sized(LeafSize::Counted))
    });
    let ensemble = Ensemble::new(trees, vec![0.0; outputs], header.columns.len())?;
    let estimator = match linear_leaves {
        Some(leaves) => Estimator::LinearLeaves(LinearLeaves { ensemble, leaves }),
        None => Estimator::Trees(ensemble),
    };

    let mut source = Source { library: LIBRARY.to_owned(), ..Source::default() };
    let kinds: Vec<Kind> = labels::kinds(&header.columns, &header.labels, &mut source.notes)?;
    let doubts = labels::doubts(&header.columns, &kinds);
    let named = header.columns.iter().enumerate().any(|(i, c)| c.name != format!("Column_{i}"));
    let zero_fills =
        header.settings.reads_gaps_as_zero() || missing_types.iter().any(|types| types.zero);
    let features = header.columns.into_iter().zip(kinds).zip(missing_types);
    let features = features
        .map(|((column, kind), types)| column.into_feature(kind, types, zero_fills, header.linear));
    let outputs = match outputs {
        1 => vec![Output::only(quantity)],
        several => Output::numbered(several, "class", quantity),
    };
    let features = features.zip(doubts).map(|(feature, doubt)| Feature { doubt, ..feature });
    let mut schema = Schema::new(features.collect(), outputs, named)?;
    schema.rebalancing =
        header.settings.rebalancing(header.objective.as_deref().unwrap_or_default());
    Ok(Parts { schema, pipeline: Pipeline::new(estimator, link), source })
}

/// Whether a file's `version` is from LightGBM 2.2 or older.
fn is_early(version: Option<&str>) -> Result<bool> {
    match version {
        None | Some("v2") => Ok(true),
        Some("v3" | "v4") => Ok(false),
        Some(other) => Err(super::unread::unknown(LIBRARY, &format!("version={other}"))),
    }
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

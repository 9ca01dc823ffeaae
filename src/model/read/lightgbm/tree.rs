//! LightGBM's splits and leaves, whichever format they come from.

use crate::model::estimator::LinearLeaf;
use crate::model::trees::{CodeSet, Rule, Test};
use crate::{Error, Result};

/// What a split takes for missing. It is `None` if training had no gaps.
#[derive(Clone, Copy, PartialEq)]
pub enum MissingType {
    None,
    Zero,
    NaN,
}

/// The missing types of one feature's splits.
#[derive(Clone, Copy, Default)]
pub struct MissingTypes {
    pub none: bool,
    pub zero: bool,
    pub nan: bool,
}

/// A linear leaf.
#[derive(Default)]
pub struct Line {
    pub constant: f64,
    /// Features and their weights.
    pub terms: Vec<(usize, f64)>,
}

/// What a format's reader needs to build one tree.
pub struct TreeContext<'a> {
    pub output: usize,
    pub leaf_scale: f64,
    /// For each feature.
    pub missing_types: &'a mut [MissingTypes],
    /// `Some` in a model of linear trees.
    pub linear_leaves: &'a mut Option<Vec<LinearLeaf>>,
}

impl TreeContext<'_> {
    /// What stands as a leaf's value.
    #[inline]
    pub fn leaf(&mut self, value: f64, linear: Option<Line>) -> Result<f64> {
        let scale = self.leaf_scale;
        let Some(leaves) = self.linear_leaves else { return Ok(value * scale) };
        let Line { constant, mut terms } =
            linear.unwrap_or(Line { constant: value, terms: Vec::new() });
        if terms.iter().any(|&(feature, _)| feature >= self.missing_types.len()) {
            return Err(Error::damaged("a leaf's feature is out of range"));
        }
        for (_, weight) in &mut terms {
            *weight *= scale;
        }
        leaves.push(LinearLeaf { constant: constant * scale, terms, fallback: value * scale });
        Ok((leaves.len() - 1) as f64)
    }

    #[inline]
    pub fn numeric(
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

    pub fn categorical(&mut self, feature: u32, codes: CodeSet, missing: MissingType) -> Rule {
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

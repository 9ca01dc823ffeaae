//! What a model takes and gives: features, categories and outputs, and the card that names them.

mod agreement;
mod card;
mod classes;
mod doubt;
mod feature;
mod hashed;
pub mod measure;
mod names;
mod output;
mod timing;
mod training;
mod translated;
pub mod unit;

use std::collections::HashSet;

pub use agreement::{Agreement, Proof};
pub use card::CardProblem;
pub use card::{
    Band, Baseline, Card, Case, CategoryCard, Change, CohortFit, Direction, Facts, FeatureCard,
    FeatureTranslation, FittedOn, Grouping, Hazards, InputCard, InputKind, InputRole, Label,
    Outcome, OutputLink, PatientField, Recalibration, RiskScale, RuleCard, Scaling, Side,
    Statement, Transform, Translation, Unscaled, Vocabulary,
};
pub use classes::Class;
pub use doubt::Doubt;
pub use feature::{Feature, Kind, Unseen};
pub use hashed::HashedLabels;
pub(crate) use names::{NameIndex, nearest, plain_name};
pub use output::{Output, Quantity, THE_EVENT, THE_OUTCOME};
pub use timing::Timing;
pub use training::{Gaps, Rebalancing};

use crate::error::quoted;
use crate::order::Order;
use crate::words::{Text, say};
use crate::{Error, Result, limits};

#[derive(Debug, Clone, PartialEq)]
pub struct Schema {
    pub features: Vec<Feature>,
    pub outputs: Vec<Output>,
    /// False when the file has no names, so that the features' names only give their positions.
    pub named: bool,
    /// Not set if the model was calibrated afterwards.
    pub rebalancing: Option<Rebalancing>,
    /// Training stopped early, and neither the file nor the user has said which trees count.
    pub trees_unchosen: bool,
    /// Why the model gives no result at all, if so.
    pub withheld: Option<Text>,
    /// How it compares with the card's cases of the author's own predictions.
    pub agreement: Option<Agreement>,
    /// The model card, apart from what it says of each feature.
    pub about: Card,
    /// The model sets it, from its head.
    pub timing: Timing,
}

impl Schema {
    pub fn new(features: Vec<Feature>, outputs: Vec<Output>, named: bool) -> Result<Self> {
        limits::FEATURES.check(features.len())?;
        limits::OUTPUTS.check(outputs.len())?;
        if features.is_empty() || outputs.is_empty() {
            return Err(Error::damaged("it has no features or no outputs"));
        }
        if let Some(name) = repeated(features.iter().map(|feature| &feature.name)) {
            return Err(Error::damaged(format!("two features are named {}", quoted(name))));
        }
        Ok(Self {
            features,
            outputs,
            named,
            rebalancing: None,
            trees_unchosen: false,
            withheld: None,
            agreement: None,
            about: Card::default(),
            timing: Timing::Untimed,
        })
    }

    /// What the card says of its outcome, if that is what this output predicts.
    pub fn outcome(&self, output: usize) -> Option<&Outcome> {
        self.is_outcome(output).then_some(&self.about.outcome)
    }

    /// The time within which an output's outcome is predicted: the one chosen on a survival
    /// model's curve, or else the card's own words.
    pub fn horizon(&self, output: usize) -> Option<Text> {
        match self.timing {
            Timing::Horizon(time) => Some(self.duration(time)),
            _ => {
                let own = self.outcome(output)?.horizon.as_ref()?;
                Some(self.translated(own, |other| other.horizon.as_ref()))
            }
        }
    }

    /// Whether more of this output is bad for the patient, if the card says.
    pub fn is_adverse(&self, output: usize) -> Option<bool> {
        self.outcome(output)?.adverse
    }

    /// What people are told that an output is. After rebalancing, a probability is only a score.
    pub fn shown_quantity(&self, output: usize) -> Quantity {
        match self.outputs[output].quantity {
            Quantity::Probability if self.rebalancing.is_some() => Quantity::Score,
            quantity => quantity,
        }
    }

    /// Whether what it predicts is a risk that the card has corrected. A hazard ratio stays the model's own.
    pub fn is_recalibrated(&self) -> bool {
        self.recalibration().is_some()
    }

    /// Whether its level of risk came from a cohort, by recalibration or as an estimated baseline.
    pub fn has_local_fit(&self) -> bool {
        self.is_recalibrated() || self.cohort_fit().is_some()
    }

    /// The card's, if it bears on what is predicted.
    pub fn recalibration(&self) -> Option<&Recalibration> {
        let is_risk = self.outputs[0].quantity == Quantity::Probability;
        self.about.recalibration.as_ref().filter(|_| is_risk)
    }

    /// The card's decision thresholds, with their labels, if they are this output's.
    pub fn thresholds(&self, output: usize) -> impl Iterator<Item = (f64, Option<&str>)> {
        let is_singled_out = self.outputs.len() == 1 || self.about.outcome.class.is_some();
        // With a baseline curve, the card's thresholds are risks.
        let is_on_scale = self.timing != Timing::Curve;
        let applies = self.is_outcome(output) && is_singled_out && is_on_scale;
        let listed = self.about.thresholds.iter().filter(move |_| applies);
        listed.filter_map(|level| Some((level.value?, level.label.as_deref())))
    }

    /// The decision threshold that concerns a prediction: the highest that it reaches, or else the lowest.
    pub fn threshold_for(&self, output: usize, prediction: f64) -> Option<(f64, Option<&str>)> {
        let mut levels: Vec<_> = self.thresholds(output).collect();
        levels.order_by(|a, b| a.0.total_cmp(&b.0));
        levels.iter().rfind(|(level, _)| prediction >= *level).or(levels.first()).copied()
    }

    /// The place of the feature that has this name.
    pub fn feature(&self, name: &str) -> Result<usize> {
        let names = || self.features.iter().map(|feature| feature.name.as_str());
        names().position(|own| own == name).ok_or_else(|| {
            let hint =
                nearest(name, names()).map(|near| format!(" Did you mean {}?", quoted(near)));
            let hint = hint.unwrap_or_default();
            Error::Argument(format!("The model has no feature {}.{hint}", quoted(name)))
        })
    }

    /// The places of the features that a record gives to the model.
    pub fn used(&self) -> impl Iterator<Item = usize> + Clone {
        self.entered().filter(|&feature| !self.features[feature].is_source)
    }

    /// Those, and the ones that only a formula or a rule reads.
    pub fn entered(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.features.len())
            .filter(|&feature| !matches!(self.features[feature].kind, Kind::Unused))
    }

    pub fn described_features(&self) -> usize {
        self.features.iter().filter(|feature| feature.card != FeatureCard::default()).count()
    }

    /// Whether a row that was read for one schema means the same under the other.
    pub fn reads_like(&self, other: &Self) -> bool {
        self.features == other.features
            && self.about.rules == other.about.rules
            && self.about.translations == other.about.translations
            && self.trees_unchosen == other.trees_unchosen
            && self.withheld == other.withheld
    }

    /// Names the features of a model whose file has none, in the order used for training.
    pub fn name_features(&mut self, names: &[String]) -> Result<()> {
        if let Some(reason) = self.unfit_names(names) {
            return Err(Error::Refused(reason));
        }
        for (feature, name) in self.features.iter_mut().zip(names) {
            feature.name.clone_from(name);
        }
        self.named = true;
        Ok(())
    }

    fn unfit_names(&self, names: &[String]) -> Option<Text> {
        if self.named {
            Some(say!(schema_already_named))
        } else if names.len() != self.features.len() {
            Some(say!(schema_wrong_name_count, wanted = self.features.len(), given = names.len()))
        } else if names.iter().any(|name| name.trim().is_empty()) {
            Some(say!(schema_blank_name))
        } else {
            repeated(names.iter()).map(|name| say!(schema_repeated_name, name = Text::quoted(name)))
        }
    }
}

fn repeated<'a>(mut names: impl Iterator<Item = &'a String>) -> Option<&'a String> {
    let mut seen = HashSet::new();
    names.find(|name| !seen.insert(*name))
}

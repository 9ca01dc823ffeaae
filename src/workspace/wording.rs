//! The card's words for a patient, in one language. The page's catalogues hold the sentences around them.

use serde::Serialize;
use tsify::Tsify;

use super::Workspace;
use crate::Result;
use crate::model::relations::Rule;
use crate::narrate::in_sentence;
use crate::schema::unit::{self, Conversion};
use crate::schema::{Feature, Gaps, RuleCard, Schema};
use crate::words::Text;

/// The language of a card's own words.
const CARDS_LANGUAGE: &str = "en";

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Wording {
    /// What follows "will".
    pub outcome: Option<String>,
    pub label: Option<String>,
    pub horizon: Option<String>,
    /// A survival model's chosen time, and its unit.
    pub time: Option<(f64, String)>,
    pub is_baseline_estimated: bool,
    pub is_recalibrated: bool,
    pub unit: Option<String>,
    pub adverse: Option<bool>,
    pub population: Option<String>,
    /// False if the card has nothing in this language.
    pub is_translated: bool,
    pub questions: Vec<Prompt>,
    /// The card's, in its order.
    pub rules: Vec<RuleWording>,
}

/// How a patient is told of a rule that their answers break.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct RuleWording {
    /// The features that it reads.
    pub fields: Vec<usize>,
    /// The author's, if there is one in this language.
    pub message: Option<String>,
    /// If it only compares two features: the higher, the lower, and whether they may be equal.
    pub ordering: Option<(usize, usize, bool)>,
}

/// How a patient is asked for one feature.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Prompt {
    pub feature: usize,
    pub name: String,
    pub plain: String,
    pub help: Option<String>,
    /// The model's own first.
    pub units: Vec<String>,
    /// Each a cell and its label.
    pub choices: Option<Vec<(String, Text)>>,
    pub is_yes_or_no: bool,
    /// Whether there is an answer without it, if only a range.
    pub may_be_unknown: bool,
    /// The model does not take it. Only the card's formulas or rules read it.
    pub is_source: bool,
    /// The features that it is worked out from. If it has any, they are asked for in its place.
    pub sources: Vec<usize>,
}

impl Workspace {
    /// The card's words for a patient who reads `language`.
    pub(crate) fn wording(&self, language: &str) -> Result<Wording> {
        let explainer = self.explainer()?;
        let schema = &explainer.model().schema;
        let card = &schema.about;
        let translation = card.translations.get(language);
        let translated = translation.cloned().unwrap_or_default();
        // One language's verb does not fit in another's sentence.
        let own_verb = card.outcome.plain.clone().filter(|_| language == CARDS_LANGUAGE);
        let time_unit = schema.time_unit().map(unit::spelled).unwrap_or_default();
        let prompt = |place| Prompt::new(schema, place, language);
        let mut questions: Vec<_> = schema.in_form_order().into_iter().map(prompt).collect();
        require_sources(&mut questions);
        let rule = |(own, rule): (&RuleCard, &Rule)| {
            let untranslated = || own.message.clone().filter(|_| language == CARDS_LANGUAGE);
            let message = translated.rules.get(&own.require).cloned().or_else(untranslated);
            RuleWording {
                fields: rule.fields.clone(),
                message: message.filter(|message| !message.trim().is_empty()),
                ordering: rule.ordering.map(|own| (own.higher, own.lower, own.may_equal)),
            }
        };
        let rules = card.rules.iter().zip(&explainer.model().relations().rules).map(rule).collect();
        Ok(Wording {
            questions,
            rules,
            outcome: translated.outcome.or(own_verb),
            label: card.outcome.label.as_deref().map(in_sentence),
            horizon: translated.horizon.or_else(|| card.outcome.horizon.clone()),
            time: explainer.model().horizon().map(|time| (time, time_unit)),
            is_baseline_estimated: schema.cohort_fit().is_some() && !schema.is_recalibrated(),
            is_recalibrated: schema.is_recalibrated(),
            unit: card.outcome.unit.as_deref().map(unit::spelled),
            adverse: card.outcome.adverse,
            population: translated.population.or_else(|| card.facts.population.clone()),
            is_translated: translation.is_some(),
        })
    }
}

impl Prompt {
    fn new(schema: &Schema, place: usize, language: &str) -> Self {
        let feature = &schema.features[place];
        let translation = schema.about.translations.get(language);
        let translated = translation.and_then(|own| own.features.get(&feature.name));
        let translated = translated.cloned().unwrap_or_default();
        let mut choices = feature.choices();
        for (cell, label) in choices.iter_mut().flatten() {
            if let Some(translated) = translated.categories.get(cell) {
                *label = Text::verbatim(translated);
            }
        }
        let plain = translated.plain.or_else(|| feature.card.plain.clone());
        let takes_gaps = !feature.missing_is_zero || feature.gaps == Gaps::Unlearned;
        Self {
            feature: place,
            name: feature.name.clone(),
            plain: plain.unwrap_or_else(|| feature.own_label().to_owned()),
            help: translated.help.or_else(|| feature.card.help.clone()),
            units: feature.unit().into_iter().chain(other_units(feature)).collect(),
            choices,
            is_yes_or_no: feature.is_yes_or_no(),
            may_be_unknown: !feature.required && takes_gaps,
            is_source: feature.is_source,
            sources: schema.sources_of(feature),
        }
    }
}

/// What a needed value is worked out from is needed too. Sources come before what they give.
fn require_sources(questions: &mut [Prompt]) {
    let mut needed = Vec::<usize>::new();
    for question in questions.iter_mut().rev() {
        question.may_be_unknown &= !needed.contains(&question.feature);
        if !question.may_be_unknown {
            needed.extend(&question.sources);
        }
    }
}

pub(super) fn other_units(feature: &Feature) -> Vec<String> {
    let Some(own) = &feature.card.unit else { return Vec::new() };
    // A substance is reported in its two usual units, whatever else it could be converted from.
    let most = if feature.analyte().is_some() { 1 } else { 2 };
    let rivals = Conversion::rivals(own, feature.analyte());
    rivals.into_iter().take(most).map(|(rival, _)| unit::spelled(rival)).collect()
}

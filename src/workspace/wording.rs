//! The card's words for a patient, in one language. The page's catalogues hold the sentences around them.

use serde::Serialize;
use tsify::Tsify;

use super::Workspace;
use crate::Result;
use crate::model::relations::Rule;
use crate::narrate::in_sentence;
use crate::schema::measure::{Form, Level, Measure};
use crate::schema::unit;
use crate::schema::{Feature, Gaps, Kind, RuleCard, Schema};
use crate::words::Text;

const SEX: &str = "Sex";

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Wording {
    pub title: Option<String>,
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
    /// Each a cell and its label. The page words a yes or no, and a code.
    pub choices: Option<Vec<(String, Text)>>,
    pub is_yes_or_no: bool,
    /// Its answers are numbers that stand for categories, and nothing says for which.
    pub is_coded: bool,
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
        let is_own_language = language == card.written_in();
        // One language's verb does not fit in another's sentence.
        let own_verb = card.outcome.plain.clone().filter(|_| is_own_language);
        let time_unit = schema.time_unit().map(unit::spelled).unwrap_or_default();
        let prompt = |place| {
            let seems_binary = self.likely_choices(place, explainer.model()).is_some();
            Prompt::new(schema, place, seems_binary, language)
        };
        let mut questions: Vec<_> = schema.in_form_order().into_iter().map(prompt).collect();
        require_sources(&mut questions);
        let rule = |(own, rule): (&RuleCard, &Rule)| {
            let untranslated = || own.message.clone().filter(|_| is_own_language);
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
            title: translated.title.or_else(|| card.title.clone()),
            label: translated.label.as_deref().or(card.outcome.label.as_deref()).map(in_sentence),
            horizon: translated.horizon.or_else(|| card.outcome.horizon.clone()),
            time: explainer.model().horizon().map(|time| (time, time_unit)),
            is_baseline_estimated: schema.cohort_fit().is_some() && !schema.is_recalibrated(),
            is_recalibrated: schema.is_recalibrated(),
            unit: card.outcome.unit.as_deref().map(unit::spelled),
            adverse: card.outcome.adverse,
            population: translated.population.or_else(|| card.facts.population.clone()),
            is_translated: is_own_language || translation.is_some(),
        })
    }
}

impl Prompt {
    /// `seems_binary` is for a column of 0 and 1 that the card does not describe.
    fn new(schema: &Schema, place: usize, seems_binary: bool, language: &str) -> Self {
        let feature = &schema.features[place];
        let translation = schema.about.translations.get(language);
        let translated = translation.and_then(|own| own.features.get(&feature.name));
        let translated = translated.cloned().unwrap_or_default();
        let asked =
            Measure::surely_named(feature.card.plain.as_deref().unwrap_or(feature.own_label()));
        let form = asked.map(|own| own.form);
        let is_unnamed = feature.card.categories.values().all(|own| own.label.is_none())
            && match feature.kind {
                Kind::Code { .. } => true,
                Kind::Number | Kind::Flag if form == Some(Form::Category) => true,
                Kind::Number => seems_binary && form != Some(Form::YesOrNo),
                _ => false,
            };
        let is_yes_or_no = (feature.is_yes_or_no() || seems_binary) && !is_unnamed;
        let is_sex = is_unnamed && asked.is_some_and(|own| own.label == SEX);
        let sexes = is_sex.then(|| sexes(feature, language)).flatten();
        let is_coded = is_unnamed && sexes.is_none();
        let code = |value: f64| (feature.cell(value), Text::verbatim(feature.cell(value)));
        let levels = feature.levels().or_else(|| seems_binary.then(|| vec![0.0, 1.0]));
        let mut choices = sexes.or_else(|| Some(levels?.into_iter().map(code).collect()));
        // A feature's own choices are in the page's language, which may be another.
        for (cell, label) in choices.iter_mut().flatten() {
            let own = || feature.card.categories.get(cell.as_str())?.label.as_ref();
            if let Some(word) = translated.categories.get(cell.as_str()).or_else(own) {
                *label = Text::verbatim(word);
            }
        }
        let plain = translated.plain.or(translated.label).or_else(|| feature.card.plain.clone());
        let takes_gaps = !feature.missing_is_zero || feature.gaps == Gaps::Unlearned;
        Self {
            feature: place,
            name: feature.name.clone(),
            plain: plain.unwrap_or_else(|| feature.own_label().to_owned()),
            help: translated.help.or_else(|| feature.card.help.clone()),
            units: feature.patients_units(),
            choices,
            is_yes_or_no,
            is_coded,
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

/// "Sex: No or Yes" is no question. Only the column's name, such as `male`, can show which is which.
fn sexes(feature: &Feature, language: &str) -> Option<Vec<(String, Text)>> {
    let flag = Measure::surely_named(&feature.name)?.label.strip_suffix(" sex")?;
    let [first, second] = &Measure::labelled(SEX)?.levels[..] else { return None };
    let levels = if first.label == flag { [second, first] } else { [first, second] };
    let choice = |(cell, level): (&str, &Level)| {
        let word = if language == "es" { level.spanish } else { level.label };
        (cell.to_owned(), Text::verbatim(word))
    };
    Some(["0", "1"].into_iter().zip(levels).map(choice).collect())
}

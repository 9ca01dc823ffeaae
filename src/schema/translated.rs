//! The card's words, in the reader's language where it has them, and otherwise as they were written.

use std::collections::BTreeMap;

use super::{Card, Facts, Feature, FeatureTranslation, RuleCard, Schema, Translation};
use crate::words::{self, ENGLISH, Text};

impl Schema {
    pub(super) fn translated<'a>(
        &'a self,
        original: &str,
        find: impl Fn(&'a Translation) -> Option<&'a String>,
    ) -> Text {
        let translations = self.about.translations.iter();
        Text::translated(original, translations.map(|(language, own)| (language, find(own))))
    }

    pub fn title(&self) -> Option<Text> {
        Some(self.translated(self.about.title.as_ref()?, |other| other.title.as_ref()))
    }

    /// The card's name for its outcome, whichever output that is.
    pub fn outcome_name(&self) -> Option<Text> {
        Some(self.translated(self.about.outcome.label.as_ref()?, |other| other.label.as_ref()))
    }

    /// The same, if that is what this output predicts.
    pub fn outcome_label(&self, output: usize) -> Option<Text> {
        self.outcome_name().filter(|_| self.is_outcome(output))
    }

    /// What follows "will", for today's reader. One language's verb does not fit in another's sentence.
    pub fn outcome_verb(&self, output: usize) -> Option<Text> {
        let fits = words::language() == self.about.written_in();
        let own = self.outcome(output)?.plain.as_ref().filter(|_| fits);
        let translation = self.about.translations.get(words::language());
        translation.and_then(|other| other.outcome.as_ref()).or(own).map(Text::verbatim)
    }

    pub fn threshold_label(&self, label: &str) -> Text {
        self.translated(label, |other| other.thresholds.get(label))
    }

    pub fn rule_message(&self, rule: &RuleCard) -> Option<Text> {
        let own = rule.message.as_deref().filter(|own| !own.trim().is_empty())?;
        Some(self.translated(own, |other| other.rules.get(&rule.require)))
    }

    /// For today's reader.
    pub fn facts(&self) -> Facts {
        let Facts { purpose, population, validation, owner, version, warnings } = &self.about.facts;
        let fact = |own: &Option<String>, find: fn(&Translation) -> Option<&String>| {
            own.as_ref().map(|own| self.translated(own, find).to_string())
        };
        let warning = |own: &String| self.translated(own, |other| other.warnings.get(own));
        Facts {
            purpose: fact(purpose, |other| other.purpose.as_ref()),
            population: fact(population, |other| other.population.as_ref()),
            validation: fact(validation, |other| other.validation.as_ref()),
            owner: fact(owner, |other| other.owner.as_ref()),
            version: version.clone(),
            warnings: warnings.iter().map(|own| warning(own).to_string()).collect(),
        }
    }
}

impl Card {
    /// The language of its own words: `es`, even if it says `es-MX`.
    pub fn written_in(&self) -> String {
        let code = self.language.as_deref().and_then(|tag| tag.trim().split(['-', '_']).next());
        code.filter(|code| !code.is_empty()).unwrap_or(ENGLISH).to_lowercase()
    }

    /// Gives each feature its translations. A heading has one in a language, so that its features stay together.
    pub(super) fn translate(&self, features: &mut [Feature]) {
        features.iter_mut().for_each(|feature| feature.translations.clear());
        let places = super::NameIndex::new(features.iter().map(|own| &*own.name).enumerate());
        let mut entries = Vec::new();
        let mut headings = BTreeMap::new();
        for (language, translation) in &self.translations {
            for (name, entry) in &translation.features {
                let Some(place) = places.find(name) else { continue };
                entries.push((place, language, entry));
                if let Some((own, other)) =
                    features[place].card.group.clone().zip(entry.group.as_ref())
                {
                    headings
                        .entry(own)
                        .or_insert_with(BTreeMap::new)
                        .entry(language)
                        .or_insert(other);
                }
            }
        }
        for (place, language, entry) in entries {
            features[place].translations.insert(language.clone(), entry.clone());
        }
        for feature in features {
            let own = feature.card.group.as_ref().and_then(|group| headings.get(group));
            for (&language, &heading) in own.into_iter().flatten() {
                feature.translations.entry(language.clone()).or_default().group =
                    Some(heading.clone());
            }
        }
    }
}

impl Feature {
    fn translated<'a>(
        &'a self,
        original: &str,
        find: impl Fn(&'a FeatureTranslation) -> Option<&'a String>,
    ) -> Text {
        Text::translated(original, self.translations.iter().map(|(code, own)| (code, find(own))))
    }

    /// What a reader is told that it is. A translation that has only its everyday name gives that.
    pub fn label(&self) -> Text {
        self.translated(self.own_label(), |other| other.label.as_ref().or(other.plain.as_ref()))
    }

    /// The heading that it comes under.
    pub fn heading(&self) -> Option<Text> {
        Some(self.translated(self.card.group.as_ref()?, |other| other.group.as_ref()))
    }

    /// The card's name for a category, if it has one in any language.
    pub(super) fn category_label(&self, value: f64) -> Option<Text> {
        let cell = self.cell(value);
        let own = self.card_label(value);
        let is_translated =
            || self.translations.values().any(|own| own.categories.contains_key(&cell));
        (own.is_some() || is_translated())
            .then(|| self.translated(own.unwrap_or(&cell), |other| other.categories.get(&cell)))
    }
}

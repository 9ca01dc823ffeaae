//! The checks of a card that need no model.

use super::problem::hint;
use super::{Band, Baseline, Card, CardProblem, FeatureCard, Recalibration};
use crate::schema::measure::Analyte;
use crate::words::{Text, say};

impl Card {
    /// All that keeps it from being used, whatever the model.
    pub(super) fn problems(&self) -> Vec<CardProblem> {
        let mut problems = Vec::new();
        let mut note = |key: &str, message: Option<Text>| {
            problems.extend(message.map(|message| CardProblem::at(key, message)));
        };
        let lacks_value = self.thresholds.iter().any(|threshold| threshold.value.is_none());
        note("thresholds", lacks_value.then(|| say!(card_threshold_without_value)));
        let is_backwards = self.outcome.possible.is_some_and(runs_backwards);
        note("outcome.possible", is_backwards.then(|| say!(card_outcome_range_backwards)));
        note("baseline", self.baseline.as_ref().and_then(Baseline::refusal));
        note("recalibration", self.recalibration.as_ref().and_then(Recalibration::refusal));
        let is_sound = self.track_record.iter().all(Band::is_sound);
        note("trackRecord", (!is_sound).then(|| say!(card_unsound_track_record)));
        let unscaled = self.scaler.iter().find(|(_, own)| own.deviation <= 0.0);
        note(
            "scaler",
            unscaled.map(|own| say!(card_unsound_deviation, name = Text::quoted(own.0))),
        );
        note("translations", self.stray_translation());
        problems.extend(self.input.iter().flat_map(|input| input.problems()));
        problems.extend(self.outputs.problem());
        for (name, entry) in &self.features {
            let placed =
                |(key, message): (_, Option<_>)| Some(CardProblem::of_feature(name, key, message?));
            problems.extend(entry.refusals(name).into_iter().filter_map(placed));
        }
        problems
    }

    fn stray_translation(&self) -> Option<Text> {
        let mut translated = self.translations.values().flat_map(|own| own.features.keys());
        if let Some(name) = translated.find(|name| !self.features.contains_key(*name)) {
            let hint = hint(name, self.features.keys().map(String::as_str));
            return Some(say!(card_translates_unknown, name = Text::quoted(name), hint));
        }
        let rules = || self.rules.iter().map(|rule| rule.require.as_str());
        let mut translated = self.translations.values().flat_map(|own| own.rules.keys());
        let rule = translated.find(|rule| rules().all(|own| own != rule.as_str()))?;
        Some(say!(
            card_translates_unknown_rule,
            rule = Text::quoted(rule),
            hint = hint(rule, rules())
        ))
    }
}

impl Band {
    fn is_sound(&self) -> bool {
        self.from < self.to && self.patients > 0 && self.events <= self.patients
    }
}

impl Baseline {
    fn refusal(&self) -> Option<Text> {
        let has_curve =
            !self.times.is_empty() || !self.survival.is_empty() || self.from_cohort.is_some();
        if has_curve && !self.is_sound() {
            return Some(say!(card_unsound_baseline));
        }
        if !has_curve || self.from_cohort.is_some() {
            return self
                .horizon
                .filter(|&time| time <= 0.0)
                .map(|_| say!(card_horizon_not_positive));
        }
        let is_unlisted = self.horizon.is_some_and(|time| !self.times.contains(&time));
        is_unlisted.then(|| say!(card_unlisted_horizon))
    }

    fn is_sound(&self) -> bool {
        let falls = self.survival.iter().rev().is_sorted()
            && self.survival.iter().all(|chance| *chance > 0.0 && *chance <= 1.0);
        falls
            && !self.times.is_empty()
            && self.times.len() == self.survival.len()
            && self.times.is_sorted_by(|a, b| a < b)
    }
}

impl FeatureCard {
    /// For each key that is checked, what is wrong with it.
    fn refusals(&self, name: &str) -> [(&'static str, Option<Text>); 8] {
        let quoted = || Text::quoted(name);
        let backwards = |range: Option<[f64; 2]>, key: &str| {
            let is_backwards = range.is_some_and(runs_backwards);
            is_backwards.then(|| say!(card_range_backwards, name = quoted(), key))
        };
        let analyte = self.analyte.as_ref().filter(|own| Analyte::named(own).is_none());
        let unknown_analyte =
            |_| say!(card_unknown_analyte, name = quoted(), known = Text::listed(Analyte::all()));
        let code = self.loinc.iter().find(|code| !is_loinc(code));
        let is_negative = self.error.is_some_and(|error| error < 0.0);
        let dropped = self.one_hot.values().filter(|column| column.is_none()).count();
        let is_unsound = self.one_hot.len() == 1 || dropped > 1;
        [
            ("possible", backwards(self.possible, "possible")),
            ("normal", backwards(self.normal, "normal")),
            ("studied", backwards(self.studied, "studied")),
            ("analyte", analyte.map(unknown_analyte)),
            (
                "loinc",
                code.map(|code| say!(card_wrong_loinc, name = quoted(), code = Text::quoted(code))),
            ),
            ("error", is_negative.then(|| say!(card_negative_error, name = quoted()))),
            ("oneHot", is_unsound.then(|| say!(card_unsound_one_hot, name = quoted()))),
            ("transform", self.unsound_transform(name)),
        ]
    }
}

fn runs_backwards([low, high]: [f64; 2]) -> bool {
    low > high
}

fn is_loinc(code: &str) -> bool {
    code.split_once('-')
        .is_some_and(|(number, check)| number.parse::<u32>().is_ok() && check.len() == 1)
}

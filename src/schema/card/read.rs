//! Reading a card, and the checks that need no model.

use serde_json::Value;

use super::{Band, Baseline, Card, FeatureCard};
use crate::schema::measure::Analyte;
use crate::schema::nearest;
use crate::words::{Number, Text, say};
use crate::{Error, Result, format, limits};

/// Of the parser's own message, which may repeat a long value.
const MOST_DETAIL: usize = 200;

impl Card {
    pub const FORMAT: u32 = 1;

    pub fn read(bytes: &[u8]) -> Result<Self> {
        limits::CARD_BYTES.check(bytes.len())?;
        Self::parse(&format::text(bytes)).map_err(Error::Refused)
    }

    fn parse(text: &str) -> std::result::Result<Self, Text> {
        let document: Value = serde_json::from_str(text)
            .map_err(|error| say!(card_not_json, detail = error.to_string()))?;
        match document.get("format").and_then(Value::as_u64) {
            Some(format) if format == u64::from(Self::FORMAT) => {}
            Some(format) if format > u64::from(Self::FORMAT) => {
                return Err(say!(card_newer_format, format = format.to_string()));
            }
            _ => return Err(say!(card_no_format, format = Self::FORMAT.to_string())),
        }
        let mut parser = serde_json::Deserializer::from_str(text);
        let mut card: Self =
            serde_path_to_error::deserialize(&mut parser).map_err(|error| misfit(&error))?;
        card.baseline = card.baseline.filter(|baseline| *baseline != Baseline::default());
        card.refusal().map_or(Ok(card), Err)
    }

    /// The first thing that is wrong with it.
    fn refusal(&self) -> Option<Text> {
        if self.thresholds.iter().any(|threshold| threshold.value.is_none()) {
            return Some(say!(card_threshold_without_value));
        }
        if self.outcome.possible.is_some_and(runs_backwards) {
            return Some(say!(card_outcome_range_backwards));
        }
        if let Some(refusal) = self.baseline.as_ref().and_then(Baseline::refusal) {
            return Some(refusal);
        }
        if let Some(refusal) = self.recalibration.as_ref().and_then(super::Recalibration::refusal) {
            return Some(refusal);
        }
        if !self.track_record.iter().all(Band::is_sound) {
            return Some(say!(card_unsound_track_record));
        }
        if let Some((name, _)) = self.scaler.iter().find(|(_, own)| own.deviation <= 0.0) {
            return Some(say!(card_unsound_deviation, name = Text::quoted(name)));
        }
        let mut translated = self.translations.values().flat_map(|own| own.features.keys());
        if let Some(name) = translated.find(|name| !self.features.contains_key(*name)) {
            let hint = hint(name, self.features.keys().map(String::as_str));
            return Some(say!(card_translates_unknown, name = Text::quoted(name), hint));
        }
        let rules = || self.rules.iter().map(|rule| rule.require.as_str());
        let mut translated = self.translations.values().flat_map(|own| own.rules.keys());
        if let Some(rule) = translated.find(|rule| rules().all(|own| own != rule.as_str())) {
            let hint = hint(rule, rules());
            return Some(say!(card_translates_unknown_rule, rule = Text::quoted(rule), hint));
        }
        self.features.iter().find_map(|(name, feature)| {
            feature.refusal(name).or_else(|| feature.unsound_transform(name))
        })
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
    fn refusal(&self, name: &str) -> Option<Text> {
        let name = || Text::quoted(name);
        let dropped = self.one_hot.values().filter(|column| column.is_none()).count();
        if [self.possible, self.normal].into_iter().flatten().any(runs_backwards) {
            Some(say!(card_range_backwards, name = name()))
        } else if self.analyte.as_ref().is_some_and(|analyte| Analyte::named(analyte).is_none()) {
            Some(say!(card_unknown_analyte, name = name(), known = Text::listed(Analyte::all())))
        } else if let Some(code) = self.loinc.iter().find(|code| !is_loinc(code)) {
            Some(say!(card_wrong_loinc, name = name(), code = Text::quoted(code)))
        } else if self.error.is_some_and(|error| error < 0.0) {
            Some(say!(card_negative_error, name = name()))
        } else if self.one_hot.len() == 1 || dropped > 1 {
            Some(say!(card_unsound_one_hot, name = name()))
        } else {
            None
        }
    }
}

fn runs_backwards([low, high]: [f64; 2]) -> bool {
    low > high
}

fn is_loinc(code: &str) -> bool {
    code.split_once('-')
        .is_some_and(|(number, check)| number.parse::<u32>().is_ok() && check.len() == 1)
}

/// Why JSON is not of a card's shape. serde tells that only in its own English message.
fn misfit(error: &serde_path_to_error::Error<serde_json::Error>) -> Text {
    let message = error.inner().to_string();
    let unknown = message.strip_prefix("unknown field `");
    if let Some((key, known)) = unknown.and_then(|rest| rest.rsplit_once("`, expected")) {
        // The known keys follow, each between backticks.
        let hint = hint(key, known.split('`').skip(1).step_by(2));
        return say!(card_unknown_key, key = Text::quoted(key), hint);
    }
    let path = Text::quoted(&error.path().to_string());
    if message.starts_with("invalid type: null, expected f64") {
        let line = Number::count(error.inner().line()).ungrouped();
        let column = Number::count(error.inner().column()).ungrouped();
        return say!(card_missing_number, path, line, column);
    }
    let detail: String = message.replace("f64", "a number").chars().take(MOST_DETAIL).collect();
    say!(card_wrong_value, path, detail)
}

/// The known name that `name` may be a slip for. It is empty if there is none.
pub(super) fn hint<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Text {
    nearest(name, known).map(|near| say!(card_hint, near = Text::quoted(near))).unwrap_or_default()
}

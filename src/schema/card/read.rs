//! Reading a card, and the checks that need no model.

use serde_json::Value;

use super::{Baseline, Card, FeatureCard};
use crate::error::{listed, quoted};
use crate::schema::nearest;
use crate::schema::unit::Analyte;
use crate::{Error, Result, format, limits};

impl Card {
    pub const FORMAT: u32 = 1;

    pub fn read(bytes: &[u8]) -> Result<Self> {
        limits::CARD_BYTES.check(bytes.len())?;
        let text = format::text(bytes);
        let document: Value = serde_json::from_str(&text)
            .map_err(|error| Error::Card(format!("it is not valid JSON ({error})")))?;
        match document.get("format") {
            Some(format) if *format == Self::FORMAT => {}
            Some(format) if format.as_u64().is_some_and(|n| n > u64::from(Self::FORMAT)) => {
                return Err(Error::Card(format!("its format, {format}, needs a newer Bedside")));
            }
            _ => return Err(Error::Card(format!("it must have \"format\": {}", Self::FORMAT))),
        }
        let mut card: Self =
            serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&text))
                .map_err(|error| Error::Card(with_suggestion(&error)))?;
        card.baseline = card.baseline.filter(|baseline| *baseline != Baseline::default());
        card.fault().map_or(Ok(card), |fault| Err(Error::Card(fault)))
    }

    fn fault(&self) -> Option<String> {
        if self.thresholds.iter().any(|threshold| threshold.value.is_none()) {
            return Some("a threshold has no value".to_owned());
        }
        if self.outcome.possible.is_some_and(|[low, high]| low > high) {
            return Some("its outcome.possible runs backwards; write [lowest, highest]".to_owned());
        }
        if self.baseline.as_ref().is_some_and(|baseline| !baseline.is_sound()) {
            return Some("its baseline needs ascending times, and for each a survival that falls from 1 towards 0".to_owned());
        }
        if self.baseline.as_ref().is_some_and(|Baseline { horizon, times, .. }| {
            horizon.is_some_and(|time| !times.contains(&time))
        }) {
            return Some("its baseline's horizon is not one of its times".to_owned());
        }
        if self
            .track_record
            .iter()
            .any(|band| band.from >= band.to || band.events > band.patients || band.patients == 0)
        {
            return Some("each band of its trackRecord needs \"from\" below \"to\", some patients, and no more events than patients".to_owned());
        }
        let translated =
            self.translations.values().flat_map(|translation| translation.features.keys());
        if let Some(name) = translated.into_iter().find(|name| !self.features.contains_key(*name)) {
            return Some(format!(
                "it translates {}, which is not among its features{}",
                quoted(name),
                suggestion(name, self.features.keys().map(String::as_str))
            ));
        }
        self.features.iter().find_map(|(name, feature)| {
            Some(format!("feature {} {}", quoted(name), feature.fault()?))
        })
    }
}

impl Baseline {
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
    fn fault(&self) -> Option<String> {
        if [self.possible, self.normal].iter().flatten().any(|[low, high]| low > high) {
            Some("has a range that runs backwards; write [lowest, highest]".to_owned())
        } else if self.analyte.as_ref().is_some_and(|name| Analyte::named(name).is_none()) {
            Some(format!("has an unknown analyte; the known ones are {}", listed(Analyte::all())))
        } else if let Some(code) = self.loinc.iter().find(|code| !is_loinc(code)) {
            Some(format!("has {} as a LOINC code; one is written as 2160-0", quoted(code)))
        } else if self.error.is_some_and(|error| error < 0.0) {
            Some("has a negative error".to_owned())
        } else if self.one_hot.len() == 1
            || self.one_hot.values().filter(|column| column.is_none()).count() > 1
        {
            Some(
                "needs two or more oneHot categories, of which at most one has no column"
                    .to_owned(),
            )
        } else {
            None
        }
    }
}

fn is_loinc(code: &str) -> bool {
    code.split_once('-')
        .is_some_and(|(number, check)| number.parse::<u32>().is_ok() && check.len() == 1)
}

/// serde lists the known keys after an unknown one, each between backticks.
fn with_suggestion(error: &serde_path_to_error::Error<serde_json::Error>) -> String {
    let message = error.inner().to_string();
    let unknown =
        message.strip_prefix("unknown field `").and_then(|m| m.rsplit_once("`, expected"));
    let Some((key, known)) = unknown else {
        let cause = message
            .replace("invalid type: null, expected f64", "a number is missing")
            .replace("f64", "a number");
        return format!(
            "at {}, {}",
            quoted(&error.path().to_string()),
            cause.chars().take(200).collect::<String>()
        );
    };
    let hint = suggestion(key, known.split('`').skip(1).step_by(2));
    format!("it has an unknown key, {}{hint}", quoted(key))
}

pub(super) fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    nearest(name, known).map_or(String::new(), |near| format!(" (did you mean {}?)", quoted(near)))
}

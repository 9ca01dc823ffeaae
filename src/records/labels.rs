//! The spellings of a feature's categories.

use std::collections::{HashMap, HashSet};

use super::text::{folded, is_typed, truth};
use crate::schema::{Feature, Kind, PatientField};

/// The first is a man only where no Spanish word could make it a woman.
const MALE: &[&str] = &["m", "male", "hombre", "varón", "masculino"];
const FEMALE: &[&str] = &["f", "female", "mujer", "femenino"];

#[derive(Default)]
pub struct Labels<'a> {
    exact: HashMap<&'a str, f64>,
    /// The model's own labels, which come first.
    own: Folded,
    /// Those again, with the card's and the usual ways to write them.
    all: Folded,
}

/// Values by their folded spellings. `None` where two categories share one.
#[derive(Default)]
struct Folded(HashMap<String, Option<f64>>);

impl Folded {
    fn add(&mut self, spelling: &str, value: f64) {
        let only = self.0.entry(folded(spelling)).or_insert(Some(value));
        *only = only.filter(|&earlier| earlier == value);
    }
}

impl<'a> Labels<'a> {
    pub fn new(feature: &'a Feature) -> Self {
        let mut labels = Self::default();
        if let Kind::Category { categories } = &feature.kind {
            for (code, label) in categories.iter().enumerate() {
                labels.exact.insert(label, code as f64);
                labels.own.add(label, code as f64);
            }
        }
        let spellings = labels.spellings(feature);
        let values: HashSet<_> = spellings.iter().map(|(_, value)| value.to_bits()).collect();
        let takes_numbers = matches!(feature.kind, Kind::Code { .. });
        let has_h = spellings.iter().any(|(spelling, _)| spelling.eq_ignore_ascii_case("h"));
        for (spelling, value) in spellings {
            labels.all.add(spelling, value);
            for word in synonyms(feature, spelling, values.len(), has_h) {
                // Where the model takes numbers, a number is its own code.
                if !takes_numbers || word.parse::<u8>().is_err() {
                    labels.all.add(word, value);
                }
            }
        }
        labels
    }

    /// The model's labels and all that the card gives for them, each with its value.
    fn spellings(&self, feature: &'a Feature) -> Vec<(&'a str, f64)> {
        let mut spellings: Vec<_> =
            self.exact.iter().map(|(&label, &value)| (label, value)).collect();
        for (key, category) in &feature.card.categories {
            let value = match &feature.kind {
                Kind::Label { hashes } => Some(hashes.value(key)),
                Kind::Category { .. } => self.exact.get(key.as_str()).copied(),
                _ => key.parse().ok(),
            };
            let Some(value) = value else { continue };
            let texts = category.label.iter().chain(&category.synonyms).chain(&category.codes);
            spellings.extend(texts.map(|text| (text.as_str(), value)));
        }
        spellings
    }

    /// To the training library, `Male` is not `male`; so it is not here when `unchecked`.
    pub fn find(&self, text: &str, unchecked: bool) -> Option<f64> {
        if let Some(&value) = self.exact.get(text) {
            return Some(value);
        }
        if self.all.0.is_empty() || (unchecked && !self.exact.is_empty() && !is_typed(text)) {
            return None;
        }
        let text = folded(text);
        *self.own.0.get(&text).or_else(|| self.all.0.get(&text))?
    }
}

/// Other ways that records write a category, for a feature that has `categories` of them.
/// If it `has_h` among them, for hombre, its M is mujer.
fn synonyms(
    feature: &Feature,
    spelling: &str,
    categories: usize,
    has_h: bool,
) -> &'static [&'static str] {
    // Only a feature with two values is a yes or a no: 1 may be a grade, and "no" one of three answers.
    let as_truth = truth(spelling).filter(|_| spelling.len() > 1 && categories == 2);
    let is_gender = feature.card.patient == Some(PatientField::Gender);
    match (folded(spelling).as_str(), as_truth) {
        (_, Some(0.0)) => &["no", "n", "false", "0", "falso"],
        (_, Some(_)) => &["yes", "y", "true", "1", "sí", "si", "verdadero"],
        _ if !is_gender => &[],
        ("m", _) if has_h => FEMALE,
        ("m" | "male" | "man" | "men" | "masculino", _) if !has_h => MALE,
        ("h" | "male" | "man" | "men" | "masculino" | "hombre" | "varón", _) => &MALE[1..],
        ("f" | "female" | "woman" | "women" | "femenino" | "mujer", _) => FEMALE,
        _ => &[],
    }
}

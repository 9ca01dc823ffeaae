//! The spellings of a feature's categories.

use std::collections::HashMap;

use super::text::{folded, is_typed, truth};
use crate::schema::{Feature, Kind, PatientField};

#[derive(Default)]
pub struct Labels<'a> {
    exact: HashMap<&'a str, f64>,
    /// The model's own labels, and then the card's. `None` where two categories share a spelling.
    folded: [HashMap<String, Option<f64>>; 2],
}

impl<'a> Labels<'a> {
    pub fn new(feature: &'a Feature) -> Self {
        let mut labels = Self::default();
        if let Kind::Category { categories } = &feature.kind {
            for (code, label) in categories.iter().enumerate() {
                labels.exact.insert(label, code as f64);
                labels.add(0, label, code as f64);
            }
        }
        let mut spellings: Vec<(&str, f64)> =
            labels.exact.iter().map(|(label, value)| (*label, *value)).collect();
        for (key, category) in &feature.card.categories {
            let value = match &feature.kind {
                Kind::Label { hashes } => Some(hashes.value(key)),
                Kind::Category { .. } => labels.exact.get(key.as_str()).copied(),
                _ => key.parse().ok(),
            };
            let Some(value) = value else { continue };
            spellings.extend(
                category
                    .label
                    .iter()
                    .chain(&category.synonyms)
                    .chain(&category.codes)
                    .map(|text| (text.as_str(), value)),
            );
        }
        // Only a feature with two values is a yes or a no: 1 may be a grade, and "no" one of three answers.
        let is_binary = spellings
            .iter()
            .map(|(_, value)| value.to_bits())
            .collect::<std::collections::HashSet<_>>()
            .len()
            == 2;
        let is_gender = feature.card.patient == Some(PatientField::Gender);
        for (spelling, value) in spellings {
            labels.add(1, spelling, value);
            let same: &[&str] =
                match (folded(spelling).as_str(), truth(spelling).filter(|_| spelling.len() > 1)) {
                    (_, Some(0.0)) if is_binary => &["no", "n", "false", "0"],
                    (_, Some(_)) if is_binary => &["yes", "y", "true", "1"],
                    ("m" | "male" | "man" | "men", _) if is_gender => &["m", "male"],
                    ("f" | "female" | "woman" | "women", _) if is_gender => &["f", "female"],
                    _ => &[],
                };
            // Where the model takes numbers, a number is its own code.
            same.iter()
                .filter(|word| word.parse::<u8>().is_err() || !labels_are_numbers(feature))
                .for_each(|word| labels.add(1, word, value));
        }
        labels
    }

    fn add(&mut self, tier: usize, spelling: &str, value: f64) {
        let only = self.folded[tier].entry(folded(spelling)).or_insert(Some(value));
        *only = only.filter(|&earlier| earlier == value);
    }

    /// To the training library, `Male` is not `male`; so it is not here when `unchecked`.
    pub fn find(&self, text: &str, unchecked: bool) -> Option<f64> {
        if let Some(&value) = self.exact.get(text) {
            return Some(value);
        }
        if self.folded[1].is_empty() || (unchecked && !self.exact.is_empty() && !is_typed(text)) {
            return None;
        }
        let text = folded(text);
        *self.folded.iter().find_map(|tier| tier.get(&text))?
    }
}

fn labels_are_numbers(feature: &Feature) -> bool {
    matches!(feature.kind, Kind::Code { .. })
}

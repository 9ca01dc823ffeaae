//! Adding one card's keys to another's, and taking them away.

use std::collections::BTreeMap;

use crate::format::json;
use crate::schema::{Card, FeatureCard, FeatureTranslation, Translation};
use crate::workspace::network::search::changed;

#[derive(Clone, Copy, PartialEq)]
pub enum Merge {
    /// The other's keys take the place of its own.
    Add,
    /// It loses the keys that the other has.
    Subtract,
}

/// Of the keys that can be proposed.
macro_rules! merge_keys {
    ($how:ident, $own:expr, $other:expr, $($key:ident)*) => {
        $($how.key(&mut $own.$key, &$other.$key);)*
    };
}

impl Merge {
    fn key<T: Default + PartialEq + Clone>(self, own: &mut T, other: &T) {
        if *other != T::default() {
            *own = if self == Self::Add { other.clone() } else { T::default() };
        }
    }

    /// An item that is left with nothing goes. It takes as long as the proposal is, not the card.
    fn map<T: Default + PartialEq>(
        self,
        own: &mut BTreeMap<String, T>,
        other: &BTreeMap<String, T>,
        merge: fn(Self, &mut T, &T),
    ) {
        match self {
            Self::Add => {
                for (key, other) in other {
                    merge(self, own.entry(key.clone()).or_default(), other);
                }
            }
            Self::Subtract => own.retain(|key, own| {
                other.get(key).is_none_or(|other| {
                    merge(self, own, other);
                    *own != T::default()
                })
            }),
        }
    }

    pub fn card(self, own: &mut Card, other: &Card) {
        self.key(&mut own.title, &other.title);
        merge_keys!(self, own.outcome, other.outcome, label class horizon adverse column values
            time_column plain unit);
        merge_keys!(self, own.outputs, other.outputs, link attention);
        if let Some(input) = other.input.as_ref().filter(|_| self == Self::Add) {
            let own = own.input.get_or_insert_default();
            **own = changed(own, &json::write(input));
            own.scaling = own.scaling.filter(|_| !own.is_scaled());
        }
        let unit = other.baseline.as_ref().and_then(|baseline| baseline.unit.clone());
        match self {
            _ if unit.is_none() => {}
            Self::Add => own.baseline.get_or_insert_default().unit = unit,
            Self::Subtract => own.baseline = None,
        }
        self.map(&mut own.features, &other.features, Self::entry);
        self.map(&mut own.translations, &other.translations, Self::translation);
        own.rules.retain(|rule| other.rules.iter().all(|other| other.require != rule.require));
        if self == Self::Add {
            own.rules.extend(other.rules.iter().cloned());
        }
    }

    pub fn entry(self, own: &mut FeatureCard, other: &FeatureCard) {
        merge_keys!(self, own, other, label plain help unit analyte possible normal yes_or_no
            one_hot formula transform column group change missing_codes loinc patient);
        self.map(&mut own.categories, &other.categories, |how, own, other| {
            merge_keys!(how, own, other, label synonyms);
        });
        // A group whose dropped category has got its name loses the old one.
        if self == Self::Add && !other.one_hot.is_empty() {
            own.categories.retain(|category, _| other.one_hot.contains_key(category));
        }
    }

    fn translation(self, own: &mut Translation, other: &Translation) {
        merge_keys!(self, own, other, title label outcome horizon);
        self.map(&mut own.features, &other.features, Self::translated_entry);
    }

    fn translated_entry(self, own: &mut FeatureTranslation, other: &FeatureTranslation) {
        merge_keys!(self, own, other, label plain help group);
        self.map(&mut own.categories, &other.categories, Self::key);
    }
}

/// As if the card had never had this entry.
pub fn remove_entry(card: &mut Card, name: &str) {
    card.features.remove(name);
    for translation in card.translations.values_mut() {
        translation.features.remove(name);
    }
}
